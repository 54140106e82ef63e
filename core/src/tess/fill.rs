//! Visiting the leaves in the order of their codes.
//!
//! Each leaf takes its cover from the one south of it, so the regions flood northward in this one pass.

use super::borders::Borders;
use super::canvas::{Canvas, Progress};
use super::code::{Cell, MAX_LEVEL};
use super::cover::Cover;
use super::cuts::Cuts;
use super::geometry::{Point, STEP_BITS, Square};
use super::list::{Full, Keyed, List, NONE};
use super::snap::Snapper;
use super::sweep::{Sweep, Task};
use super::tree::{ROOT, Tree, UNSPLIT};
use super::uncut::fill_uncut;
use super::walk;

/// A node on the way down, with its neighbours of the same size cached in the order of `Wall::ALL`.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    node: u32,
    neighbours: [u32; 4],
    low: Point,
    code: u32,
    next_quadrant: u32,
}

impl Visit {
    #[inline]
    fn neighbours_of(&self, tree: &Tree<'_>, quadrant: usize) -> [u32; 4] {
        let [south, west, east, north] = self.neighbours;
        let (is_east, is_north) = (quadrant & 1 != 0, quadrant & 2 != 0);
        let or_self = |inner: bool, outer: u32| if inner { self.node } else { outer };
        [
            tree.split_child(or_self(is_north, south), quadrant ^ 2),
            tree.split_child(or_self(is_east, west), quadrant ^ 1),
            tree.split_child(or_self(!is_east, east), quadrant ^ 1),
            tree.split_child(or_self(!is_north, north), quadrant ^ 2),
        ]
    }
}

pub(super) struct Filler<'a> {
    pub path: List<'a, Visit>,
    pub sweep: Sweep<'a>,
    pub snapper: Snapper<'a>,
}

impl Filler<'_> {
    /// Triangulates every leaf afresh, or those up to the first conflict.
    #[inline(never)]
    pub fn fill(
        &mut self,
        canvas: &mut Canvas<'_, '_>,
        cuts: &mut Cuts<'_>,
        borders: &Borders<'_>,
    ) -> Result<(), Full> {
        canvas.progress = Progress::default();
        canvas.front.clear(cuts.frame.diagonals())?;
        self.path.truncate(0);
        let mut south = South { arrivals: &borders.arrivals, cover: borders.start };
        let mut parent =
            Visit { node: ROOT, neighbours: [UNSPLIT; 4], low: Point::default(), code: 0, next_quadrant: 0 };
        let high = cuts.frame.high();
        while canvas.conflict().is_none() {
            let quadrant = parent.next_quadrant;
            if quadrant == 4 {
                let Some(above) = self.path.pop() else { break };
                parent = above;
                continue;
            }
            parent.next_quadrant += 1;
            let level = (self.path.len() as u32 + 1) & 15;
            let side = 1 << (cuts.frame.depth + STEP_BITS - level);
            let low =
                Point::new(parent.low.x + side * (quadrant as i32 & 1), parent.low.y + side * (quadrant as i32 >> 1));
            let code = parent.code | quadrant << (2 * (MAX_LEVEL - level));
            let neighbours = parent.neighbours_of(&cuts.tree, quadrant as usize);
            let child = cuts.tree.child(parent.node, quadrant as usize);
            if child > 0 {
                self.path.push(parent)?;
                parent = Visit { node: child as u32, neighbours, low, code, next_quadrant: 0 };
            } else if low.x < high.x && low.y < high.y {
                canvas.cell = Cell { code, level };
                let cover = if low.y == 0 { south.cover_at(canvas, low.x)? } else { canvas.front.slot(low)?.cover };
                self.fill_leaf(
                    canvas,
                    cuts,
                    &Task { leaf: !child as u32, square: Square { low, side }, neighbours, cover },
                )?;
            }
        }
        Ok(())
    }

    #[inline]
    fn fill_leaf(&mut self, canvas: &mut Canvas<'_, '_>, cuts: &mut Cuts<'_>, task: &Task) -> Result<(), Full> {
        if cuts.first_piece(task.leaf) == NONE {
            return fill_uncut(canvas, cuts, task);
        }
        if let Some(chord) = walk::chord(cuts, task) {
            return self.sweep.walk(canvas, cuts, task, chord);
        }
        if !self.sweep.triangulate(canvas, cuts, task)? {
            self.snapper.round(cuts, task.leaf, task.square, &mut self.sweep.events)?;
            let finished = self.sweep.triangulate(canvas, cuts, task)?;
            debug_assert!(finished, "snap rounding leaves no crossing");
        }
        Ok(())
    }
}

/// The borders that are still to come in through the south edge of the grid, and the cover west of them.
struct South<'a> {
    arrivals: &'a [Keyed],
    cover: Cover,
}

impl South<'_> {
    fn cover_at(&mut self, canvas: &mut Canvas<'_, '_>, x: i32) -> Result<Cover, Full> {
        while let [arrival, later @ ..] = self.arrivals
            && arrival.key <= x as u64
        {
            self.cover = canvas.covers.cross(self.cover, arrival.value as u32)?;
            self.arrivals = later;
        }
        Ok(self.cover)
    }
}
