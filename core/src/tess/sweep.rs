//! Triangulating a cut leaf, whatever lies in it, by a sweep from west to east.
//!
//! The pieces under the sweep line divide it into gaps. Behind each gap the finished triangles end in a convex chain,
//! which runs up and down from the gap's newest vertex. A new vertex joins that one, and fans along both chains for as
//! far as it can see. The same pass carries the cover across the pieces.

use super::borders::Segment;
use super::canvas::{Canvas, Site};
use super::cover::{Border, Cover};
use super::cuts::Cuts;
use super::geometry::{Point, Square, orient};
use super::list::{Append, Full, Indexed, Keyed, List, NONE, sort};
use super::tree::Wall;

#[derive(Clone, Copy)]
pub(super) struct Vertex {
    site: Site,
    /// The next vertex down its chain, and up.
    links: [u32; 2],
    /// The cover above everything, once this vertex was passed.
    top: Cover,
}

/// A piece under the sweep line, and the gap above it. The first of a leaf has only the gap.
#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    /// The last vertex on the piece: where the chains beside it end.
    start: u32,
    from: Point,
    to: Point,
    border: Border,
    newest: u32,
    cover: Cover,
}

pub(super) struct Sweep<'a> {
    /// A point, with the index of a piece that starts there or else `NONE`.
    pub events: List<'a, Keyed>,
    pub vertices: List<'a, Vertex>,
    /// From south to north.
    pub edges: List<'a, Edge>,
}

impl Sweep<'_> {
    /// `neighbours` are the nodes beyond each of `Wall::ALL`, and `cover` is that under the south-west corner.
    pub fn triangulate(
        &mut self,
        canvas: &mut Canvas<'_, '_>,
        cuts: &Cuts<'_>,
        (leaf, square): (u32, Square),
        neighbours: [u32; 4],
        cover: Cover,
    ) -> Result<(), Full> {
        self.gather(cuts, leaf, square, neighbours)?;
        self.vertices.truncate(0);
        self.edges.truncate(0);
        self.edges.push(Edge { newest: NONE, cover, ..Edge::default() })?;

        let mut next = 0;
        while let Some(Keyed { key, .. }) = self.events.at(next) {
            let at = Point::from_key(key);
            let shared = at.x == square.low.x || at.y == square.low.y;
            let site = Site { at, vertex: if shared { canvas.front.take(at) } else { NONE } };
            let vertex = self.vertices.add(Vertex { site, links: [NONE; 2], top: cover })?;
            let (below, mut end, above) = self.close_gaps(canvas, vertex, at);
            while let Some(event) = self.events.at(next).filter(|event| event.key == key) {
                if let Some(piece) = cuts.pieces.at(event.value as u32) {
                    self.insert(below, end, vertex, piece.segment.forward())?;
                    end += 1;
                }
                next += 1;
            }
            // Borders leave the leaf through its walls, so there the cover is known only on the inner side.
            let from_above = (at.y == square.low.y || at.x == square.high().x) && vertex != 0;
            self.open_gaps(canvas, below..end, vertex, from_above.then_some(above))?;
        }
        self.hand_on(canvas, square)
    }

    fn gather(&mut self, cuts: &Cuts<'_>, leaf: u32, square: Square, neighbours: [u32; 4]) -> Result<(), Full> {
        let event = |at: Point, piece: u32| Keyed { key: at.key(), value: piece.into() };
        self.events.truncate(0);
        for corner in square.corners() {
            self.events.push(event(corner, NONE))?;
        }
        for (index, piece) in cuts.pieces_of(leaf) {
            let Segment { from, to, .. } = piece.forward();
            self.events.push(event(from, if from == to { NONE } else { index }))?;
            self.events.push(event(to, NONE))?;
        }
        for (wall, neighbour) in Wall::ALL.into_iter().zip(neighbours) {
            for distance in cuts.tree.joints(square, wall, neighbour) {
                self.events.push(event(wall.point(square, distance), NONE))?;
            }
        }
        sort(&mut self.events);
        Ok(())
    }

    /// Fills the gaps that touch a new vertex, drops the edges that end at it and restarts those that pass through it.
    ///
    /// Gives the lowest of those gaps, the index after the restarted edges, and the cover of the highest gap.
    fn close_gaps(&mut self, canvas: &mut Canvas<'_, '_>, vertex: u32, at: Point) -> (u32, u32, Cover) {
        let pieces = self.edges.get(1..).unwrap_or_default();
        let below = pieces.partition_point(|edge| orient(edge.from, edge.to, at) > 0) as u32;
        let (mut index, mut kept, mut above) = (below, below + 1, Cover::EMPTY);
        while let Some(gap) = self.edges.at(index) {
            let ceiling = self.edges.at(index + 1);
            above = gap.cover;
            let down = self.fan(canvas, gap, vertex, gap.start, 0);
            let up = self.fan(canvas, gap, vertex, ceiling.map_or(0, |edge| edge.start), 1);
            if let Some(Vertex { links, .. }) = self.vertices.at_mut(vertex) {
                *links = [if index == below { down } else { links[0] }, up];
            }
            if index > below
                && gap.to != at
                && let Some(slot) = self.edges.at_mut(kept)
            {
                *slot = Edge { start: vertex, from: at, ..gap };
                kept += 1;
            }
            index += 1;
            if ceiling.is_none_or(|edge| orient(edge.from, edge.to, at) != 0) {
                break;
            }
        }
        if kept < index {
            let mut to = kept;
            while let (Some(edge), Some(slot)) = (self.edges.at(index), self.edges.at_mut(to)) {
                (*slot, index, to) = (edge, index + 1, to + 1);
            }
            self.edges.truncate(to as usize);
        }
        (below, kept, above)
    }

    /// Fans from a new vertex down (0) or up (1) a gap's chain, and gives the last vertex that it reached.
    #[inline]
    fn fan(&mut self, canvas: &mut Canvas<'_, '_>, gap: Edge, apex: u32, last: u32, way: usize) -> u32 {
        if gap.cover == Cover::EMPTY {
            return NONE;
        }
        let mut near = gap.newest;
        while near != last {
            let far = self.vertices.at(near).map_or(NONE, |near| near.links[way & 1]);
            let corners = if way == 0 { [far, apex, near] } else { [near, apex, far] };
            let Ok([a, b, c]) = self.vertices.get_disjoint_mut(corners.map(|corner| corner as usize)) else { break };
            if orient(a.site.at, b.site.at, c.site.at) <= 0 {
                break;
            }
            canvas.paint(gap.cover, [&mut a.site, &mut b.site, &mut c.site]);
            near = far;
        }
        near
    }

    /// Puts a piece, by its slope, among the edges after `below` and before `end`, which all start at `start`.
    fn insert(&mut self, below: u32, end: u32, start: u32, Segment { from, to, border }: Segment) -> Result<(), Full> {
        let mut new = Edge { start, from, to, border, newest: start, cover: Cover::EMPTY };
        let mut place = end;
        while place > below + 1 && self.edges.at(place - 1).is_some_and(|edge| orient(from, edge.to, to) < 0) {
            place -= 1;
        }
        for edge in self.edges.get_mut(place as usize..).unwrap_or_default() {
            core::mem::swap(edge, &mut new);
        }
        Ok(self.edges.push(new)?)
    }

    /// Gives the gaps round a new vertex their covers: from the lowest one's, or else from `highest`.
    fn open_gaps(
        &mut self,
        canvas: &mut Canvas<'_, '_>,
        gaps: core::ops::Range<u32>,
        vertex: u32,
        highest: Option<Cover>,
    ) -> Result<(), Full> {
        let Some([lowest, edges @ ..]) = self.edges.get_mut(gaps.start as usize..gaps.end as usize) else {
            return Err(Full);
        };
        let mut cover = highest.unwrap_or(lowest.cover);
        if highest.is_some() {
            for edge in edges.iter_mut().rev() {
                (edge.newest, edge.cover) = (vertex, cover);
                cover = canvas.covers.cross(cover, edge.border ^ 1)?;
            }
            lowest.cover = cover;
        } else {
            for edge in edges {
                cover = canvas.covers.cross(cover, edge.border)?;
                (edge.newest, edge.cover) = (vertex, cover);
            }
        }
        lowest.newest = vertex;
        self.vertices.at_mut(vertex).ok_or(Full)?.top = self.edges.last().ok_or(Full)?.cover;
        Ok(())
    }

    fn hand_on(&self, canvas: &mut Canvas<'_, '_>, square: Square) -> Result<(), Full> {
        let high = square.high();
        for &Vertex { site: Site { at, vertex }, top, .. } in self.vertices.iter() {
            if at.x == high.x || at.y == high.y {
                canvas.front.give(at, vertex)?;
            }
            if at.y == high.y && at.is_on_grid() {
                canvas.front.set_cover(at, top);
            }
        }
        Ok(())
    }
}
