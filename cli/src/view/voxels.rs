//! Reduces a grid to the faces that lie between a set voxel and a clear one, merged into rectangles.

use std::array::from_fn;

use gabion_core::voxel::{BitGrid, Window};
use serde_json::{Value, json};

use super::frame::Frame;
use super::{Colour, encode};

/// What a laptop's browser still turns smoothly. A grid with more is drawn coarser.
const MAX_FACES: usize = 1_000_000;

/// One side of a box of voxels.
struct Face {
    low: [u32; 3],
    high: [u32; 3],
    /// Twice the axis, plus one on the high side.
    side: usize,
}

pub(super) struct Voxels {
    origin: [f64; 3],
    pub(super) spacing: f64,
    colour: Colour,
    faces: Vec<Face>,
}

impl Voxels {
    pub(super) fn new(grid: &BitGrid<&[u64]>, origin: [f64; 3], spacing: f64, colour: Colour) -> Self {
        let fits = grid.window().size.iter().all(|&side| side <= u16::MAX.into());
        let mut faces = Vec::new();
        if fits && (0..6).all(|side| add_faces(grid, side, &mut faces)) {
            Self { origin, spacing, colour, faces }
        } else {
            Self::new(&halved(grid).view(), origin, 2.0 * spacing, colour)
        }
    }

    /// Leaves out the outermost voxels of a grid of this size, which must not have been drawn coarser.
    pub(super) fn without_rim(mut self, size: [u32; 3]) -> Self {
        self.faces.retain_mut(|Face { low, high, .. }| {
            (*low, *high) = (low.map(|at| at.max(1)), from_fn(|axis| high[axis].min(size[axis] - 1)));
            (0..3).all(|axis| low[axis] < high[axis])
        });
        self
    }

    pub(super) fn corners(&self) -> impl Iterator<Item = [f64; 3]> {
        let corners = self.faces.iter().flat_map(|face| [face.low, face.high]);
        corners.map(|corner| from_fn(|axis| self.origin[axis] + self.spacing * f64::from(corner[axis])))
    }

    pub(super) fn to_json(&self, frame: &Frame) -> Value {
        let numbers =
            self.faces.iter().flat_map(|face| face.low.into_iter().chain(face.high).chain([face.side as u32]));
        json!({
            "origin": frame.point(self.origin),
            "spacing": frame.length(self.spacing),
            "colour": self.colour,
            "faces": encode(numbers.flat_map(|number| (number as u16).to_le_bytes())),
        })
    }
}

/// Adds the faces on one side, and says whether they stayed within [`MAX_FACES`].
///
/// A run of faces along x joins the same run of the row before.
fn add_faces(grid: &BitGrid<&[u64]>, side: usize, faces: &mut Vec<Face>) -> bool {
    let size = grid.window().size;
    let (outer, inner) = if side / 2 == 1 { (1, 2) } else { (2, 1) };
    let mut last_starting_at = vec![usize::MAX; size[0] as usize];
    let mut low = [0; 3];
    for (plane, row) in (0..size[outer]).flat_map(|plane| (0..size[inner]).map(move |row| (plane, row))) {
        (low[outer], low[inner]) = (plane, row);
        for (start, end) in exposed_runs(grid, low[1], low[2], side) {
            let face = Face { low: [start, low[1], low[2]], high: [end, low[1] + 1, low[2] + 1], side };
            let last = &mut last_starting_at[start as usize];
            match faces.get_mut(*last) {
                Some(last) if (last.high[0], last.low[outer], last.high[inner]) == (end, plane, row) => {
                    last.high = face.high
                }
                _ => {
                    *last = faces.len();
                    faces.push(face);
                }
            }
        }
        if faces.len() > MAX_FACES {
            return false;
        }
    }
    true
}

/// The ranges of x in one row whose voxels are set and have no neighbour on `side`.
fn exposed_runs(grid: &BitGrid<&[u64]>, y: u32, z: u32, side: usize) -> impl Iterator<Item = (u32, u32)> {
    let words = (0..grid.window().row_words()).filter(move |&i| word(grid, i, y, z) != 0);
    words.flat_map(move |i| {
        let here = word(grid, i, y, z);
        let neighbours = match side {
            0 => here << 1 | word(grid, i.wrapping_sub(1), y, z) >> 63,
            1 => here >> 1 | word(grid, i + 1, y, z) << 63,
            2 => word(grid, i, y.wrapping_sub(1), z),
            3 => word(grid, i, y + 1, z),
            4 => word(grid, i, y, z.wrapping_sub(1)),
            _ => word(grid, i, y, z + 1),
        };
        runs(here & !neighbours, 64 * i as u32)
    })
}

/// The runs of set bits, with the first bit at `base`.
fn runs(mut bits: u64, base: u32) -> impl Iterator<Item = (u32, u32)> {
    std::iter::from_fn(move || {
        let start = (bits != 0).then(|| bits.trailing_zeros())?;
        let end = start + (bits >> start).trailing_ones();
        bits &= u64::MAX.unbounded_shl(end);
        Some((base + start, base + end))
    })
}

/// Word `i` of a row, clear wherever it is outside the grid.
fn word(grid: &BitGrid<&[u64]>, i: usize, y: u32, z: u32) -> u64 {
    let inside = |word| word & !u64::MAX.unbounded_shl(grid.window().size[0] - 64 * i as u32);
    grid.row(y, z).get(i).map_or(0, inside)
}

/// A grid of half the size, whose voxels are set where any of their eight were.
fn halved(grid: &BitGrid<&[u64]>) -> BitGrid<Vec<u64>> {
    let size = grid.window().size;
    let window = Window::of_size(size.map(|side| side.div_ceil(2)));
    let coarse = window.word_count().and_then(|words| BitGrid::new(window, vec![0; words]));
    let mut coarse = coarse.expect("half of a valid window is valid");
    for (y, z) in (0..window.size[2]).flat_map(|z| (0..window.size[1]).map(move |y| (y, z))) {
        for i in 0..grid.window().row_words() {
            let any = (0..4).fold(0, |any, row| any | word(grid, i, 2 * y + row % 2, 2 * z + row / 2));
            for (start, end) in runs(any, 64 * i as u32) {
                (start / 2..end.div_ceil(2)).for_each(|x| coarse.set([x, y, z], true));
            }
        }
    }
    coarse
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn cells(low: [u32; 3], high: [u32; 3]) -> impl Iterator<Item = [u32; 3]> {
        let rows = (low[2]..high[2]).flat_map(move |z| (low[1]..high[1]).map(move |y| (y, z)));
        rows.flat_map(move |(y, z)| (low[0]..high[0]).map(move |x| [x, y, z]))
    }

    /// The spare bits of each row are set, as a grid's may be.
    fn grid(size: [u32; 3], is_set: impl Fn([u32; 3]) -> bool) -> BitGrid<Vec<u64>> {
        let window = Window::of_size(size);
        let mut grid = BitGrid::new(window, vec![u64::MAX; window.word_count().unwrap()]).unwrap();
        cells([0; 3], size).for_each(|cell| grid.set(cell, is_set(cell)));
        grid
    }

    #[test]
    fn merged_faces_are_exactly_the_exposed_ones() {
        let size = [131, 9, 7];
        let grid = grid(size, |[x, y, z]| (x / 5 * 7 + y / 2 * 3 + z / 3 + x * y * z / 97) % 4 != 0);
        let exposed = |&(cell, side): &([u32; 3], usize)| {
            let mut neighbour = cell;
            neighbour[side / 2] = cell[side / 2].wrapping_add_signed([-1, 1][side % 2]);
            grid.get(cell) && !grid.get(neighbour)
        };
        let expected: BTreeSet<_> =
            cells([0; 3], size).flat_map(|cell| (0..6).map(move |side| (cell, side))).filter(exposed).collect();

        let faces = Voxels::new(&grid.view(), [0.0; 3], 1.0, [0; 3]).faces;
        let mut found: Vec<_> =
            faces.iter().flat_map(|face| cells(face.low, face.high).map(|cell| (cell, face.side))).collect();
        found.sort();
        assert_eq!(found, Vec::from_iter(expected));
        assert!(faces.len() < found.len() / 2);
    }

    #[test]
    fn rim_hides_faces_and_has_none_of_its_own() {
        let floor = Voxels::new(&grid([6; 3], |[_, y, _]| y < 3).view(), [0.0; 3], 1.0, [0; 3]).without_rim([6; 3]);
        let faces = Vec::from_iter(floor.faces.iter().map(|face| (face.low, face.high, face.side)));
        assert_eq!(faces, [([1, 2, 1], [5, 3, 5], 3)]);
    }

    #[test]
    fn grid_with_too_many_faces_is_drawn_coarser_in_the_same_place() {
        let chequered = grid([128, 64, 64], |[x, y, z]| (x + y + z) % 2 == 0);
        let voxels = Voxels::new(&chequered.view(), [1.0; 3], 0.5, [0; 3]);
        assert_eq!(voxels.spacing, 1.0);
        assert!(voxels.corners().any(|corner| corner == [65.0, 33.0, 33.0]));
    }
}
