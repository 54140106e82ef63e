//! Solid voxelization by parity.
//!
//! Each triangle flips one bit in every column that it covers, just under its crossing. A running XOR down the columns,
//! 64 at a time, then turns those crossings into filled spans. Rays come from above, so an open bottom does no harm.

use super::BitGrid;
use super::crossings::for_each_crossing;
use super::mesh::Triangle;

#[inline]
pub(super) fn mark_crossings(triangle: &Triangle, grid: &mut BitGrid<&mut [u64]>) {
    let window = grid.window();
    let words = grid.words_mut();
    for_each_crossing(triangle, &window, 1, |[x, above, z], _| {
        if above > 0
            && let Some(word) = words.get_mut(window.row_start(above - 1, z) + x / 64)
        {
            *word ^= 1 << (x % 64);
        }
    });
}

pub(super) fn fill_below_crossings(grid: &mut BitGrid<&mut [u64]>) {
    let window = grid.window();
    let row_words = window.row_words();
    for slice in grid.words_mut().chunks_mut(window.row_start(0, 1).max(1)) {
        let mut rest = slice;
        while let Some((lower, above)) = rest.split_at_mut_checked(rest.len().wrapping_sub(row_words)) {
            lower.iter_mut().rev().zip(above.iter().rev()).for_each(|(word, above)| *word ^= above);
            rest = lower;
        }
    }
}
