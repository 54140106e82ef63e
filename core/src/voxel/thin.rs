//! Keeps parts that are too thin to hold a voxel's centre.
//!
//! A voxel of the surface with no solid voxel around it belongs to such a part. Those voxels are set, and so are their
//! neighbours on the surface, which join them to the solid. Thick parts gain nothing.

use super::lattice::STEPS;
use super::repair::{Face, Role};
use super::surface::{self, Cube};
use super::{BitGrid, Report, Thin, Window};
use crate::Error;
use crate::scratch::Scratch;

pub(super) fn keep_thin_parts(
    faces: &[Face],
    which: Thin,
    mut scratch: Scratch<'_>,
    grid: &mut BitGrid<&mut [u64]>,
    report: &mut Report,
) -> Result<(), Error> {
    let window = grid.window();
    let chosen = |face: &&Face| match which {
        Thin::None => false,
        Thin::Sheets => face.role == Role::Sheet,
        Thin::All => face.role != Role::Spare,
    };
    if !faces.iter().any(|face| chosen(&face)) {
        return Ok(());
    }
    let surface = scratch.take(grid.words().len(), 0)?;
    let mark_all = |words: &mut [u64]| {
        for face in faces.iter().filter(chosen) {
            surface::mark(&off_the_far_walls(face, &window), &window, Cube::OWNED, words);
        }
    };
    mark_all(surface);

    let mut any_lonely = false;
    for_each_set_word(surface, &window, |word, at| {
        let around = |rows: [isize; 3]| rows.into_iter().flat_map(move |y| rows.map(|z| [y, z]));
        *word &= !around([-1, 0, 1]).fold(0, |near, by| near | widened(grid.words(), &window, at, by));
        any_lonely |= *word != 0;
    });
    if !any_lonely {
        return Ok(());
    }

    let (lonely, words) = (&*surface, grid.words_mut());
    let (row_words, slice_words) = (window.row_words().max(1), window.row_start(0, 1).max(1));
    for face in faces.iter().filter(chosen) {
        surface::for_each_word(&off_the_far_walls(face, &window), &window, Cube::OWNED, &mut |index, bits| {
            let at = [index % row_words, index % slice_words / row_words, index / slice_words];
            let beside = [[-1, 0], [1, 0], [0, -1], [0, 1]].map(|by| word_at(lonely, &window, at, [0, by[0], by[1]]));
            let near = beside.into_iter().fold(widened(lonely, &window, at, [0, 0]), |near, bits| near | bits);
            if let Some(word) = words.get_mut(index) {
                report.thin_voxels += u64::from((bits & near & !*word).count_ones());
                *word |= bits & near;
            }
        });
    }
    Ok(())
}

/// The face's corners, with those on the window's high walls moved just inside, where a voxel owns them.
fn off_the_far_walls(face: &Face, window: &Window) -> [[i32; 3]; 3] {
    face.corners.map(|corner| {
        let wall = |axis: usize| (window.min[axis] + window.size[axis] as i32) * STEPS;
        core::array::from_fn(|axis| corner[axis] - i32::from(corner[axis] == wall(axis)))
    })
}

/// Calls `visit(word, [word in its row, y, z])` for each word that is not zero.
fn for_each_set_word(words: &mut [u64], window: &Window, mut visit: impl FnMut(&mut u64, [usize; 3])) {
    let mut words = words.iter_mut();
    for z in 0..window.size[2] as usize {
        for y in 0..window.size[1] as usize {
            for (x, word) in (0..window.row_words()).zip(&mut words).filter(|(_, word)| **word != 0) {
                visit(word, [x, y, z]);
            }
        }
    }
}

/// The word that lies `by` words and rows from the one `at`; zero outside the window.
#[inline]
fn word_at(words: &[u64], window: &Window, at: [usize; 3], by: [isize; 3]) -> u64 {
    let [x, y, z] = core::array::from_fn(|axis| at[axis].wrapping_add_signed(by[axis]));
    let inside = x < window.row_words() && y < window.size[1] as usize && z < window.size[2] as usize;
    if inside { words.get(window.row_start(y, z) + x).copied().unwrap_or(0) } else { 0 }
}

/// A word of a nearby row, with each voxel spread to its two neighbours along x.
#[inline]
fn widened(words: &[u64], window: &Window, at: [usize; 3], [y, z]: [isize; 2]) -> u64 {
    let word = |x: isize| word_at(words, window, at, [x, y, z]);
    let middle = word(0);
    middle | middle << 1 | middle >> 1 | word(-1) >> 63 | word(1) << 63
}
