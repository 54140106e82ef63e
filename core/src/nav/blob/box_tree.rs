//! Many boxes of voxels, ordered so that those near a place are found without a look at the rest.
//!
//! The boxes are ranked along a Z-order curve. The node of each rank has the bounds of a run of boxes that starts there
//! and is as long as the rank's lowest set bit. So a walk goes forward only, and leaps over each run that it misses.

use super::body::{Long, long};
use super::octree::MAX_SIDE;
use crate::base::index::Indexed;
use crate::base::invariant::Invariant;
use crate::math::sort::sort_by;
use crate::nav::geometry::{Bounds, Point};

/// A box as six `u16`, and a `u32` that goes with it.
pub(crate) type Record = [Long; 2];

/// Each box takes its own record and a node's.
pub(crate) const RECORDS_PER_BOX: usize = 2;

pub(crate) fn record(voxels: &Bounds, value: u32) -> Record {
    let (pair, Bounds { lo, hi }) = (|low: i32, high: i32| (low | high << 16) as u32, voxels);
    [long([pair(lo[0], lo[1]), pair(lo[2], hi[0])]), long([pair(hi[1], hi[2]), value])]
}

pub(crate) fn box_of(record: &Record) -> Bounds {
    let numbers = record.as_flattened().as_chunks().0;
    let at = |index: usize| i32::from(u16::from_le_bytes(numbers[index]) % MAX_SIDE as u16);
    Bounds { lo: [at(0), at(1), at(2)], hi: [at(3), at(4), at(5)] }
}

pub(crate) fn value_of(record: &Record) -> u32 {
    (u64::from_le_bytes(record[1]) >> 32) as u32
}

/// The boxes in the caller's order, and then as many nodes. A node's value is the number of the box of its rank.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BoxTree<'a>(pub &'a [Record]);

impl<'a> BoxTree<'a> {
    /// Writes the nodes for the boxes in the first half of `records`.
    pub fn build(records: &'a mut [Record]) -> Self {
        let (boxes, nodes) = records.split_at_mut(records.len() / 2);
        for ((node, own), number) in nodes.iter_mut().zip(&*boxes).zip(0..) {
            *node = [z_order(&box_of(own).lo).to_le_bytes(), long([0, number])];
        }
        let key = |node: &Record| (u64::from_le_bytes(node[0]), value_of(node));
        sort_by(nodes, |a, b| key(a) < key(b));
        for rank in (0..nodes.len()).rev() {
            let number = value_of(&nodes.at(rank as u32).surely());
            let mut bounds = box_of(&boxes.at(number).surely());
            // A run is its first box, and the shorter runs that follow that.
            for later in (0..run_length(rank).ilog2()).filter_map(|bit| nodes.get(rank + (1 << bit))) {
                bounds = bounds.union(&box_of(later));
            }
            if let Some(node) = nodes.get_mut(rank) {
                *node = record(&bounds, number);
            }
        }
        Self(records)
    }

    pub fn boxes(self) -> &'a [Record] {
        self.0.split_at(self.0.len() / 2).0
    }

    /// The boxes that reach into `voxels`, with their values.
    pub fn near(self, voxels: &Bounds) -> impl Iterator<Item = (Bounds, u32)> + use<'a> {
        let (mut rank, voxels) = (0, *voxels);
        core::iter::from_fn(move || self.next_where(&mut rank, &|bounds| bounds.overlaps(&voxels)))
    }

    /// The next box from `rank` on that `is_wanted`, which must also hold for any box around such a one.
    pub fn next_where(self, rank: &mut usize, is_wanted: &impl Fn(&Bounds) -> bool) -> Option<(Bounds, u32)> {
        let (boxes, nodes) = self.0.split_at(self.0.len() / 2);
        loop {
            let node = nodes.get(*rank)?;
            if !is_wanted(&box_of(node)) {
                *rank += run_length(*rank);
                continue;
            }
            *rank += 1;
            if let Some(own) = boxes.get(value_of(node) as usize).filter(|own| is_wanted(&box_of(own))) {
                return Some((box_of(own), value_of(own)));
            }
        }
    }
}

/// The run of rank 0 is all the boxes.
fn run_length(rank: usize) -> usize {
    1 << (rank | 1 << 30).trailing_zeros()
}

fn z_order(voxel: &Point) -> u64 {
    let spread = |at: i32| {
        let masks = [(16, 0xff00_00ff), (8, 0x00f0_0f00_f00f), (4, 0x0c30_c30c_30c3), (2, 0x2492_4924_9249)];
        masks.iter().fold(at as u64, |bits, &(shift, mask): &(u32, u64)| (bits | bits << shift) & mask)
    };
    spread(voxel[0]) | spread(voxel[1]) << 1 | spread(voxel[2]) << 2
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;
    use crate::math::hash::Random;

    #[test]
    fn the_curve_interleaves_every_bit() {
        (0..14).for_each(|bit| assert_eq!(z_order(&[0, 0, 1 << bit]), 4 << (3 * bit)));
    }

    #[test]
    fn the_boxes_near_a_place_are_those_that_a_plain_loop_finds() {
        let mut random = Random::new(1);
        let mut any_box = || Bounds::at(&[(); 3].map(|()| 20 + random.below(99) as i32)).grown(random.below(20) as i32);
        for count in 0..70 {
            let (boxes, place): (Vec<Bounds>, _) = ((0..count).map(|_| any_box()).collect(), any_box());
            let mut records: Vec<Record> = boxes.iter().zip(0..).map(|(own, number)| record(own, number)).collect();
            records.resize(RECORDS_PER_BOX * boxes.len(), Record::default());
            let mut found: Vec<u32> = BoxTree::build(&mut records).near(&place).map(|(_, value)| value).collect();
            found.sort_unstable();
            assert!(found.into_iter().eq((0..count).filter(|&number| boxes[number as usize].overlaps(&place))));
        }
    }
}
