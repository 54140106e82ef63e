//! Visiting the leaves in the order of their codes, and filling those that no border cuts.
//!
//! Each leaf takes its cover from the one south of it, so the regions flood northward in this one pass.

use super::canvas::{Canvas, Site};
use super::code::{Cell, MAX_LEVEL};
use super::cover::Cover;
use super::cuts::Cuts;
use super::geometry::{Point, STEP_BITS, Square};
use super::list::{Full, Keyed, List, NONE};
use super::sweep::Sweep;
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
    /// The borders that are still to enter through the south edge of the grid, and the cover west of them.
    pub entries: &'a [Keyed],
    pub south: Cover,
}

impl Filler<'_> {
    /// Triangulates every leaf, or those up to the first conflict.
    pub fn fill(&mut self, canvas: &mut Canvas<'_, '_>, cuts: &Cuts<'_>) -> Result<(), Full> {
        let mut parent =
            Visit { node: ROOT, neighbours: [UNSPLIT; 4], low: Point::default(), code: 0, next_quadrant: 0 };
        let high = cuts.frame.high();
        while canvas.conflict.is_none() {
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
                let (leaf, square) = (!child as u32, Square { low, side });
                let cover = if low.y == 0 { self.cover_from_south(canvas, low.x)? } else { canvas.front.cover(low) };
                if cuts.pieces_of(leaf).next().is_some() {
                    self.sweep.triangulate(canvas, cuts, (leaf, square), neighbours, cover)?;
                } else {
                    fill_uncut(canvas, &cuts.tree, square, neighbours, cover);
                }
            }
        }
        Ok(())
    }

    fn cover_from_south(&mut self, canvas: &mut Canvas<'_, '_>, x: i32) -> Result<Cover, Full> {
        while let [entry, later @ ..] = self.entries
            && entry.key <= x as u64
        {
            self.south = canvas.covers.cross(self.south, entry.value as u32)?;
            self.entries = later;
        }
        Ok(self.south)
    }
}

/// Two triangles or, where smaller neighbours meet on a wall, a fan from the centre.
#[inline]
fn fill_uncut(canvas: &mut Canvas<'_, '_>, tree: &Tree<'_>, square: Square, neighbours: [u32; 4], cover: Cover) {
    let [south_west, south_east, north_east, north_west] = square.corners();
    let region = cover.plain_region().unwrap_or_else(|| canvas.judge(cover, [south_west, south_east, north_east]));
    canvas.front.set_cover(north_west, cover);
    if region == 0 {
        canvas.front.set_grid_vertex(north_east, NONE);
        for (wall, neighbour) in [(Wall::East, neighbours[2]), (Wall::North, neighbours[3])] {
            for at in tree.joints(square, wall, neighbour).map(|distance| wall.point(square, distance)) {
                canvas.front.set_grid_vertex(at, NONE);
                canvas.front.set_cover(at, cover);
            }
        }
        return;
    }

    let [sw, se, nw] = [south_west, south_east, north_west].map(|at| shared_vertex(canvas, at));
    let ne = canvas.vertex(&mut Site::unused(north_east));
    canvas.front.set_grid_vertex(north_east, ne);
    if neighbours == [UNSPLIT; 4] {
        // Diagonals point at the centre of the parent, which makes a pattern of diamonds.
        let rising = (square.low.x ^ square.low.y) & square.side == 0;
        canvas.triangle([sw, se, if rising { ne } else { nw }], region);
        canvas.triangle([ne, nw, if rising { sw } else { se }], region);
        return;
    }

    let half = square.side >> 1;
    let centre = canvas.vertex(&mut Site::unused(Point::new(square.low.x + half, square.low.y + half)));
    for ((wall, neighbour), [first, last]) in
        Wall::ALL.into_iter().zip(neighbours).zip([[sw, se], [sw, nw], [se, ne], [nw, ne]])
    {
        let counter_clockwise = matches!(wall, Wall::South | Wall::East);
        let spoke = |from, to| if counter_clockwise { [from, to, centre] } else { [to, from, centre] };
        let mut from = first;
        for at in tree.joints(square, wall, neighbour).map(|distance| wall.point(square, distance)) {
            if matches!(wall, Wall::East | Wall::North) {
                canvas.front.set_grid_vertex(at, NONE);
                canvas.front.set_cover(at, cover);
            }
            let to = shared_vertex(canvas, at);
            canvas.triangle(spoke(from, to), region);
            from = to;
        }
        canvas.triangle(spoke(from, last), region);
    }
}

/// The vertex at a grid point of the front, made now if no triangle has used it.
#[inline]
fn shared_vertex(canvas: &mut Canvas<'_, '_>, at: Point) -> u32 {
    let vertex = canvas.vertex(&mut Site { at, vertex: canvas.front.grid_vertex(at) });
    canvas.front.set_grid_vertex(at, vertex);
    vertex
}
