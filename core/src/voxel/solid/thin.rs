//! Keeps parts that are too thin to hold a voxel's centre.
//!
//! A voxel of the surface with no solid voxel around it belongs to such a part. Those voxels are set, and so are their
//! neighbours on the surface, which join them to the solid. Thick parts gain nothing.

use crate::Error;
use crate::base::scratch::Scratch;
use crate::voxel::lattice::STEPS;
use crate::voxel::solid::repair::{Face, Role};
use crate::voxel::surface::{self, Cube};
use crate::voxel::{BitGrid, Report, Thin, Window, count_bits};

#[inline(never)]
pub(crate) fn keep_thin_parts(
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
    let lonely = scratch.take(grid.words().len(), 0)?;
    for face in faces.iter().filter(chosen) {
        surface::mark(&off_the_far_walls(face, &window), &window, Cube::OWNED, lonely);
    }
    if !keep_lonely(lonely, grid.words(), &window) {
        return Ok(());
    }
    let words = grid.words_mut();
    let mut keep = |index: usize, bits: u64| {
        if let Some(word) = words.get_mut(index).filter(|word| bits & !**word != 0) {
            let kept = bits & !*word & near(lonely, &window, index, false);
            report.thin_voxels += u64::from(count_bits(kept));
            *word |= kept;
        }
    };
    for face in faces.iter().filter(chosen) {
        surface::for_each_word(&off_the_far_walls(face, &window), &window, Cube::OWNED, &mut keep);
    }
    Ok(())
}

/// Sets a voxel wherever the line between two empty centres passes through a face, and counts them.
///
/// A closed plate that is a little thinner than a voxel holds some centres and misses others, so it is full of holes.
#[cfg(feature = "boxes")]
#[inline(never)]
pub(crate) fn plug_pinholes(faces: &[Face], grid: &mut BitGrid<&mut [u64]>) -> u64 {
    let (window, mut plugged) = (grid.window(), 0);
    for face in faces.iter().filter(|face| face.role != Role::Spare) {
        for axis in 0..3 {
            crate::voxel::crossings::for_each_crossing(&face.corners, &window, axis, &mut |voxel: [usize; 3], _| {
                let ([mut before, mut past], axis) = ([voxel.map(|part| part as u32); 2], axis.min(2));
                (before[axis], past[axis]) = (past[axis].saturating_sub(1), past[axis].min(window.size[axis] - 1));
                if !grid.get(before) && !grid.get(past) {
                    grid.set(past, true);
                    plugged += 1;
                }
            });
        }
    }
    plugged
}

/// Clears the voxels that have a solid one around them, and says whether any is left.
fn keep_lonely(surface: &mut [u64], solid: &[u64], window: &Window) -> bool {
    let mut left = 0;
    for (index, word) in surface.iter_mut().enumerate().filter(|(_, word)| **word != 0) {
        *word &= !near(solid, window, index, true);
        left |= *word;
    }
    left != 0
}

/// The voxels of a word that are set or share a side with one that is; with `diagonals`, also an edge or a corner.
#[inline(never)]
fn near(words: &[u64], window: &Window, index: usize, diagonals: bool) -> u64 {
    let (row_words, rows) = (window.row_words().max(1), (window.size[1] as usize).max(1));
    let (x, y, z) = (index % row_words, index / row_words % rows, index / row_words / rows);
    let word_at = |index: usize| words.get(index).copied().unwrap_or(0);
    let mut found = 0;
    for other_z in z.saturating_sub(1)..z + 2 {
        for other_y in y.saturating_sub(1)..rows.min(y + 2) {
            let (at, rows_apart) = (window.row_start(other_y, other_z) + x, other_y.abs_diff(y) + other_z.abs_diff(z));
            let middle = word_at(at);
            if diagonals || rows_apart == 0 {
                let before = if x > 0 { word_at(at - 1) >> 63 } else { 0 };
                let after = if x + 1 < row_words { word_at(at + 1) << 63 } else { 0 };
                found |= middle | middle << 1 | middle >> 1 | before | after;
            } else if rows_apart == 1 {
                found |= middle;
            }
        }
    }
    found
}

/// The face's corners, with those on the window's high walls moved just inside, where a voxel owns them.
fn off_the_far_walls(face: &Face, window: &Window) -> [[i32; 3]; 3] {
    let mut corners = face.corners;
    for corner in &mut corners {
        for axis in 0..3 {
            corner[axis] -= i32::from(corner[axis] == (window.min[axis] + window.size[axis] as i32) * STEPS);
        }
    }
    corners
}
