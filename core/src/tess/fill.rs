//! Visiting the leaves in the order of their codes, and filling those that no border cuts.
//!
//! Each leaf takes its cover from the one south of it, so the regions flood northward in this one pass.

use super::borders::Borders;
use super::canvas::{Canvas, Progress, Site};
use super::code::{Cell, MAX_LEVEL};
use super::cover::Cover;
use super::cuts::Cuts;
use super::geometry::{Point, STEP_BITS, Square};
use super::list::{Full, Keyed, List, NONE};
use super::snap::Snapper;
use super::sweep::{Sweep, Task};
use super::tree::{ROOT, Tree, UNSPLIT, Wall};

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
            return fill_uncut(canvas, &cuts.tree, task);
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

/// Two triangles or, where smaller neighbours meet on a wall, a fan from the centre.
#[cfg_attr(target_os = "none", inline(never))]
fn fill_uncut(canvas: &mut Canvas<'_, '_>, tree: &Tree<'_>, task: &Task) -> Result<(), Full> {
    let Task { square, neighbours, cover, .. } = *task;
    let corners @ [south_west, south_east, north_east, north_west] = square.corners();
    let region = canvas.region(cover, &[south_west, south_east, north_east]);
    canvas.front.slot(north_west)?.cover = cover;
    let mut vertices = [NONE; 4];
    for (corner, (vertex, &at)) in vertices.iter_mut().zip(&corners).enumerate() {
        if region != 0 || corner == 2 {
            *vertex = grid_vertex(canvas, at, corner == 2, region)?;
        }
    }
    let [sw, se, ne, nw] = vertices;
    if neighbours == [UNSPLIT; 4] {
        if region != 0 {
            // Diagonals point at the centre of the parent, which makes a pattern of diamonds.
            let rising = (square.low.x ^ square.low.y) & square.side == 0;
            canvas.triangle([sw, se, if rising { ne } else { nw }], region);
            canvas.triangle([ne, nw, if rising { sw } else { se }], region);
        }
        return Ok(());
    }

    let at = Point::new(square.low.x + (square.side >> 1), square.low.y + (square.side >> 1));
    let centre = if region == 0 { NONE } else { canvas.vertex(&mut Site { at, vertex: NONE }) };
    let ends = [[sw, se], [sw, nw], [se, ne], [nw, ne]];
    for index in if region == 0 { 2..4 } else { 0..4 } {
        let (mut joints, [mut from, last]) = (Wall::ALL[index].joints(square, neighbours[index]), ends[index]);
        loop {
            let (joint, mut to) = (joints.next(tree), last);
            if let Some(at) = joint {
                to = grid_vertex(canvas, at, index >= 2, region)?;
                canvas.front.slot(at)?.cover = cover;
            }
            if region != 0 {
                canvas.triangle(if index & 1 == 0 { [from, to, centre] } else { [to, from, centre] }, region);
            }
            if joint.is_none() {
                break;
            }
            from = to;
        }
    }
    Ok(())
}

/// The vertex at a grid point that is on the front, or that joins it now. Empty space makes none.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
fn grid_vertex(canvas: &mut Canvas<'_, '_>, at: Point, joins: bool, region: u32) -> Result<u32, Full> {
    let mut vertex = if joins { NONE } else { canvas.front.slot(at)?.vertex };
    if region != 0 {
        vertex = canvas.vertex(&mut Site { at, vertex });
    }
    canvas.front.slot(at)?.vertex = vertex;
    Ok(vertex)
}
