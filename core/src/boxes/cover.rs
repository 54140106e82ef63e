//! A set of boxes over a solid, and what they leave uncovered.
//!
//! Nothing is painted. To count what is uncovered in a box, the others are cut out of it one by one, and the gaps
//! that remain are looked up in the solid's table. So moving a box costs little, and so does undoing the move.
//!
//! Many boxes are a crowd. There an index finds the boxes to cut out, and the search looks at samples of them, so that
//! a box costs about as much as among few.

use super::box_index::BoxIndex;
use super::prepare::{CountedGrid, Counts, VoxelBox, table_len};
use crate::Error;
use crate::base::FAST_PATHS;
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::voxel::Window;

/// The work of a query: this much to start, one for each box that it meets, and one for every so many that it passes.
const WORK_PER_QUERY: u64 = 8;
const PASSED_PER_WORK: u64 = 16;

/// Up to this many boxes, a look at them all is as quick as the index. More are a crowd.
pub(super) const FEW_BOXES: usize = 128;

/// The work of asking the index.
const WORK_PER_LOOK: u64 = 3;

/// The index's slices along an axis. More give fewer candidates that do not overlap, for six bits a box each.
const SLICES: usize = 128;

/// A small grid may be on a board, so it gets one slice for this many boxes, up to so many.
const BOXES_PER_SMALL_SLICE: usize = 32;
const SMALL_SLICES: usize = 16;

fn index_slices(window: &Window, capacity: usize) -> usize {
    match table_len(window) {
        _ if capacity <= FEW_BOXES => 0,
        0 => SMALL_SLICES.min(capacity / BOXES_PER_SMALL_SLICE),
        _ => SLICES,
    }
}

pub(super) struct Cover<'a> {
    pub solid: CountedGrid<'a>,
    /// A box that is being moved stands here as [`VoxelBox::NONE`].
    boxes: List<'a, VoxelBox>,
    /// Grows with the time spent, alike on every machine.
    pub work: u64,
    /// The boxes were stretched to close leaks, so no side may draw back.
    pub is_sealed: bool,
    /// Up to date in a crowd.
    index: BoxIndex<'a>,
    /// Among few boxes, those that overlap the one that is being counted.
    cutters: &'a mut [VoxelBox],
    /// What is still to be cut, each with the first cutter that may overlap it.
    pending: List<'a, (VoxelBox, u32)>,
}

impl<'a> Cover<'a> {
    pub fn scratch_size(size: ScratchSize, window: &Window, capacity: usize) -> ScratchSize {
        let size = size.add::<VoxelBox>(capacity).add::<VoxelBox>(capacity.min(FEW_BOXES) + 1);
        BoxIndex::scratch_size(size, capacity, index_slices(window, capacity)).add::<(VoxelBox, u32)>(capacity)
    }

    pub fn new(solid: CountedGrid<'a>, capacity: usize, scratch: &mut Scratch<'a>) -> Result<Self, Error> {
        let boxes = scratch.take_list(capacity).or_internal()?;
        let cutters = scratch.take(capacity.min(FEW_BOXES) + 1, VoxelBox::NONE).or_internal()?;
        Ok(Self {
            solid,
            boxes,
            work: 0,
            is_sealed: false,
            index: BoxIndex::new(solid.whole, capacity, index_slices(&solid.grid.window(), capacity), scratch)?,
            cutters,
            pending: scratch.take_list(capacity).or_internal()?,
        })
    }

    pub fn boxes(&self) -> &List<'a, VoxelBox> {
        &self.boxes
    }

    /// Whether there are more than [`FEW_BOXES`].
    pub fn is_crowded(&self) -> bool {
        self.boxes.len() > FEW_BOXES
    }

    /// Changes the boxes in any way, and then indexes them all again.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut List<'a, VoxelBox>) -> T) -> T {
        let result = change(&mut self.boxes);
        self.index_from(0);
        result
    }

    #[inline(never)]
    fn index_from(&mut self, first: usize) {
        if self.is_crowded() {
            self.boxes.iter().enumerate().skip(first).for_each(|(index, &voxels)| self.index.set(index, voxels));
        }
    }

    /// Fails with [`Error::Full`].
    pub fn push(&mut self, voxels: VoxelBox) -> Result<(), Error> {
        let indexed = if self.is_crowded() { self.boxes.len() } else { 0 };
        self.boxes.push(voxels)?;
        self.index_from(indexed);
        Ok(())
    }

    /// Removes a box, and puts the last one in its place.
    pub fn swap_remove(&mut self, index: usize) -> Option<VoxelBox> {
        let removed = self.boxes.swap_remove(index)?;
        if let Some(&moved) = self.boxes.get(index).filter(|_| self.is_crowded()) {
            self.index.set(index, moved);
        }
        Some(removed)
    }

    pub fn truncate(&mut self, len: usize) {
        self.boxes.truncate(len);
    }

    /// The boxes that overlap `within`, in order and with their indices.
    pub fn overlapping(&self, within: VoxelBox) -> impl Iterator<Item = (usize, VoxelBox)> + Clone {
        let mut from = 0;
        core::iter::from_fn(move || {
            let found = self.next_overlapping(within, from)?;
            from = found.0 + 1;
            Some(found)
        })
    }

    #[inline(never)]
    pub fn has_box_in(&self, within: VoxelBox) -> bool {
        self.next_overlapping(within, 0).is_some()
    }

    /// The first box, from the index `from` on, that overlaps `within`.
    pub fn next_overlapping(&self, within: VoxelBox, from: usize) -> Option<(usize, VoxelBox)> {
        if self.is_crowded() {
            return self.index.next_overlapping(&self.boxes, within, from);
        }
        self.boxes.iter().copied().enumerate().skip(from).find(|(_, other)| within.overlaps(*other))
    }

    /// Puts `voxels` in the place of a box, and returns that box.
    pub fn replace(&mut self, index: usize, voxels: VoxelBox) -> VoxelBox {
        if self.is_crowded() {
            self.index.set(index, voxels);
        }
        self.boxes.get_mut(index).map(|slot| core::mem::replace(slot, voxels)).surely_or(VoxelBox::NONE)
    }

    /// The voxels of `within` that no box holds.
    pub fn uncovered(&mut self, within: VoxelBox) -> Counts {
        let mut sum = Counts::ZERO;
        let mut add = |solid: &CountedGrid<'_>, gap| sum = sum + solid.counts(gap);
        if FAST_PATHS {
            self.for_each_gap(within, add);
        } else {
            self.visit_gaps(within, &mut add);
        }
        sum
    }

    /// [`Self::uncovered`], for a box whose counts are known to be `all`. If it is all of one kind, volumes will do.
    pub fn uncovered_of(&mut self, within: VoxelBox, all: Counts) -> Counts {
        if !FAST_PATHS || (all.solid != 0 && all.air != 0) {
            return self.uncovered(within);
        }
        let mut volume = 0;
        self.for_each_gap(within, |_, gap| volume += gap.volume() as i32);
        if all.air == 0 { Counts { solid: volume, air: 0 } } else { Counts { solid: 0, air: volume } }
    }

    /// The voxels that some box holds.
    pub fn covered(&mut self) -> Counts {
        self.solid.counts(self.solid.whole) - self.uncovered(self.solid.whole)
    }

    /// Like [`Self::for_each_gap`], in less code for callers that are not in a hurry.
    #[inline(never)]
    pub fn visit_gaps(&mut self, within: VoxelBox, visit: &mut dyn FnMut(&CountedGrid<'a>, VoxelBox)) {
        self.for_each_gap(within, visit);
    }

    /// Visits boxes that do not overlap, and that together are the uncovered part of `within`.
    #[inline]
    fn for_each_gap(&mut self, within: VoxelBox, mut visit: impl FnMut(&CountedGrid<'a>, VoxelBox)) {
        if self.is_crowded() {
            return self.for_each_gap_in_crowd(within, visit);
        }
        let mut count = 0;
        for &other in self.boxes.iter() {
            // Written first and counted after, since a branch here is hard to predict.
            if let Some(slot) = self.cutters.get_mut(count).surely_some() {
                *slot = other;
            }
            count += usize::from(within.overlaps(other));
        }
        let cutters = self.cutters.get(..count).surely();
        if within.is_empty() || cutters.iter().any(|other| other.contains(within)) {
            return;
        }
        self.work += WORK_PER_QUERY + count as u64 + self.boxes.len() as u64 / PASSED_PER_WORK;

        let mut next = Some((within, 0));
        while let Some((mut uncut, mut index)) = next {
            loop {
                let Some(&cutter) = cutters.get(index as usize) else { break visit(&self.solid, uncut) };
                if uncut.overlaps(cutter) {
                    let Some((outside, rest)) = uncut.peel(cutter) else { break };
                    if !cutter.contains(rest) {
                        // Cutters only rise along the stack, so it has room.
                        self.pending.push((rest, index)).surely();
                    }
                    uncut = outside;
                }
                index += 1;
            }
            next = self.pending.pop();
        }
    }

    /// Gives the same gaps, but asks the index for each piece's next cutter. Most boxes that overlap `within` do so
    /// only where earlier ones have cut it away, and are never looked at.
    fn for_each_gap_in_crowd(&mut self, within: VoxelBox, mut visit: impl FnMut(&CountedGrid<'a>, VoxelBox)) {
        if within.is_empty() {
            return;
        }
        let (mut piece, mut from) = (within, 0);
        loop {
            self.work += WORK_PER_LOOK;
            let mut next = self.index.next_overlapping(&self.boxes, piece, from);
            if next.is_none() {
                visit(&self.solid, piece);
            }
            if next.is_none_or(|(_, cutter)| cutter.contains(piece)) {
                // What waits overlaps its cutter, so it needs no look.
                let Some((rest, index)) = self.pending.pop() else { return };
                (piece, next) = (rest, self.boxes.get(index as usize).map(|&cutter| (index as usize, cutter)));
            }
            let Some((index, cutter)) = next.surely_some() else { return };
            let Some((outside, rest)) = piece.peel(cutter).surely_some() else { return };
            if !cutter.contains(rest) {
                self.pending.push((rest, index as u32)).surely();
            }
            (piece, from) = (outside, index + 1);
        }
    }

    /// Finds up to `most` uncovered solid voxels of `within`, evenly spread. `phase` shifts them.
    pub fn spread_seeds(&mut self, within: VoxelBox, phase: u32, mut most: usize, found: &mut dyn FnMut(VoxelBox)) {
        let total = self.uncovered(within).solid as u32;
        let stride = total.checked_div(most as u32).surely().max(1);
        let mut rank = phase % stride;
        self.visit_gaps(within, &mut |solid, gap| {
            let inside = solid.count(gap);
            while rank < inside && most > 0 {
                found(solid.pick(gap, rank));
                (rank, most) = (rank + stride, most - 1);
            }
            rank = rank.saturating_sub(inside);
        });
    }

    /// Some uncovered solid voxel of `within`, chosen by `dice`.
    #[inline(never)]
    pub fn uncovered_voxel(&mut self, within: VoxelBox, dice: u32) -> Option<VoxelBox> {
        let mut voxel = None;
        self.spread_seeds(within, dice, 1, &mut |seed| voxel = Some(seed));
        voxel
    }

    /// The smallest box around the uncovered solid voxels of `within`.
    pub fn uncovered_hull(&mut self, within: VoxelBox) -> VoxelBox {
        let mut hull = VoxelBox::NONE;
        self.visit_gaps(within, &mut |solid, gap| {
            if !hull.contains(gap) {
                hull = hull.hull(solid.tight(gap));
            }
        });
        hull
    }
}

#[cfg(test)]
mod tests {
    use std::boxed::Box;
    use std::vec;
    use std::vec::Vec;

    use super::*;
    use crate::math::hash::Random;
    use crate::voxel::BitGrid;

    /// It may reach past the grid, as boxes with a margin do.
    fn some_box(random: &mut Random, size: [u32; 3], parts: u32) -> VoxelBox {
        let low = size.map(|side| random.below(side));
        VoxelBox::new(low, core::array::from_fn(|axis| low[axis] + 1 + random.below(size[axis] / parts + 1)))
    }

    fn plain_gaps(piece: VoxelBox, cutters: &[VoxelBox], gaps: &mut Vec<VoxelBox>) {
        let Some(first) = cutters.iter().position(|cutter| cutter.overlaps(piece)) else { return gaps.push(piece) };
        if let Some((outside, rest)) = piece.peel(cutters[first]) {
            plain_gaps(outside, &cutters[first + 1..], gaps);
            plain_gaps(rest, &cutters[first..], gaps);
        }
    }

    #[test]
    fn the_index_finds_what_a_look_at_every_box_does() {
        for (size, capacity) in [([20, 9, 30], 129), ([32, 32, 1], 300), ([300, 50, 40], 300), ([2, 3000, 3], 193)] {
            let window = Window::of_size(size);
            let grid = BitGrid::new(window, vec![0; window.word_count().unwrap()]).unwrap();
            let mut bytes = Box::new_uninit_slice(Cover::scratch_size(ScratchSize::new(), &window, capacity).bytes());
            let solid = CountedGrid::without_table(grid.view());
            let mut cover = Cover::new(solid, capacity, &mut Scratch::new(&mut bytes)).unwrap();
            let (mut random, mut crowded_steps) = (Random::new(7), 0);
            for step in 1..4000 {
                let (voxels, count) = (some_box(&mut random, size, 3), cover.boxes.len());
                let index = random.below(count as u32) as usize;
                match random.below(12) {
                    _ if step % 1000 == 0 => cover.truncate(FEW_BOXES / 2),
                    0 => _ = cover.swap_remove(index),
                    1 => cover.edit(|boxes| boxes.reverse()),
                    2 if count > 0 => _ = cover.replace(index, VoxelBox::NONE),
                    3..7 if count > 0 => _ = cover.replace(index, voxels),
                    _ => assert_eq!(cover.push(voxels).is_ok(), count < capacity),
                }
                crowded_steps += u32::from(cover.is_crowded());

                let within = some_box(&mut random, size, 1);
                let plain = cover.boxes.iter().copied().enumerate().filter(|(_, other)| other.overlaps(within));
                assert!(cover.overlapping(within).eq(plain));
                let (mut gaps, mut plain) = (Vec::new(), Vec::new());
                cover.visit_gaps(within, &mut |_, gap| gaps.push(gap));
                plain_gaps(within, &cover.boxes, &mut plain);
                assert_eq!(gaps, plain);
            }
            assert!(crowded_steps > 1000);
        }
    }
}
