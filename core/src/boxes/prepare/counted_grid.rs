//! Counts the set voxels in a box: from a summed-volume table or, where that has no room, by popcount.

use super::counts::Counts;
use super::side::Side;
use super::voxel_box::VoxelBox;
use crate::base::cpu::dispatch;
use crate::base::invariant::Invariant;
use crate::base::scratch::Scratch;
use crate::voxel::solid::SMALL_GRID;
use crate::voxel::{BitGrid, Window, run_words};

/// A grid whose set voxels are called solid, and the others air.
#[derive(Clone, Copy)]
pub(crate) struct CountedGrid<'a> {
    pub grid: BitGrid<&'a [u64]>,
    pub whole: VoxelBox,
    /// For each corner of the grid, the solid voxels below it on all three axes. Empty on small boards.
    table: &'a [u32],
    /// From one corner to the next along y and along z.
    strides: [usize; 2],
}

fn corners(window: &Window) -> usize {
    window.size.iter().fold(1, |count, &side| count * (side as usize + 1))
}

/// The entries of the table that a `_scratch_size` call asks room for: none for a small grid.
pub(crate) fn table_len(window: &Window) -> usize {
    if window.all_words() <= SMALL_GRID { 0 } else { corners(window) }
}

impl<'a> CountedGrid<'a> {
    pub fn without_table(grid: BitGrid<&'a [u64]>) -> Self {
        let [x, y, _] = grid.window().size.map(|side| side as usize + 1);
        Self { grid, whole: VoxelBox::of_size(grid.window().size), table: &[], strides: [x, x * y] }
    }

    /// Builds the table if it fits. The counts are the same either way.
    pub fn add_table(&mut self, scratch: &mut Scratch<'a>) {
        if let Ok(table) = scratch.take(corners(&self.grid.window()), 0) {
            sum_volumes(&self.grid, self.strides, table);
            self.table = table;
        }
    }

    /// The solid voxels of a box. The count means nothing if the box leaves the grid, or is inside out.
    pub fn count(&self, voxels: VoxelBox) -> u32 {
        if self.table.is_empty() { popcount(&self.grid, voxels) } else { self.look_up(voxels) }
    }

    /// The solid and the air of a box in the grid.
    pub fn counts(&self, voxels: VoxelBox) -> Counts {
        debug_assert!(self.whole.contains(voxels));
        let solid = self.count(voxels) as i32;
        Counts { solid, air: voxels.volume() as i32 - solid }
    }

    pub fn has_solid(&self, voxels: VoxelBox) -> bool {
        !voxels.is_empty() && self.count(voxels) > 0
    }

    fn look_up(&self, voxels: VoxelBox) -> u32 {
        let [[x0, y0, z0], [x1, y1, z1]] = [voxels.low(), voxels.high()].map(|corner| corner.map(|part| part as usize));
        // Only a box that leaves the grid reads past the table.
        let at = |index: usize| self.table.get(index).copied().unwrap_or(0);
        let row = |start: usize| at(start + x1).wrapping_sub(at(start + x0));
        let slice = |start: usize| row(start + y1 * self.strides[0]).wrapping_sub(row(start + y0 * self.strides[0]));
        slice(z1 * self.strides[1]).wrapping_sub(slice(z0 * self.strides[1]))
    }

    /// The smallest box around the solid voxels of `voxels`.
    pub fn tight(&self, mut voxels: VoxelBox) -> VoxelBox {
        if !self.has_solid(voxels) {
            return VoxelBox::NONE;
        }
        for side in Side::all() {
            let mut layers = voxels.depth(side) / 2;
            while layers > 0 {
                let plane = voxels.plane(side) - side.outward() * layers;
                if layers < voxels.depth(side) && self.count(voxels.swept(side, plane)) == 0 {
                    voxels = voxels.with(side, plane);
                } else {
                    layers /= 2;
                }
            }
        }
        voxels
    }

    /// The solid voxel of this rank in `voxels`, in an order that keeps neighbours close.
    pub fn pick(&self, mut voxels: VoxelBox, mut rank: u32) -> VoxelBox {
        debug_assert!(rank < self.count(voxels));
        while voxels.volume() > 1 {
            let [x, y, z] = voxels.size();
            let side = Side::new(if x >= y.max(z) { 0 } else { 1 + usize::from(z > y) }, true);
            let middle = voxels.plane(side) - voxels.depth(side) / 2;
            let below = self.count(voxels.with(side, middle));
            voxels = voxels.with(if rank < below { side } else { side.opposite() }, middle);
            rank -= if rank < below { 0 } else { below };
        }
        voxels
    }
}

dispatch! {
    fn popcount(grid: &BitGrid<&[u64]>, voxels: VoxelBox) -> u32 {
        voxels_set(grid, voxels)
    }
}

/// The set voxels of a box. It is inlined for the body of a `dispatch!`.
#[inline(always)]
pub(crate) fn voxels_set(grid: &BitGrid<&[u64]>, voxels: VoxelBox) -> u32 {
    let ([x0, y0, z0], [x1, y1, z1]) = (voxels.low(), voxels.high());
    let (window, words) = (grid.window(), grid.words());
    let mut count = 0;
    for (word, bits) in run_words(x0 as usize, x1 as usize) {
        for z in z0 as usize..z1 as usize {
            for y in y0 as usize..y1 as usize {
                let Some(row) = words.get(window.row_start(y, z) + word).surely_some() else { break };
                count += (row & bits).count_ones();
            }
        }
    }
    count
}

dispatch! {
    /// Fills a zeroed table: each slice gets its own sums in two dimensions, and then the slice before it.
    fn sum_volumes(grid: &BitGrid<&[u64]>, strides: [usize; 2], table: &mut [u32]) {
        let mut slices = table.chunks_mut(strides[1].max(1));
        let mut behind = slices.next().surely();
        for (z, slice) in (0..).zip(slices) {
            let mut rows = slice.chunks_mut(strides[0].max(1));
            let mut below = rows.next().surely();
            for (y, row) in (0..).zip(rows) {
                let mut so_far = 0;
                for (sums, &word) in row.get_mut(1..).surely().chunks_mut(64).zip(grid.row(y, z)) {
                    if word == 0 {
                        sums.fill(so_far);
                        continue;
                    }
                    for (bit, sum) in (0..64).zip(sums) {
                        so_far += (word >> bit) as u32 & 1;
                        *sum = so_far;
                    }
                }
                row.iter_mut().zip(&*below).for_each(|(sum, below)| *sum += below);
                below = row;
            }
            slice.iter_mut().zip(&*behind).for_each(|(sum, behind)| *sum += behind);
            behind = slice;
        }
    }
}
