//! How far each voxel is from the solid.
//!
//! A squared distance is a sum over the axes, so it is found one axis at a time (Saito and Toriwaki, 1994).

use crate::Error;
use crate::base::cpu::dispatch;
use crate::base::invariant::Invariant;
use crate::base::scratch::Scratch;
use crate::voxel::BitGrid;

/// Voxels that are worked on together; they stay in the first cache.
const BATCH: usize = 4096;

/// The squared distance from each voxel's centre to the nearest solid one's, x first.
pub(super) struct Distances<'a> {
    pub size: [i32; 3],
    pub squares: &'a [u16],
}

impl<'a> Distances<'a> {
    /// Exact up to `reach`, and too large past it. It keeps two bytes a voxel, and borrows two more.
    pub fn new(grid: &BitGrid<&[u64]>, reach: u8, scratch: &mut Scratch<'a>) -> Result<Self, Error> {
        let [width, height, depth] = grid.window().size.map(|side| side as usize);
        let squares = scratch.take(width * height * depth, u16::MAX).or_internal()?;
        let within_slices = scratch.lend().take(squares.len(), u16::MAX).or_internal()?;
        for (row, words) in squares.chunks_mut(width.max(1)).zip(grid.words().chunks(grid.window().row_words().max(1)))
        {
            measure_row(words, row);
        }
        let slice = (width * height).max(1);
        for (from, to) in squares.chunks(slice).zip(within_slices.chunks_mut(slice)) {
            add_axis(from, to, width, reach);
        }
        add_axis(within_slices, squares, slice, reach);
        Ok(Self { size: grid.window().size.map(|side| side as i32), squares })
    }

    pub fn index(&self, [x, y, z]: [i32; 3]) -> usize {
        ((z * self.size[1] + y) * self.size[0] + x) as usize
    }

    /// The squared distance. Outside the grid it is the least that it can be.
    pub fn at(&self, mut voxel: [i32; 3]) -> i32 {
        let mut outside = 0;
        for (part, side) in voxel.iter_mut().zip(self.size) {
            let inside = (*part).min(side - 1).max(0);
            (outside, *part) = (outside + (*part - inside).pow(2), inside);
        }
        outside + self.squares.get(self.index(voxel)).map(|&square| i32::from(square)).surely()
    }
}

/// The squared distances within one row: to the nearest solid on the left, and then on either side.
fn measure_row(words: &[u64], row: &mut [u16]) {
    if words.iter().all(|&word| word == 0) {
        return;
    }
    let mut gap = u8::MAX;
    for (part, word) in row.chunks_mut(64).zip(words) {
        for (bit, to_left) in (0..64).zip(part) {
            gap = if word >> bit & 1 != 0 { 0 } else { gap.saturating_add(1) };
            *to_left = u16::from(gap);
        }
    }
    gap = u8::MAX;
    for square in row.iter_mut().rev() {
        gap = gap.saturating_add(1).min(*square as u8);
        *square = u16::from(gap).pow(2);
    }
}

dispatch! {
    /// Lowers each of `to` to the least of `from[k strides away] + k²`.
    fn add_axis(from: &[u16], to: &mut [u16], stride: usize, reach: u8) {
        for (start, batch) in (0..).step_by(BATCH).zip(to.chunks_mut(BATCH)) {
            for apart in 0..=reach {
                let (shift, square) = (usize::from(apart) * stride, u16::from(apart).pow(2));
                let ahead = (0, start + shift);
                let behind = (shift.saturating_sub(start), start.saturating_sub(shift));
                for (first, first_source) in [ahead, behind] {
                    let sources = from.get(first_source..).unwrap_or_default();
                    for (least, source) in batch.get_mut(first..).unwrap_or_default().iter_mut().zip(sources) {
                        *least = source.saturating_add(square).min(*least);
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use core::mem::MaybeUninit;

    use super::*;
    use crate::boxes::prepare::VoxelBox;
    use crate::math::hash::Random;
    use crate::voxel::Window;

    #[test]
    fn distances_are_those_of_brute_force_up_to_the_reach() {
        let (size, mut random) = ([70, 61, 5], Random::new(5));
        let solid: [[u32; 3]; 9] = core::array::from_fn(|_| size.map(|side| random.below(side)));
        let mut grid = BitGrid::new(Window::of_size(size), [0; 2 * 61 * 5]).unwrap();
        solid.iter().for_each(|&voxel| grid.set(voxel, true));
        let mut bytes = [MaybeUninit::uninit(); 90_000];
        let distances = Distances::new(&grid.view(), 12, &mut Scratch::new(&mut bytes)).unwrap();
        for voxel in VoxelBox::of_size(size).iter() {
            let to = |other: &[u32; 3]| (0..3).map(|axis| voxel[axis].abs_diff(other[axis]).pow(2)).sum::<u32>();
            let found = distances.at(voxel.map(|part| part as i32)) as u32;
            assert_eq!(found.min(145), solid.iter().map(to).min().unwrap().min(145), "{voxel:?}");
        }
    }
}
