//! Solid voxelization by parity.
//!
//! Each triangle flips one bit in every column that it covers, just under its crossing. A running XOR down the columns,
//! 64 at a time, then turns those crossings into filled columns. Rays come from above, so an open bottom does no harm.

use super::crossings::for_each_crossing;
use super::grid::BitGrid;
use super::triangle::Triangle;
use crate::base::cpu::{dispatch, prefetch};
use crate::base::invariant::Invariant;

/// The words that one prefetch brings.
const CACHED_WORDS: usize = 8;

pub(super) fn mark_crossings(triangle: &Triangle, grid: &mut BitGrid<&mut [u64]>) {
    let window = grid.window();
    let words = grid.words_mut();
    for_each_crossing(triangle, &window, 1, &mut |[x, above, z], _| {
        if above > 0
            && let Some(word) = words.get_mut(window.row_start(above - 1, z) + x / 64).surely_some()
        {
            *word ^= 1 << (x % 64);
        }
    });
}

dispatch! {
    pub(super) fn fill_below_crossings(grid: &mut BitGrid<&mut [u64]>) {
        let window = grid.window();
        let (row_words, slice_words) = (window.row_words().max(1), window.row_start(0, 1).max(1));
        for slice in grid.words_mut().chunks_mut(slice_words) {
            // Rows are taken downward, but memory streams best upward: so the next slice is fetched meanwhile.
            let mut ahead = slice.as_ptr_range().end;
            let mut rows = slice.rchunks_mut(row_words);
            let mut above = rows.next().surely();
            for row in rows {
                (0..row_words.div_ceil(CACHED_WORDS)).for_each(|at| prefetch(ahead.wrapping_add(CACHED_WORDS * at)));
                ahead = ahead.wrapping_add(row_words);
                row.iter_mut().zip(&*above).for_each(|(word, above)| *word ^= above);
                above = row;
            }
        }
    }
}
