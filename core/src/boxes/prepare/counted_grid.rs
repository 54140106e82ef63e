//! Counts the solid voxels in a box: from a summed-volume table or, where that has no room, by popcount.

use crate::Error;
use crate::base::cpu::dispatch;
use crate::base::scratch::Scratch;
use crate::boxes::prepare::voxel_box::{Cells, Side};
use crate::voxel::solid::winding::SMALL_GRID;
use crate::voxel::{BitGrid, Window, count_bits, span_words};

#[derive(Clone, Copy)]
pub(crate) struct Solid<'a> {
    pub grid: BitGrid<&'a [u64]>,
    pub whole: Cells,
    /// For each corner of the grid, the solid voxels below it on all three axes. Empty on small boards.
    table: &'a [u32],
    /// From one corner to the next along y and along z.
    strides: [usize; 2],
}

fn corners(window: &Window) -> usize {
    window.size.iter().fold(1, |count, &side| count * (side as usize + 1))
}

/// The entries of the table that a job asks room for.
pub(crate) fn table_len(window: &Window) -> usize {
    if window.word_count().is_ok_and(|words| words <= SMALL_GRID) { 0 } else { corners(window) }
}

impl<'a> Solid<'a> {
    pub fn without_table(grid: BitGrid<&'a [u64]>) -> Self {
        let [x, y, _] = grid.window().size.map(|side| side as usize + 1);
        Self { grid, whole: Cells::new([0; 3], grid.window().size), table: &[], strides: [x, x * y] }
    }

    /// Builds the table if it fits. The counts are the same either way.
    pub fn add_table(&mut self, scratch: &mut Scratch<'a>) -> Result<(), Error> {
        let len = corners(&self.grid.window());
        if scratch.room_for::<u32>() >= len {
            let table = scratch.take(len, 0)?;
            sum_volumes(&self.grid, self.strides, table);
            self.table = table;
        }
        Ok(())
    }

    /// The solid voxels of a box that lies in the grid and is not inside out.
    #[inline]
    pub fn count(&self, cells: Cells) -> u32 {
        if self.table.is_empty() { popcount(&self.grid, cells) } else { self.look_up(cells) }
    }

    fn look_up(&self, cells: Cells) -> u32 {
        let [[x0, y0, z0], [x1, y1, z1]] = [cells.low(), cells.high()].map(|corner| corner.map(|part| part as usize));
        let at = |index: usize| self.table.get(index).copied().unwrap_or(0);
        let row = |start: usize| at(start + x1).wrapping_sub(at(start + x0));
        let slice = |start: usize| row(start + y1 * self.strides[0]).wrapping_sub(row(start + y0 * self.strides[0]));
        slice(z1 * self.strides[1]).wrapping_sub(slice(z0 * self.strides[1]))
    }

    /// The smallest box around the solid voxels of `cells`.
    pub fn tight(&self, mut cells: Cells) -> Cells {
        if cells.is_empty() || self.count(cells) == 0 {
            return Cells::NONE;
        }
        for side in Side::all() {
            let mut step = cells.depth(side) / 2;
            while step > 0 {
                let plane = cells.plane(side) - side.outward() * step;
                if step < cells.depth(side) && self.count(cells.swept(side, plane)) == 0 {
                    cells = cells.with(side, plane);
                } else {
                    step /= 2;
                }
            }
        }
        cells
    }

    /// The solid voxel of this rank in `cells`, in an order that keeps neighbours close.
    pub fn pick(&self, mut cells: Cells, mut rank: u32) -> Cells {
        while cells.volume() > 1 {
            let [x, y, z] = cells.size();
            let side = Side::new(if x >= y.max(z) { 0 } else { 1 + usize::from(z > y) }, true);
            let middle = cells.plane(side) - cells.depth(side) / 2;
            let below = self.count(cells.with(side, middle));
            cells = cells.with(if rank < below { side } else { side.opposite() }, middle);
            rank = rank.checked_sub(below).unwrap_or(rank);
        }
        cells
    }
}

dispatch! {
    fn popcount(grid: &BitGrid<&[u64]>, cells: Cells) -> u32 {
        voxels_set(grid, cells)
    }
}

/// For the body of a `dispatch!`.
#[inline(always)]
pub(crate) fn voxels_set(grid: &BitGrid<&[u64]>, cells: Cells) -> u32 {
    let ([x0, y0, z0], [x1, y1, z1]) = (cells.low(), cells.high());
    let (window, words) = (grid.window(), grid.words());
    let mut count = 0;
    for (word, bits) in span_words(x0 as usize, x1 as usize) {
        for z in z0 as usize..z1 as usize {
            for y in y0 as usize..y1 as usize {
                let Some(row) = words.get(window.row_start(y, z) + word) else { break };
                count += count_bits(row & bits);
            }
        }
    }
    count
}

dispatch! {
    /// Fills a zeroed table: each slice gets its own sums in two dimensions, and then the slice before it.
    fn sum_volumes(grid: &BitGrid<&[u64]>, strides: [usize; 2], table: &mut [u32]) {
        let mut slices = table.chunks_mut(strides[1].max(1));
        let mut behind = slices.next().unwrap_or_default();
        for (z, slice) in (0..).zip(slices) {
            let mut rows = slice.chunks_mut(strides[0].max(1));
            let mut below = rows.next().unwrap_or_default();
            for (y, row) in (0..).zip(rows) {
                let mut so_far = 0;
                for (sums, &word) in row.get_mut(1..).unwrap_or_default().chunks_mut(64).zip(grid.row(y, z)) {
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
