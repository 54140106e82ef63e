//! Solid voxelization by winding numbers, for parts that overlap or are open.
//!
//! A ray counts up where it enters a part and down where it leaves one. A voxel is in a closed part if that count is
//! not zero. For open parts six rays vote, one from each side, and four must count above zero: this follows the
//! generalized winding number of Jacobson, Kavan and Sorkine-Hornung (2013), which averages over all directions.
//!
//! Counts change only at crossings, so the steps are kept sparsely, for a band of the grid at a time. They are bytes, a
//! word of voxels side by side. If one overflows, the rays are cast again with wide counts, in strips of fewer voxels.

use crate::Error;
use crate::base::bits::set_bits;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::voxel::crossings::for_each_crossing;
use crate::voxel::lattice::STEPS;
use crate::voxel::solid::repair::{Face, Role};
use crate::voxel::{BitGrid, Report, Window};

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

pub(crate) fn scratch_size(size: ScratchSize, window: &Window, words: usize) -> ScratchSize {
    size.add::<u64>(words).add::<(u64, Steps)>(band_words(window, words)[0])
}

/// Sets the voxels whose centres are inside the faces' parts, and clears the others.
#[inline(never)]
pub(crate) fn fill(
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
    let mut tally = Tally { rule: Rule::Vote, words, high_bits, first_x: 0, overlaps: false, overflowed: false };
    count::<i8, 64>(faces, &window, capacity, scratch.lend(), &mut tally)?;
    if tally.overflowed {
        tally.high_bits.fill(0);
        count::<i32, 16>(faces, &window, capacity, scratch, &mut tally)?;
    }
    report.overlapping_parts = tally.overlaps;
    Ok(())
}

/// A count of crossings.
trait Count: Copy + Ord + From<i8> + 'static {
    /// For a count that is wider than a byte, how many voxels of a row are counted at a time. It divides a word, and
    /// leaves a word's [`Steps`] room for the crossings past the last voxel.
    const STRIP: Option<usize>;

    /// Adds `step`, and notes if that wraps.
    fn advance(&mut self, step: Self, overflowed: &mut bool);
}

impl Count for i8 {
    const STRIP: Option<usize> = None;

    #[inline(always)]
    fn advance(&mut self, step: Self, overflowed: &mut bool) {
        let wrapped;
        (*self, wrapped) = self.overflowing_add(step);
        *overflowed |= wrapped;
    }
}

impl Count for i32 {
    const STRIP: Option<usize> = Some(8);

    /// No mesh has faces enough to wrap it.
    #[inline(always)]
    fn advance(&mut self, step: Self, _: &mut bool) {
        *self = self.wrapping_add(step);
    }
}

/// Casts all rays through bands of `capacity` words, each of `N` counts.
fn count<C: Count, const N: usize>(
    faces: &[Face],
    window: &Window,
    capacity: usize,
    mut scratch: Scratch<'_>,
    tally: &mut Tally<'_>,
) -> Result<(), Error> {
    const { assert!(size_of::<[C; N]>() == size_of::<Steps>()) };
    let band = &mut Band { marks: scratch.take(capacity, 0)?, steps: scratch.take(capacity, [C::from(0); N])? };
    tally.words.fill(0);
    (tally.rule, tally.overlaps) = (Rule::Vote, false);
    if !tally.high_bits.is_empty() {
        (0..3).for_each(|axis| cast_rays(faces, window, axis, band, tally));
        tally.words.iter_mut().zip(&*tally.high_bits).for_each(|(low, high)| *low = !(*low & high));
    }
    tally.rule = Rule::NonZero;
    cast_rays(faces, window, 1, band, tally);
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
    /// Where the strip that is being counted starts.
    first_x: usize,
    overlaps: bool,
    overflowed: bool,
}

impl Tally<'_> {
    /// Whether the rays from the low side and from the high side say that a voxel is inside.
    #[inline]
    fn judge<C: Count>(&mut self, count: C, total: C) -> [bool; 2] {
        let zero = C::from(0);
        self.overlaps |= self.rule == Rule::NonZero && !(C::from(-1)..=C::from(1)).contains(&count);
        [count > zero || (count < zero && self.rule == Rule::NonZero), count > total]
    }

    /// Takes the findings for the word at `index`, or for the strip in the row that starts there.
    #[inline]
    fn add<C: Count>(&mut self, index: usize, inside: [u64; 2]) {
        let (index, shift, own) = match C::STRIP {
            Some(width) => (index + self.first_x / 64, self.first_x % 64, (1 << width) - 1),
            None => (index, 0, u64::MAX),
        };
        let Some(word) = self.words.get_mut(index) else { return };
        if self.rule == Rule::NonZero {
            *word |= (inside[0] & own) << shift;
        } else if let Some(high) = self.high_bits.get_mut(index) {
            for yes in inside {
                let no = (!yes & own) << shift;
                (*word, *high) = (*word ^ no | *word & *high, *high | *word & no);
            }
        }
    }
}

/// How the count changes just before each voxel of a word.
type Steps = [i8; 64];

/// The steps of some layers, and a bit for each that may not be zero. Sweeping a band leaves it clear.
struct Band<'a, C, const N: usize> {
    marks: &'a mut [u64],
    steps: &'a mut [[C; N]],
}

impl<C: Count, const N: usize> Band<'_, C, N> {
    /// Calls `visit(bit, step)` for the steps of one word, and clears them if asked.
    #[inline]
    fn read(&mut self, index: usize, clear: bool, mut visit: impl FnMut(usize, C)) {
        let (Some(marks), Some(steps)) = (self.marks.get_mut(index), self.steps.get_mut(index)) else { return };
        for bit in set_bits(*marks) {
            visit(bit, steps[bit % N]);
            if clear {
                (*marks, steps[bit % N]) = (0, C::from(0));
            }
        }
    }
}

#[inline(always)]
fn cast_rays<C: Count, const N: usize>(
    faces: &[Face],
    window: &Window,
    axis: usize,
    band: &mut Band<'_, C, N>,
    tally: &mut Tally<'_>,
) {
    let Some(width) = C::STRIP else { return cast_in_bands(faces, [window, window], axis, band, tally) };
    for first_x in (0..window.size[0] as usize).step_by(width) {
        let mut strip = *window;
        strip.min[0] += first_x as i32;
        strip.size[0] = (window.size[0] as usize - first_x).min(width) as u32;
        tally.first_x = first_x;
        cast_in_bands(faces, [&strip, window], axis, band, tally);
    }
}

/// Casts the rays through `window`, which is the whole `grid` or a strip of it.
fn cast_in_bands<C: Count, const N: usize>(
    faces: &[Face],
    [window, grid]: [&Window; 2],
    axis: usize,
    band: &mut Band<'_, C, N>,
    tally: &mut Tally<'_>,
) {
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
                mark_steps(face, &part, axis, &layout, band, &mut tally.overflowed);
            }
        }
        for layer in 0..part.size[across] as usize {
            if axis == 0 {
                for y in 0..window.size[1] as usize {
                    let words = [layout.row_words(), window.row_words()];
                    sweep_row([layout.row_start(y, layer), grid.row_start(y, start + layer)], words, band, tally);
                }
                continue;
            }
            let line = |grid: &Window, layer: usize| match axis {
                1 => Line { first: grid.row_start(0, layer), stride: grid.row_start(1, 0) },
                _ => Line { first: grid.row_start(layer, 0), stride: grid.row_start(0, 1) },
            };
            let length = if axis == 1 { window.size[1] } else { window.size[2] } as usize;
            for word in 0..window.row_words() {
                sweep_columns([line(&layout, layer), line(grid, start + layer)], word, length, band, tally);
            }
        }
    }
}

#[inline(never)]
fn mark_steps<C: Count, const N: usize>(
    face: &Face,
    part: &Window,
    axis: usize,
    layout: &Window,
    band: &mut Band<'_, C, N>,
    overflowed: &mut bool,
) {
    for_each_crossing(&face.corners, part, axis, &mut |[x, y, z], entering| {
        let index = layout.row_start(y, z) + x / 64;
        if let (Some(marks), Some(steps)) = (band.marks.get_mut(index), band.steps.get_mut(index)) {
            *marks |= 1 << (x % 64);
            steps[x % N].advance(C::from(if entering { 1 } else { -1 }), overflowed);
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
fn sweep_columns<C: Count, const N: usize>(
    [from, to]: [Line; 2],
    word: usize,
    length: usize,
    band: &mut Band<'_, C, N>,
    tally: &mut Tally<'_>,
) {
    let (mut counts, mut totals) = ([C::from(0); N], [C::from(0); N]);
    let mut inside = [0u64; 2];
    if tally.rule == Rule::Vote {
        for row in 0..length + 1 {
            let add = |bit: usize, step| totals[bit % N].advance(step, &mut tally.overflowed);
            band.read(from.first + row * from.stride + word, false, add);
        }
        inside[1] = totals.iter().rev().fold(0, |bits, &total| bits << 1 | u64::from(total < C::from(0)));
    }
    for row in 0..length + 1 {
        band.read(from.first + row * from.stride + word, true, |bit, step| {
            let bit = bit % N;
            counts[bit].advance(step, &mut tally.overflowed);
            for (bits, yes) in inside.iter_mut().zip(tally.judge(counts[bit], totals[bit])) {
                *bits = *bits & !(1 << bit) | u64::from(yes) << bit;
            }
        });
        if row < length {
            tally.add::<C>(to.first + row * to.stride + word, inside);
        }
    }
}

/// Follows one ray that runs along the bits of a row, from the band into the grid.
fn sweep_row<C: Count, const N: usize>(
    [from, to]: [usize; 2],
    [from_words, to_words]: [usize; 2],
    band: &mut Band<'_, C, N>,
    tally: &mut Tally<'_>,
) {
    let (mut count, mut total) = (C::from(0), C::from(0));
    for word in 0..from_words {
        band.read(from + word, false, |_, step| total.advance(step, &mut tally.overflowed));
    }
    for word in 0..from_words {
        let mut inside = tally.judge(count, total).map(|yes| u64::from(yes).wrapping_neg());
        band.read(from + word, true, |bit, step| {
            count.advance(step, &mut tally.overflowed);
            let onward = u64::MAX << (bit % 64);
            for (bits, yes) in inside.iter_mut().zip(tally.judge(count, total)) {
                *bits = if yes { *bits | onward } else { *bits & !onward };
            }
        });
        if word < to_words {
            tally.add::<C>(to + word, inside);
        }
    }
}
