//! Surface voxelization, after Schwarz and Seidel, "Fast Parallel Surface and Solid Voxelization on GPUs" (2010).
//!
//! A voxel meets a triangle if it meets its plane, and its shadow meets the triangle's along each axis. Each of those
//! tests is linear in x, so a whole row is solved at once and set a word at a time.

#[cfg(x86_paths)]
mod avx2;
mod overlap;

pub(crate) use overlap::Cube;
use overlap::Overlap;

use super::fragments::for_each_fragment;
use super::grid::{Window, run_words};
use super::lattice::{STEP_BITS, STEPS};
use super::triangle::{Extent, Triangle};
use crate::base::cpu::callback;
use crate::base::invariant::Invariant;

/// Sets the voxels that meet the triangle.
pub(crate) fn mark(triangle: &Triangle, window: &Window, cube: Cube, words: &mut [u64]) {
    for_each_word(triangle, window, cube, &mut |index, bits| {
        if let Some(word) = words.get_mut(index).surely_some() {
            *word |= bits;
        }
    });
}

/// Calls `visit(index, bits)` with the voxels that meet the triangle, by word of the window's grid. `bits` may be zero.
pub(super) fn for_each_word(triangle: &Triangle, window: &Window, cube: Cube, visit: &mut callback!(usize, u64)) {
    for_each_fragment(triangle, window, None, |fragment| {
        // The voxels around the fragment: the first in the window, and the last counted from that.
        let extent = Extent::of(fragment);
        let (mut corners, mut first, mut last) = (*fragment, [0; 3], [0; 3]);
        for axis in 0..3 {
            let start = ((extent.low[axis] - cube.high + STEPS - 1) >> STEP_BITS).max(0);
            let end = ((extent.high[axis] - cube.low) >> STEP_BITS).min(window.size[axis] as i32 - 1);
            if end < start {
                return;
            }
            (first[axis], last[axis]) = (start as usize, (end - start) as usize);
            corners.iter_mut().for_each(|corner| corner[axis] -= start * STEPS);
        }
        let (overlap, [x, y, z]) = (Overlap::new(&corners, cube), first);

        #[cfg(x86_paths)]
        if extent.longest_side() < avx2::MAX_EXTENT && crate::base::cpu::has_avx2() {
            // SAFETY: the processor has AVX2 and BMI.
            return unsafe { avx2::for_each_word(&overlap, window, first, last, visit) };
        }
        overlap.for_each_row(last, |run, row_y, row_z| {
            let row = window.row_start(y + row_y, z + row_z);
            for (word, bits) in run_words(x + run.first as usize, x + run.last as usize + 1) {
                visit(row + word, bits);
            }
        });
    });
}
