//! Triangulating any cut leaf by a sweep from west to east.
//!
//! The pieces under the sweep line divide it into gaps. Behind each gap the finished triangles end in a convex chain,
//! which runs up and down from the gap's newest vertex. A new vertex joins that one, and fans along both chains for as
//! far as it can see. The same pass carries the cover across the pieces, and notices if any two cross: they must then
//! have been next to each other (Shamos and Hoey, "Geometric intersection problems", 1976).

use crate::base::FAST_PATHS;
use crate::tess::collections::ranked::{Full, Indexed, Keyed, List, NONE, sort};
use crate::tess::cut::cut_tree::Cuts;
use crate::tess::geometry::predicates::{Point, Square, orient};
use crate::tess::input::read::Segment;
use crate::tess::regions::cover::{Border, Cover};
use crate::tess::triangulate::builder::{Canvas, Site};
use crate::tess::triangulate::placed_cell::{EAST, SOUTH, Task};

#[derive(Clone, Copy)]
pub(crate) struct Vertex {
    pub site: Site,
    /// The next vertex down its chain, and up. The boundary walk keeps its walls in the first.
    pub links: [u32; 2],
    /// On the north wall: the cover east of it.
    pub top: Cover,
}

/// A piece, and the gap above it while it is under the sweep line.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    from: Point,
    to: Point,
    border: Border,
    /// The last vertex on the piece, where the chains beside it end.
    start: u32,
    /// The next edges under the sweep line.
    below: u32,
    above: u32,
    newest: u32,
    cover: Cover,
}

/// Two edges just beyond the south and north walls.
const FLOOR: u32 = 0;
const ROOF: u32 = 1;

pub(crate) struct Sweep<'a> {
    /// A point, with the edge that starts there or else `NONE`.
    pub events: List<'a, Keyed>,
    pub vertices: List<'a, Vertex>,
    pub edges: List<'a, Edge>,
}

/// The edges next below and next above a vertex.
type Span = (u32, u32);

impl Sweep<'_> {
    /// Gives `false`, and leaves the canvas as it was, if two pieces cross.
    #[inline(never)]
    pub fn triangulate(&mut self, canvas: &mut Canvas<'_, '_>, cuts: &Cuts<'_>, task: &Task) -> Result<bool, Full> {
        self.gather(cuts, task)?;
        self.vertices.truncate(0);
        let (low, high, before) = (task.square.low, task.square.high(), canvas.progress);
        let (mut next, mut near, mut top) = (0, FLOOR, task.cover);
        while let Some(Keyed { key, .. }) = self.events.at(next) {
            let at = Point::from_key(key);
            let vertex = self.add_vertex(canvas, task, at, NONE, top)?;

            let hint = match at.y {
                y if FAST_PATHS && y == low.y => FLOOR,
                y if FAST_PATHS && y == high.y => ROOF,
                _ => near,
            };
            let mut changed;
            (near, changed) = self.edge_below(hint, at)?;
            let (ceiling, highest) = self.close_gaps(canvas, near, changed, vertex, at)?;
            while let Some(event) = self.events.at(next).filter(|event| event.key == key) {
                if event.value as u32 != NONE {
                    self.insert((near, ceiling), event.value as u32)?;
                    changed = true;
                }
                next += 1;
            }
            if changed {
                // Borders leave the leaf through its walls, so there the cover is known only on the inner side.
                let from_above = (at.y == low.y || at.x == high.x) && vertex != 0;
                let last = self.open_gaps(canvas, (near, ceiling), vertex, from_above.then_some(highest))?;
                if self.crosses_next(near)? || (last != near && self.crosses_next(last)?) {
                    canvas.progress = before;
                    return self.hand_on(canvas, &task.square, false);
                }
                top = self.edge(self.edge(ROOF)?.below)?.cover;
                self.vertices.at_mut(vertex).ok_or(Full)?.top = top;
            }
        }
        self.hand_on(canvas, &task.square, true)
    }

    #[inline]
    fn edge(&self, index: u32) -> Result<&Edge, Full> {
        self.edges.get(index as usize).ok_or(Full)
    }

    #[inline]
    fn edge_mut(&mut self, index: u32) -> Result<&mut Edge, Full> {
        self.edges.at_mut(index).ok_or(Full)
    }

    /// Lists the edges, and sorts the events.
    fn gather(&mut self, cuts: &Cuts<'_>, task: &Task) -> Result<(), Full> {
        let [south_west, south_east, north_east, north_west] = task.square.corners();
        let (from, to) = (Point::new(south_west.x, south_west.y - 1), Point::new(south_east.x + 1, south_east.y - 1));
        let mut wall =
            Edge { from, to, border: 0, start: 0, below: FLOOR, above: ROOF, newest: NONE, cover: task.cover };
        self.edges.truncate(0);
        self.edges.add(wall)?;
        (wall.from.y, wall.to.y) = (north_west.y + 1, north_east.y + 1);
        self.edges.add(wall)?;

        self.events.truncate(0);
        self.list_walls(cuts, task, SOUTH)?;
        for piece in cuts.pieces_of(task.leaf()) {
            let Segment { from, to, border } = piece.forward();
            if from != to {
                let edge = self.edges.add(Edge { from, to, border, ..wall })?;
                self.event(from, edge)?;
            }
            self.event(to, NONE)?;
        }
        self.list_walls(cuts, task, EAST)?;
        sort(&mut self.events);
        Ok(())
    }

    /// Adds events for the south and west walls, or for the east and north ones: two corners, and the joints.
    pub fn list_walls(&mut self, cuts: &Cuts<'_>, task: &Task, first: usize) -> Result<(), Full> {
        let side = task.square.side;
        for wall in first..first + 2 {
            self.event(task.on_wall(wall, side * (wall & 1) as i32), NONE)?;
            let mut reached = task.next_joint(&cuts.tree, wall, 0);
            while reached < side {
                self.event(task.on_wall(wall, reached), NONE)?;
                reached = task.next_joint(&cuts.tree, wall, reached);
            }
        }
        Ok(())
    }

    /// Adds a vertex, which is that of a finished neighbour if it lies on the south or west wall.
    pub fn add_vertex(
        &mut self,
        canvas: &mut Canvas<'_, '_>,
        task: &Task,
        at: Point,
        link: u32,
        top: Cover,
    ) -> Result<u32, Full> {
        let low = task.square.low;
        let vertex = if at.x == low.x || at.y == low.y { canvas.front.take(at)? } else { NONE };
        self.vertices.add(Vertex { site: Site { at, vertex }, links: [link, NONE], top }).map_err(Full::from)
    }

    pub fn event(&mut self, at: Point, edge: u32) -> Result<(), Full> {
        self.events.add(Keyed { key: at.key(), value: edge.into() }).map(drop).map_err(Full::from)
    }

    /// Positive if `at` is above an edge, and zero if it is on it.
    #[inline]
    fn height(&self, index: u32, at: Point) -> Result<i64, Full> {
        let edge = self.edge(index)?;
        Ok(orient(edge.from, edge.to, at))
    }

    /// The highest edge that passes below `at`, looked for from `near`, and whether the next one touches `at`.
    #[inline]
    fn edge_below(&self, mut near: u32, at: Point) -> Result<(u32, bool), Full> {
        while self.height(near, at)? <= 0 {
            near = self.edge(near)?.below;
        }
        loop {
            let above = self.edge(near)?.above;
            match self.height(above, at)? {
                1.. => near = above,
                height => return Ok((near, height == 0)),
            }
        }
    }

    /// Fills the gaps that touch a new vertex, from that above `lowest` up, and drops the edges that end at it.
    ///
    /// Gives the edge next above the vertex, and the cover of the highest gap.
    #[inline]
    fn close_gaps(
        &mut self,
        canvas: &mut Canvas<'_, '_>,
        lowest: u32,
        mut touches: bool,
        vertex: u32,
        at: Point,
    ) -> Result<(u32, Cover), Full> {
        let mut index = lowest;
        loop {
            let gap = self.edge_mut(index)?;
            let Edge { to, start, below, above, newest, cover, .. } = *gap;
            gap.newest = vertex;
            let mut reached = [NONE; 2];
            if cover != Cover::EMPTY {
                reached = self.fan(canvas, cover, vertex, newest, [start, self.edge(above)?.start])?;
            }
            let links = &mut self.vertices.at_mut(vertex).ok_or(Full)?.links;
            links[1] = reached[1];
            if index == lowest {
                links[0] = reached[0];
            } else if to == at {
                self.link(below, above)?;
            }
            if !touches {
                return Ok((above, cover));
            }
            index = above;
            touches = self.height(self.edge(index)?.above, at)? == 0;
        }
    }

    #[inline]
    fn link(&mut self, below: u32, above: u32) -> Result<(), Full> {
        self.edge_mut(below)?.above = above;
        self.edge_mut(above)?.below = below;
        Ok(())
    }

    /// Fans from `apex` down and up a gap's chain, no further than `ends`, and gives the last vertex each way.
    #[inline]
    fn fan(
        &mut self,
        canvas: &mut Canvas<'_, '_>,
        cover: Cover,
        apex: u32,
        newest: u32,
        ends: [u32; 2],
    ) -> Result<[u32; 2], Full> {
        let mut reached = [newest; 2];
        for way in 0..2 {
            while reached[way] != ends[way]
                && let Some(near) = self.vertices.get(reached[way] as usize)
                && let Some(far) = self.vertices.get(near.links[way] as usize)
            {
                let (next, at) = (near.links[way], self.vertices.at(apex).ok_or(Full)?.site.at);
                let ([first, last], points) = match way {
                    0 => ([next, reached[way]], [far.site.at, at, near.site.at]),
                    _ => ([reached[way], next], [near.site.at, at, far.site.at]),
                };
                if orient(points[0], points[1], points[2]) <= 0 {
                    break;
                }
                self.emit(canvas, cover, [first, apex, last])?;
                reached[way] = next;
            }
        }
        Ok(reached)
    }

    /// Writes a counter-clockwise triangle, unless it lies in no region.
    pub fn emit(&mut self, canvas: &mut Canvas<'_, '_>, cover: Cover, mut corners: [u32; 3]) -> Result<(), Full> {
        let region = match canvas.covers.known_region(cover) {
            Some(region) => region,
            None => {
                let mut points = [Point::default(); 3];
                for (point, &corner) in points.iter_mut().zip(&corners) {
                    *point = self.vertices.at(corner).ok_or(Full)?.site.at;
                }
                canvas.region(cover, &points)
            }
        };
        if region != 0 {
            for corner in &mut corners {
                *corner = canvas.vertex(&mut self.vertices.at_mut(*corner).ok_or(Full)?.site);
            }
            canvas.triangle(corners, region);
        }
        Ok(())
    }

    /// Puts an edge, by its slope, among those that leave the same vertex.
    #[inline]
    fn insert(&mut self, (lowest, mut above): Span, new: u32) -> Result<(), Full> {
        let to = self.edge(new)?.to;
        loop {
            let below = self.edge(above)?.below;
            if below == lowest || self.height(below, to)? >= 0 {
                self.link(below, new)?;
                return self.link(new, above);
            }
            above = below;
        }
    }

    /// Starts the edges that leave a vertex, and gives the last of the span's gaps. Their covers follow from the lowest
    /// gap's, or else from `highest`.
    #[inline]
    fn open_gaps(
        &mut self,
        canvas: &mut Canvas<'_, '_>,
        (lowest, ceiling): Span,
        vertex: u32,
        highest: Option<Cover>,
    ) -> Result<u32, Full> {
        let last = self.edge(ceiling)?.below;
        let mut index = if highest.is_some() { last } else { self.edge(lowest)?.above };
        let mut cover = highest.unwrap_or(self.edge(lowest)?.cover);
        while index != lowest && index != ceiling {
            let edge = self.edge_mut(index)?;
            let across = canvas.covers.cross(cover, edge.border ^ u32::from(highest.is_some()))?;
            (edge.start, edge.newest) = (vertex, vertex);
            (edge.cover, index) = if highest.is_some() { (cover, edge.below) } else { (across, edge.above) };
            cover = across;
        }
        if highest.is_some() {
            self.edge_mut(lowest)?.cover = cover;
        }
        Ok(last)
    }

    /// Whether an edge and the one above it have changed places by the time that the first of them ends.
    fn crosses_next(&self, index: u32) -> Result<bool, Full> {
        let lower = self.edge(index)?;
        let upper = self.edge(lower.above)?;
        let (from, to, end) = if lower.to.key() < upper.to.key() {
            (upper.from, upper.to, lower.to)
        } else {
            (lower.to, lower.from, upper.to)
        };
        Ok(orient(from, to, end) > 0)
    }

    /// Leaves the north and east walls to the neighbours or, if the sweep was given up, puts back what it took.
    pub fn hand_on(&self, canvas: &mut Canvas<'_, '_>, square: &Square, finished: bool) -> Result<bool, Full> {
        let walls = if finished { square.high() } else { square.low };
        for &Vertex { site: Site { at, vertex }, top, .. } in self.vertices.iter() {
            if at.x == walls.x || at.y == walls.y {
                canvas.front.give(at, if vertex < canvas.progress.vertices { vertex } else { NONE })?;
                if finished && at.y == walls.y && at.is_on_grid() {
                    canvas.front.slot(at)?.cover = top;
                }
            }
        }
        Ok(finished)
    }
}
