//! Patrick Min's binvox format: a text header, then pairs of a value and a count, with y running fastest, then z.

use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;
use std::str::FromStr;

use gabion_core::voxel::{BitGrid, Window};

use crate::{Error, Result, text};

/// The most voxels along a side. A file is a cube, and even an empty one of this size takes half a gigabyte.
pub const MAX_SIDE: u32 = 4096;

/// The voxels of a binvox file, and where they are.
#[derive(Clone, Debug, PartialEq)]
pub struct Binvox {
    pub grid: BitGrid<Vec<u64>>,
    /// The low corner of the grid's first voxel.
    pub origin: [f64; 3],
    /// The side of a voxel.
    pub spacing: f64,
}

/// Writes `grid`, padded on its high sides to the cube that viewers expect. `origin` is its first voxel's low corner.
///
/// # Errors
/// If `out` fails, or a side is past [`MAX_SIDE`].
pub fn write(mut out: impl Write, grid: &BitGrid<&[u64]>, origin: [f64; 3], spacing: f64) -> io::Result<()> {
    let [width, height, depth] = grid.window().size;
    let side = width.max(height).max(depth);
    if side > MAX_SIDE {
        return Err(io::Error::other(format!("a side of {side} voxels is past the limit of {MAX_SIDE} for binvox")));
    }
    let ([x, y, z], scale) = (origin, spacing * f64::from(side));
    write!(out, "#binvox 1\ndim {side} {side} {side}\ntranslate {x} {y} {z}\nscale {scale}\ndata\n")?;

    let plane = u64::from(side).pow(2);
    let words = 0..grid.window().row_words();
    let planes = (0..u64::from(width)).zip(words.flat_map(|word| changes_in_planes(grid, word, side)));
    let changes = planes.flat_map(|(x, changes)| changes.into_iter().map(move |at| x * plane + u64::from(at)));
    write_runs(out, changes, u64::from(side) * plane)
}

/// Writes `total` voxels that start clear, and flip at each of `changes`.
fn write_runs(mut out: impl Write, changes: impl Iterator<Item = u64>, total: u64) -> io::Result<()> {
    let mut changes = changes.filter(|&at| at < total).chain([total]).peekable();
    let (mut value, mut start) = (0, 0);
    while let Some(end) = changes.next() {
        // A run that reaches the end of one column may go on in the next.
        if changes.next_if_eq(&end).is_none() {
            (start..end).step_by(255).try_for_each(|at| out.write_all(&[value, (end - at).min(255) as u8]))?;
            (value, start) = (value ^ 1, end);
        }
    }
    Ok(())
}

/// For each of the 64 planes of constant x in a word, the places in file order where the value changes.
fn changes_in_planes(grid: &BitGrid<&[u64]>, word: usize, side: u32) -> [Vec<u32>; 64] {
    let [_, height, depth] = grid.window().size;
    let mut changes = [const { Vec::new() }; 64];
    for z in 0..depth {
        let mut below = 0;
        for y in 0..=height {
            let here = grid.row(y, z).get(word).copied().unwrap_or(0);
            let mut changed = here ^ below;
            while changed != 0 {
                changes[changed.trailing_zeros() as usize].push(z * side + y);
                changed &= changed - 1;
            }
            below = here;
        }
    }
    changes
}

/// Reads the binvox file at `path`.
///
/// # Errors
/// As for [`parse`], or if the file cannot be read.
pub fn read(path: &Path) -> Result<Binvox> {
    text::read_with(path, parse)
}

/// Reads a binvox file from memory.
///
/// # Errors
/// If the header is damaged, a side is past [`MAX_SIDE`], or the runs do not fill the grid exactly.
pub fn parse(bytes: &[u8]) -> Result<Binvox> {
    let runs = Runs::parse(bytes)?;
    let mut grid = empty_grid(Window::of_size(runs.size))?;
    runs.fill(&mut grid.view_mut());
    Ok(Binvox { grid, origin: runs.origin, spacing: runs.spacing })
}

/// How many runs lie between two that can be sought.
const SEEK_STRIDE: usize = 256;

/// A binvox file that stays packed, and gives a window of its voxels at a time.
#[derive(Debug)]
pub struct Runs<'a> {
    /// Voxels along x, y and z.
    pub size: [u32; 3],
    /// The low corner of the first voxel.
    pub origin: [f64; 3],
    /// The side of a voxel.
    pub spacing: f64,
    pairs: &'a [[u8; 2]],
    /// How many voxels come before each stride of runs.
    starts: Vec<u64>,
}

impl<'a> Runs<'a> {
    /// # Errors
    /// As for [`parse`].
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let (Header { size, origin, scale }, body) = parse_header(bytes)?;
        let [width, height, depth] = size.map(u64::from);
        let (pairs, mut starts, mut held) = (body.as_chunks().0, Vec::new(), 0);
        for stride in pairs.chunks(SEEK_STRIDE) {
            starts.push(held);
            held += stride.iter().map(|&[_, count]| u64::from(count)).sum::<u64>();
        }
        let needed = width * height * depth;
        if held != needed {
            return Err(Error::new(format!("the file is cut off or damaged: it holds {held} voxels, not {needed}")));
        }
        Ok(Self { size, origin, spacing: scale / width.max(height).max(depth) as f64, pairs, starts })
    }

    /// Overwrites `grid`, whose window must lie in the file's, and says whether any of its voxels is set.
    pub fn fill(&self, grid: &mut BitGrid<&mut [u64]>) -> bool {
        let (window, [_, height, depth]) = (grid.window(), self.size.map(u64::from));
        let [x0, y0, z0] = window.min.map(|at| u64::from(at.unsigned_abs()));
        let mut is_any_set = false;
        grid.words_mut().fill(0);
        for x in 0..window.size[0] {
            let first = ((x0 + u64::from(x)) * depth + z0) * height;
            for run in self.set_runs(first..first + u64::from(window.size[2]) * height) {
                for z in run.start / height..run.end.div_ceil(height) {
                    let floor = z * height + y0;
                    for at in run.start.max(floor)..run.end.min(floor + u64::from(window.size[1])) {
                        grid.set([x, (at - floor) as u32, z as u32], true);
                        is_any_set = true;
                    }
                }
            }
        }
        is_any_set
    }

    /// The runs of set voxels among `voxels` of the file, counted from the first of those.
    fn set_runs(&self, voxels: Range<u64>) -> impl Iterator<Item = Range<u64>> {
        let stride = self.starts.partition_point(|&start| start <= voxels.start).saturating_sub(1);
        let mut end = self.starts.get(stride).copied().unwrap_or(0);
        let runs = self.pairs.iter().skip(stride * SEEK_STRIDE).map_while(move |&[value, count]| {
            let start = end;
            end += u64::from(count);
            (start < voxels.end).then_some((value, start.max(voxels.start)..end.min(voxels.end)))
        });
        let set = runs.filter(|(value, run)| *value != 0 && !run.is_empty());
        set.map(move |(_, run)| run.start - voxels.start..run.end - voxels.start)
    }
}

fn empty_grid(window: Window) -> Result<BitGrid<Vec<u64>>> {
    let count = window.word_count().map_err(|_| Error::new("the grid is past the limit of 2 GiB"))?;
    let mut words = Vec::new();
    words.try_reserve_exact(count).map_err(|_| Error::new("there is not enough memory for the grid"))?;
    words.resize(count, 0);
    BitGrid::new(window, words).map_err(Error::new)
}

struct Header {
    size: [u32; 3],
    origin: [f64; 3],
    scale: f64,
}

/// The header, and the bytes after it.
fn parse_header(bytes: &[u8]) -> Result<(Header, &[u8])> {
    if !bytes.starts_with(b"#binvox") {
        return Err(Error::new("this is not a binvox file: it does not start with \"#binvox\""));
    }
    let (mut size, mut origin, mut scale) = (None, [0.0; 3], 1.0);
    let mut length = 0;
    for (number, line) in (1..).zip(bytes.split_inclusive(|&byte| byte == b'\n')) {
        length += line.len();
        let line = String::from_utf8_lossy(line);
        let mut words = line.split_whitespace();
        let expected = |what: &str| Error::at_line(number, format!("expected {what}"));
        match words.next() {
            Some("dim") => {
                let sides = numbers(words, |side| (1..=MAX_SIDE).contains(side));
                let [x, z, y] = sides.ok_or_else(|| expected(&format!("three sides from 1 to {MAX_SIDE}")))?;
                size = Some([x, y, z]);
            }
            Some("translate") => {
                origin = numbers(words, |at: &f64| at.is_finite()).ok_or_else(|| expected("three finite numbers"))?
            }
            Some("scale") => {
                [scale] = numbers(words, |&scale: &f64| scale.is_normal() && scale > 0.0)
                    .ok_or_else(|| expected("a scale above zero"))?
            }
            Some("data") => {
                let size = size.ok_or_else(|| expected("\"dim\" before \"data\""))?;
                return Ok((Header { size, origin, scale }, &bytes[length..]));
            }
            _ => {}
        }
    }
    Err(Error::new("the file is cut off inside its header"))
}

fn numbers<'a, T: FromStr, const N: usize>(
    words: impl Iterator<Item = &'a str>,
    valid: impl Fn(&T) -> bool,
) -> Option<[T; N]> {
    words.map(|word| word.parse().ok().filter(&valid)).collect::<Option<Vec<T>>>()?.try_into().ok()
}
