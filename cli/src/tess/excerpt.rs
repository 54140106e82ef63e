//! The part of the lines that some tiles depend on.
//!
//! The core reads every point that it is given. So a row of tiles takes an excerpt of the map, and each tile one of that.

use gabion_core::Scalar;
use gabion_core::tess::Line;
use gabion_formats::tess::{Grid, Tile};

use super::tiles::{Reaches, surroundings};

#[derive(Default)]
pub struct Excerpt<S> {
    pub points: Vec<[S; 2]>,
    pub lines: Vec<Line>,
    /// The index that each line has in the whole map.
    pub indices: Vec<usize>,
}

impl<S: Scalar> Excerpt<S> {
    pub fn whole((points, lines): (Vec<[S; 2]>, Vec<Line>)) -> Self {
        Self { indices: Vec::from_iter(0..lines.len()), points, lines }
    }

    /// Adds a line with these points, whichever it had.
    pub fn push(&mut self, line: Line, index: usize, points: impl IntoIterator<Item = [S; 2]>) {
        let first = self.points.len() as u32;
        self.points.extend(points);
        self.lines.push(Line { first, count: self.points.len() as u32 - first, ..line });
        self.indices.push(index);
    }

    /// The lines that come near `tile` along one axis. Where they run far from it, they go straight.
    pub fn near(&self, reaches: &Reaches, grid: &Grid, tile: Tile, axis: usize) -> Self {
        let around = surroundings(grid, tile);
        let [from, to] = around.map(|corner| grid.point::<S>(corner)[axis]);
        let mut excerpt = Self::default();
        for (&line, &index) in self.lines.iter().zip(&self.indices) {
            if !reaches.meets(index, around, axis) {
                continue;
            }
            let points = &self.points[line.first as usize..][..line.count as usize];
            // The core tells by all its points whether a line between two regions stands twice.
            if line.inside == 0 && line.left != line.right {
                excerpt.push(line, index, points.iter().copied());
                continue;
            }
            let side = |point: &[S; 2]| i32::from(point[axis] > to) - i32::from(point[axis] < from);
            let runs = points.chunk_by(|one, next| side(one) != 0 && side(one) == side(next));
            let ends = runs.flat_map(|run| run.first().into_iter().chain(run[1..].last()));
            excerpt.push(line, index, ends.copied());
        }
        excerpt
    }
}
