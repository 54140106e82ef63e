//! Finds the boxes that overlap a box, by ruling out the others 64 at a time.
//!
//! Each axis is cut into slices. For each slice, one row of bits has the boxes that start in it or before it, and one
//! those that end in it or after it. Six rows together then give the candidates. A tree would prune little here, since
//! the boxes are large and reach through each other.

use super::prepare::VoxelBox;
use crate::Error;
use crate::base::bits::set_bits;
use crate::base::invariant::Invariant;
use crate::base::scratch::{Scratch, ScratchSize};

/// The fractional bits of [`BoxIndex::scales`].
const SCALE_BITS: u32 = 16;

pub(super) struct BoxIndex<'a> {
    /// A row for each side and slice. A box's bit is set from one of a side's rows to its last, so the high sides count
    /// their slices backward.
    rows: &'a mut [u64],
    row_words: usize,
    slices: usize,
    /// Slices to a voxel, along each axis.
    scales: [u32; 3],
}

impl<'a> BoxIndex<'a> {
    pub const fn scratch_size(size: ScratchSize, capacity: usize, slices: usize) -> ScratchSize {
        size.add::<u64>(6 * slices * capacity.div_ceil(64))
    }

    /// The number of slices changes only the speed. With none, the index must stay unused.
    pub fn new(whole: VoxelBox, capacity: usize, slices: usize, scratch: &mut Scratch<'a>) -> Result<Self, Error> {
        let row_words = capacity.div_ceil(64);
        let scales = whole.size().map(|side| ((slices as u32) << SCALE_BITS).checked_div(side).unwrap_or(0));
        Ok(Self { rows: scratch.take(6 * slices * row_words, 0).or_internal()?, row_words, slices, scales })
    }

    /// The slices of a box's first and last voxel. What lies past the grid counts as in its last slice.
    #[inline]
    fn slices_of(&self, voxels: VoxelBox, axis: usize) -> [usize; 2] {
        let axis = axis.min(2);
        let scale = u64::from(self.scales[axis]);
        let slice = |at: u32| (((u64::from(at) * scale) >> SCALE_BITS) as usize).min(self.slices - 1);
        [slice(voxels.low()[axis]), slice(voxels.high()[axis].saturating_sub(1))]
    }

    /// Notes where a box lies, in a step for each slice that a side has moved by.
    ///
    /// An empty box leaves the bits as they are: it will most likely come back to where it was.
    pub fn set(&mut self, index: usize, voxels: VoxelBox) {
        if voxels.is_empty() {
            return;
        }
        let (slices, bit) = (self.slices, 1 << (index % 64));
        for axis in 0..3 {
            let [first, last] = self.slices_of(voxels, axis);
            for (side, start) in [(2 * axis, first), (2 * axis + 1, slices - 1 - last)] {
                // `None` at the first row that is right already, since so are those past it.
                let mut change = |row: usize, to: u64| {
                    let word = self.rows.get_mut((side * slices + row) * self.row_words + index / 64).surely_some()?;
                    (*word & bit != to).then(|| *word ^= bit)
                };
                (start..slices).try_for_each(|row| change(row, bit));
                (0..start).rev().try_for_each(|row| change(row, 0));
            }
        }
    }

    /// The first of `boxes`, from the index `from` on, that overlaps `within`.
    pub fn next_overlapping(&self, boxes: &[VoxelBox], within: VoxelBox, from: usize) -> Option<(usize, VoxelBox)> {
        let words = from / 64..boxes.len().div_ceil(64);
        let row = |side: usize, row: usize| {
            let start = (side * self.slices + row) * self.row_words;
            self.rows.get(start + words.start..start + words.end).surely()
        };
        let along = |axis: usize| {
            let [first, last] = self.slices_of(within, axis);
            let (started, unended) = (row(2 * axis, last), row(2 * axis + 1, self.slices - 1 - first));
            started.iter().zip(unended).map(|(started, unended)| started & unended)
        };
        let mut wanted = u64::MAX << (from % 64);
        for (word, ((x, y), z)) in along(0).zip(along(1)).zip(along(2)).enumerate() {
            for index in set_bits(wanted & x & y & z).map(|bit| 64 * (words.start + word) + bit) {
                // Bits past the last box are left over from boxes that were removed.
                let other = *boxes.get(index)?;
                if within.overlaps(other) {
                    return Some((index, other));
                }
            }
            wanted = u64::MAX;
        }
        None
    }
}
