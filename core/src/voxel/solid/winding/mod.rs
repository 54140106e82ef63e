//! Solid voxelization by winding numbers, for parts that overlap or are open.
//!
//! A ray counts up where it enters a part and down where it leaves one. A voxel is in a closed part if that count is
//! not zero. For open parts six rays vote, one from each side, and four must count above zero: this follows the
//! generalized winding number of Jacobson, Kavan and Sorkine-Hornung (2013), which averages over all directions.
//!
//! Counts change only at crossings, so only the changes are kept: in a `band`, for one `slab` of the grid at a time.
//! The rays then follow the band into the `tally`. A `count` is a byte; if one overflows, the rays are cast again with
//! wide counts, in strips of fewer voxels.

mod band;
mod count;
mod slab;
mod tally;

use band::{Band, WordOfBand};
use count::Count;
use slab::{Slab, layer_words};
use tally::{Rule, Tally};

use super::face::Face;
use crate::Error;
use crate::base::invariant::Invariant;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::voxel::grid::{BitGrid, Window};
use crate::voxel::options::Report;

/// Grids of up to this many words are taken to be for small boards, and ask for the least scratch that will do.
pub(crate) const SMALL_GRID: usize = 1024;

/// Bands of this many words stay in a second-level cache.
const CACHED_BAND: usize = 1 << 14;

/// A large grid is cut into about this many slabs. Each looks at every face, and fewer would take more scratch.
const MOST_SLABS: usize = 16;

/// The words of a band: the least that [`fill`] asks for, and the most that pay.
fn band_words(window: &Window) -> [usize; 2] {
    let words = window.all_words();
    let thinnest = (0..3).fold(0, |most, axis| layer_words(window, axis).max(most));
    // A band has a voxel more along its rays, for which an eighth more is mostly enough.
    let all_at_once = words + words / 8;
    let best = (words / MOST_SLABS).max(all_at_once.min(CACHED_BAND)).max(thinnest);
    [if words <= SMALL_GRID { thinnest } else { best }, best]
}

/// Adds the bytes that [`fill`] borrows.
pub(super) fn scratch_size(size: ScratchSize, window: &Window) -> ScratchSize {
    size.add::<u64>(window.all_words()).add::<WordOfBand>(band_words(window)[0])
}

/// Sets the voxels whose centres are inside the faces' parts, and clears the others. It may set bits past a row's end.
#[inline(never)]
pub(super) fn fill(
    faces: &[Face],
    mut scratch: Scratch<'_>,
    grid: &mut BitGrid<&mut [u64]>,
    report: &mut Report,
) -> Result<(), Error> {
    let (window, words) = (grid.window(), grid.words_mut());
    let any_open = faces.iter().any(|face| Rule::Vote.takes(face));
    let mut tally = Tally::new(words, scratch.take(if any_open { words.len() } else { 0 }, 0).or_internal()?);
    let [least, best] = band_words(&window);
    let capacity = scratch.room_for::<WordOfBand>().min(best).max(least);

    cast_all_rays(faces, &window, &mut Band::<i8, 64>::new(capacity, &mut scratch.lend())?, &mut tally);
    if tally.overflowed {
        tally.clear_votes();
        cast_all_rays(faces, &window, &mut Band::<i32, 16>::new(capacity, &mut scratch)?, &mut tally);
    }
    report.overlapping_parts = tally.overlaps;
    Ok(())
}

fn cast_all_rays<C: Count, const N: usize>(
    faces: &[Face],
    window: &Window,
    band: &mut Band<'_, C, N>,
    tally: &mut Tally<'_>,
) {
    tally.open_vote();
    if tally.has_voters() {
        (0..3).for_each(|axis| cast_along(axis, faces, window, band, tally));
    }
    tally.close_vote();
    // One ray decides for closed parts. It goes up, as that of `parity` does.
    const Y: usize = 1;
    cast_along(Y, faces, window, band, tally);
}

/// Casts the rays along one axis: through the whole window, or with wide counts through one strip after another.
fn cast_along<C: Count, const N: usize>(
    axis: usize,
    faces: &[Face],
    window: &Window,
    band: &mut Band<'_, C, N>,
    tally: &mut Tally<'_>,
) {
    let (mut strip, mut first_x) = (*window, 0);
    while first_x < window.size[0] {
        strip.min[0] = window.min[0] + first_x as i32;
        strip.size[0] = (window.size[0] - first_x).min(C::STRIP.unwrap_or(u32::MAX));
        tally.first_x = first_x as usize;
        let mut next = Slab::starting_at(0, &strip, axis, band.capacity());
        while let Some(slab) = &next {
            cast_through(slab, faces, window, band, tally);
            next = Slab::starting_at(slab.end(), &strip, axis, band.capacity());
        }
        first_x += strip.size[0];
    }
}

fn cast_through<C: Count, const N: usize>(
    slab: &Slab,
    faces: &[Face],
    grid: &Window,
    band: &mut Band<'_, C, N>,
    tally: &mut Tally<'_>,
) {
    let rule = tally.rule;
    for face in faces.iter().filter(|face| slab.meets(&face.corners) && rule.takes(face)) {
        band.mark(&face.corners, slab, &mut tally.overflowed);
    }
    for layer in 0..slab.thickness() {
        let layer = slab.layer(layer, grid);
        if slab.axis == 0 {
            (0..layer.rows).for_each(|row| band.follow_row(&layer, row, tally));
        } else {
            (0..layer.grid_words).for_each(|word| band.follow_columns(&layer, word, tally));
        }
    }
}
