//! Solid voxelization by winding numbers, for parts that overlap or are open.
//!
//! A ray counts up where it enters a part and down where it leaves one. A voxel is in a closed part if that count is
//! not zero. For open parts six rays vote, one from each side, and four must count above zero: this follows the
//! generalized winding number of Jacobson, Kavan and Sorkine-Hornung (2013), which averages over all directions.
//!
//! Counts change only at crossings, so the steps are kept sparsely, for a band of the grid at a time.

use super::crossings::for_each_crossing;
use super::lattice::STEPS;
use super::repair::{Face, Role};
use super::{BitGrid, Report, Window, set_bits};
use crate::Error;
use crate::scratch::{Scratch, ScratchSize};

/// Grids of up to this many words are taken to be for small boards, and ask for the thinnest band.
pub(crate) const SMALL_GRID: usize = 1024;

/// Bands of this many words stay in a second-level cache.
const CACHED_BAND: usize = 1 << 14;

/// The window of one layer of a band: it has one more voxel along the rays, for crossings past the last.
fn layer(window: &Window, axis: usize) -> Window {
    let [x, y, z] = window.size;
    Window::of_size(match axis {
        0 => [x + 1, y, 1],
        1 => [x, y + 1, 1],
        _ => [x, 1, z + 1],
    })
}

fn layer_words(window: &Window, axis: usize) -> usize {
    let layer = layer(window, axis);
    layer.row_start(0, layer.size[2] as usize)
}

/// The words of a band: the least that will do, and the most that pays.
fn band_words(window: &Window, words: usize) -> [usize; 2] {
    let thinnest = (0..3).fold(0, |most, axis| layer_words(window, axis).max(most));
    let best = (words / 16).max((words + words / 8).min(CACHED_BAND)).max(thinnest);
    [if words <= SMALL_GRID { thinnest } else { best }, best]
}

pub(super) fn scratch_size(size: ScratchSize, window: &Window, words: usize) -> ScratchSize {
    size.add::<u64>(words).add::<(u64, Steps)>(band_words(window, words)[0])
}

/// Sets the voxels whose centres are inside the faces' parts, and clears the others.
#[inline(never)]
pub(super) fn fill(
    faces: &[Face],
    mut scratch: Scratch<'_>,
    grid: &mut BitGrid<&mut [u64]>,
    report: &mut Report,
) -> Result<(), Error> {
    let window = grid.window();
    let words = grid.words_mut();
    let any_open = faces.iter().any(|face| Rule::Vote.takes(face));
    let high_bits = scratch.take(if any_open { words.len() } else { 0 }, 0)?;
    let [least, best] = band_words(&window, words.len());
    let capacity = scratch.room_for::<(u64, Steps)>().min(best).max(least);
    let mut band = Band { marks: scratch.take(capacity, 0)?, steps: scratch.take(capacity, [0; 64])? };

    words.fill(0);
    let mut tally = Tally { rule: Rule::Vote, words, high_bits, overlaps: false };
    if any_open {
        (0..3).for_each(|axis| cast_rays(faces, &window, axis, &mut band, &mut tally));
        tally.words.iter_mut().zip(&*tally.high_bits).for_each(|(low, high)| *low = !(*low & high));
    }
    tally.rule = Rule::NonZero;
    cast_rays(faces, &window, 1, &mut band, &mut tally);
    report.overlapping_parts = tally.overlaps;
    Ok(())
}

#[derive(Clone, Copy, PartialEq)]
enum Rule {
    NonZero,
    Vote,
}

impl Rule {
    fn takes(self, face: &Face) -> bool {
        match self {
            Self::NonZero => face.role == Role::Closed,
            Self::Vote => face.role.is_open(),
        }
    }
}

/// Where the rays' findings go.
struct Tally<'a> {
    rule: Rule,
    /// The grid. While rays vote, it holds the low bit of each voxel's count of noes, which stops at three.
    words: &'a mut [u64],
    high_bits: &'a mut [u64],
    overlaps: bool,
}

impl Tally<'_> {
    /// Whether the rays from the low side and from the high side say that a voxel is inside.
    #[inline]
    fn judge(&mut self, count: i8, total: i8) -> [bool; 2] {
        self.overlaps |= self.rule == Rule::NonZero && count.unsigned_abs() > 1;
        [count > 0 || (count < 0 && self.rule == Rule::NonZero), count > total]
    }

    #[inline]
    fn add(&mut self, index: usize, inside: [u64; 2]) {
        let Some(word) = self.words.get_mut(index) else { return };
        if self.rule == Rule::NonZero {
            *word |= inside[0];
        } else if let Some(high) = self.high_bits.get_mut(index) {
            for yes in inside {
                (*word, *high) = (*word ^ !yes | *word & *high, *high | *word & !yes);
            }
        }
    }
}

/// How the count changes just before each voxel of a word.
type Steps = [i8; 64];

/// The steps of some layers, and a bit for each that may not be zero. Sweeping a band leaves it clear.
struct Band<'a> {
    marks: &'a mut [u64],
    steps: &'a mut [Steps],
}

impl Band<'_> {
    /// Calls `visit(bit, step)` for the steps of one word, and clears them if asked.
    #[inline]
    fn read(&mut self, index: usize, clear: bool, mut visit: impl FnMut(usize, i8)) {
        let (Some(marks), Some(steps)) = (self.marks.get_mut(index), self.steps.get_mut(index)) else { return };
        for bit in set_bits(*marks) {
            visit(bit, steps[bit % 64]);
            if clear {
                (*marks, steps[bit % 64]) = (0, 0);
            }
        }
    }
}

fn cast_rays(faces: &[Face], window: &Window, axis: usize, band: &mut Band<'_>, tally: &mut Tally<'_>) {
    let across = if axis == 2 { 1 } else { 2 };
    let thickness = band.marks.len().checked_div(layer_words(window, axis)).unwrap_or(1).max(1);
    for start in (0..window.size[across] as usize).step_by(thickness) {
        let (mut part, mut layout) = (*window, layer(window, axis));
        part.min[across] += start as i32;
        part.size[across] = (window.size[across] as usize - start).min(thickness) as u32;
        layout.size[across] = part.size[across];

        let (low, high) = (part.min[across] * STEPS, (part.min[across] + part.size[across] as i32) * STEPS);
        for face in faces {
            let [a, b, c] = [face.corners[0][across], face.corners[1][across], face.corners[2][across]];
            if a.max(b).max(c) >= low && a.min(b).min(c) <= high && tally.rule.takes(face) {
                mark_steps(face, &part, axis, &layout, band);
            }
        }
        for layer in 0..part.size[across] as usize {
            if axis == 0 {
                for y in 0..window.size[1] as usize {
                    let words = [layout.row_words(), window.row_words()];
                    sweep_row([layout.row_start(y, layer), window.row_start(y, start + layer)], words, band, tally);
                }
                continue;
            }
            let line = |grid: &Window, layer: usize| match axis {
                1 => Line { first: grid.row_start(0, layer), stride: grid.row_start(1, 0) },
                _ => Line { first: grid.row_start(layer, 0), stride: grid.row_start(0, 1) },
            };
            let length = if axis == 1 { window.size[1] } else { window.size[2] } as usize;
            for word in 0..window.row_words() {
                sweep_columns([line(&layout, layer), line(window, start + layer)], word, length, band, tally);
            }
        }
    }
}

#[inline(never)]
fn mark_steps(face: &Face, part: &Window, axis: usize, layout: &Window, band: &mut Band<'_>) {
    for_each_crossing(&face.corners, part, axis, &mut |[x, y, z], entering| {
        let index = layout.row_start(y, z) + x / 64;
        if let (Some(marks), Some(steps)) = (band.marks.get_mut(index), band.steps.get_mut(index)) {
            *marks |= 1 << (x % 64);
            steps[x % 64] = steps[x % 64].wrapping_add(if entering { 1 } else { -1 });
        }
    });
}

/// The rows that a ray along y or z passes.
struct Line {
    first: usize,
    stride: usize,
}

/// Follows 64 rays that run across the words, from the band into the grid.
#[inline(never)]
fn sweep_columns([from, to]: [Line; 2], word: usize, length: usize, band: &mut Band<'_>, tally: &mut Tally<'_>) {
    let (mut counts, mut totals) = ([0i8; 64], [0i8; 64]);
    let mut inside = [0u64; 2];
    if tally.rule == Rule::Vote {
        for row in 0..length + 1 {
            let add = |bit: usize, step| totals[bit % 64] = totals[bit % 64].wrapping_add(step);
            band.read(from.first + row * from.stride + word, false, add);
        }
        inside[1] = totals.iter().rev().fold(0, |bits, &total| bits << 1 | u64::from(total < 0));
    }
    for row in 0..length + 1 {
        band.read(from.first + row * from.stride + word, true, |bit, step| {
            let bit = bit % 64;
            counts[bit] = counts[bit].wrapping_add(step);
            for (bits, yes) in inside.iter_mut().zip(tally.judge(counts[bit], totals[bit])) {
                *bits = *bits & !(1 << bit) | u64::from(yes) << bit;
            }
        });
        if row < length {
            tally.add(to.first + row * to.stride + word, inside);
        }
    }
}

/// Follows one ray that runs along the bits of a row, from the band into the grid.
fn sweep_row([from, to]: [usize; 2], [from_words, to_words]: [usize; 2], band: &mut Band<'_>, tally: &mut Tally<'_>) {
    let (mut count, mut total) = (0i8, 0i8);
    for word in 0..from_words {
        band.read(from + word, false, |_, step| total = total.wrapping_add(step));
    }
    for word in 0..from_words {
        let mut inside = tally.judge(count, total).map(|yes| u64::from(yes).wrapping_neg());
        band.read(from + word, true, |bit, step| {
            count = count.wrapping_add(step);
            let onward = u64::MAX << (bit % 64);
            for (bits, yes) in inside.iter_mut().zip(tally.judge(count, total)) {
                *bits = if yes { *bits | onward } else { *bits & !onward };
            }
        });
        if word < to_words {
            tally.add(to + word, inside);
        }
    }
}
