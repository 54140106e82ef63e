//! Cutting segments into pieces, each within one leaf.
//!
//! A piece ends where the exact segment meets a wall, rounded along that wall, so errors do not add up and the leaves
//! on both sides share the point. A segment is first bent through every corner within one step of it: otherwise
//! rounding would open a sliver wherever one polygon has a vertex in the middle of its neighbour's edge.

use crate::tess::collections::ranked::{Full, Indexed, Keyed, List, NONE, sort};
use crate::tess::cut::kd_forest::{Search, Spots};
use crate::tess::cut::sharp_corners::Tip;
use crate::tess::geometry::predicates::{Point, Square, along, one_step_off, orient};
use crate::tess::input::domain::Frame;
use crate::tess::input::read::Segment;
use crate::tess::quadtree::tree::Tree;

/// A part of a border within a leaf, in the border's direction. One without length only pins a vertex to a wall.
#[derive(Clone, Copy)]
pub(crate) struct Piece {
    pub segment: Segment,
    pub next: u32,
}

/// The head of a leaf's list of pieces, and the root of its tree of corners.
#[derive(Clone, Copy)]
pub(crate) struct CutLeaf {
    pub pieces: u32,
    corners: u32,
}

pub(crate) struct Cuts<'a> {
    pub frame: &'a Frame,
    pub tree: Tree<'a>,
    pub leaves: List<'a, CutLeaf>,
    pub pieces: List<'a, Piece>,
    /// The corners of the input while it is cut, and working room afterwards.
    pub spots: Spots<'a>,
}

/// The finest cell in which a forward segment starts.
fn first_cell(frame: &Frame, &Segment { from, to, .. }: &Segment) -> Point {
    frame.cell_at(Point::new(from.x, from.y - i32::from(to.y < from.y)))
}

/// Where a forward segment leaves `square`, and a point of the finest cell that it enters. `None` if it ends there.
fn exit(&Segment { from, to, .. }: &Segment, square: &Square) -> Option<(Point, Point)> {
    if square.holds(to) {
        return None;
    }
    let falls = to.y < from.y;
    let (run, rise) = (u64::from(to.x.abs_diff(from.x)), u64::from(to.y.abs_diff(from.y)));
    let wall = Point::new(square.high().x, if falls { square.low.y } else { square.high().y });
    let (to_east, to_other) = (u64::from(wall.x.abs_diff(from.x)) * rise, u64::from(wall.y.abs_diff(from.y)) * run);
    let east = to_east <= to_other && run > 0;
    let (product, divisor) = if east { (to_east, run) } else { (to_other, rise) };
    let whole = product.checked_div(divisor)?;
    let (floor, nearest) = (whole as i32, whole as i32 + i32::from(2 * (product - whole * divisor) >= divisor));
    Some(match (east, falls) {
        (true, false) => (Point::new(wall.x, from.y + nearest), Point::new(wall.x, from.y + floor)),
        (true, true) => (Point::new(wall.x, from.y - nearest), Point::new(wall.x, from.y - floor - 1)),
        (false, _) => (Point::new(from.x + nearest, wall.y), Point::new(from.x + floor, wall.y - i32::from(falls))),
    })
}

impl Cuts<'_> {
    /// Builds the tree, and fills its leaves with the pieces of all segments. `near` is working room.
    pub fn cut(&mut self, segments: &[Segment], near: &mut List<'_, Keyed>) -> Result<(), Full> {
        self.tree.plant()?;
        self.each_corner(segments, |cuts, corner| cuts.tree.refine_at(cuts.frame, corner))?;
        self.refine_along(segments)?;
        self.tree.grade(self.frame)?;
        self.each_corner(segments, |cuts, corner| cuts.mark(corner, true))?;

        // The first segment of the line at hand, and the one before this, each with its piece at the loose end.
        let (mut first, mut previous) = (Tip::NONE, Tip::NONE);
        for segment in segments {
            let [head, tail] = self.add_segment(segment, near)?;
            if previous.segment.border != segment.border {
                first = Tip { segment, piece: head };
            } else if previous.segment.to == segment.from {
                self.keep_tip(&previous, &Tip { segment, piece: head })?;
            }
            previous = Tip { segment, piece: tail };
            if segment.to == first.segment.from {
                self.keep_tip(&previous, &first)?;
            }
        }
        Ok(())
    }

    /// Visits the ends of all segments: once where one follows another.
    fn each_corner(
        &mut self,
        segments: &[Segment],
        visit: fn(&mut Self, Point) -> Result<(), Full>,
    ) -> Result<(), Full> {
        let mut last = None;
        for segment in segments {
            if last != Some(segment.from) {
                visit(self, segment.from)?;
            }
            visit(self, segment.to)?;
            last = Some(segment.to);
        }
        Ok(())
    }

    fn refine_along(&mut self, segments: &[Segment]) -> Result<(), Full> {
        let scale = self.frame.max_border_scale;
        for segment in segments.iter().take_while(|_| scale < self.frame.depth.min(self.frame.max_scale)) {
            let segment = &segment.forward();
            let mut cell = first_cell(self.frame, segment);
            loop {
                self.tree.refine(cell, scale)?;
                let Some((_, beyond)) = exit(segment, &Square::around(cell, scale)) else { break };
                cell = self.frame.cell_at(beyond);
            }
        }
        Ok(())
    }

    /// Cuts a segment, bent through the corners near it, and gives its pieces at `from` and at `to`.
    fn add_segment(&mut self, segment: &Segment, near: &mut List<'_, Keyed>) -> Result<[u32; 2], Full> {
        let (forward, start) = (segment.forward(), self.pieces.len());
        near.truncate(0);
        self.trace(&forward, Some(near))?;
        if !near.is_empty() {
            self.pieces.truncate(start);
            near.add(Keyed { key: u64::MAX, value: forward.to.key() })?;
            sort(near);
            let mut from = forward.from;
            for to in near.iter().map(|corner| Point::from_key(corner.value)) {
                self.trace(&Segment { from, to, ..forward }.forward(), None)?;
                from = to;
            }
        }
        self.link_from(start);
        let (west, east) = (start as u32, (self.pieces.len() as u32).wrapping_sub(1));
        Ok(if forward.border == segment.border { [west, east] } else { [east, west] })
    }

    /// The index and the place of the leaf that holds a finest cell.
    fn leaf_at(&mut self, cell: Point) -> Result<(u32, Square), Full> {
        let leaf = self.tree.find(cell, 0);
        let mut index = !leaf.child as u32;
        if leaf.child == 0 {
            index = self.leaves.add(CutLeaf { pieces: NONE, corners: NONE })?;
            self.tree.set(leaf, !(index as i32));
        }
        Ok((index, Square::around(cell, leaf.scale)))
    }

    /// Pins a point to the walls that it lies on. A corner is also listed in each leaf that comes within a step of it.
    pub fn mark(&mut self, at: Point, is_corner: bool) -> Result<(), Full> {
        let low = self.frame.cell_at(Point::new(at.x - 2, at.y - 2));
        let high = self.frame.cell_at(Point::new(at.x + 1, at.y + 1));
        for y in low.y..high.y + 1 {
            for x in low.x..high.x + 1 {
                let (index, square) = self.leaf_at(Point::new(x, y))?;
                let leaf = self.leaves.at_mut(index).ok_or(Full)?;
                if is_corner {
                    self.spots.add(&mut leaf.corners, &square, &[at; 2])?;
                }
                if square.walls_at(at) == 1 && square.holds(at) {
                    let segment = Segment { from: at, to: at, border: NONE };
                    leaf.pieces = self.pieces.add(Piece { segment, next: leaf.pieces })?;
                }
            }
        }
        Ok(())
    }

    /// Appends the pieces of a forward segment, each with its leaf in `next`, and collects the corners near it.
    pub fn trace(&mut self, segment: &Segment, mut near: Option<&mut List<'_, Keyed>>) -> Result<(), Full> {
        let (mut from, mut cell) = (segment.from, first_cell(self.frame, segment));
        loop {
            let (leaf, square) = self.leaf_at(cell)?;
            if let Some(near) = &mut near {
                self.collect_near(segment, leaf, near)?;
            }
            let exit = exit(segment, &square);
            let to = exit.map_or(segment.to, |(on_wall, _)| on_wall);
            if to != from {
                self.pieces.add(Piece { segment: Segment { from, to, ..*segment }, next: leaf })?;
            }
            let Some((_, beyond)) = exit else { return Ok(()) };
            (from, cell) = (to, self.frame.cell_at(beyond));
        }
    }

    #[inline]
    fn collect_near(
        &mut self,
        &Segment { from, to, .. }: &Segment,
        leaf: u32,
        near: &mut List<'_, Keyed>,
    ) -> Result<(), Full> {
        let search = &mut Search::new(self.leaves.at(leaf).ok_or(Full)?.corners, &[from, to], 1);
        while let Some(&[corner, _]) = self.spots.next(search) {
            let offset = orient(from, to, corner);
            if (offset.abs() <= one_step_off(from, to)) & (corner != from) & (corner != to) {
                let distance = along(from, to, corner);
                if distance > 0 && along(to, from, corner) > 0 {
                    near.add(Keyed { key: (4 * distance + offset.signum()) as u64, value: corner.key() })?;
                }
            }
        }
        Ok(())
    }

    /// Puts the pieces from index `start` on into the lists of their leaves.
    pub fn link_from(&mut self, start: usize) {
        for (index, piece) in (start as u32..).zip(self.pieces.get_mut(start..).unwrap_or_default()) {
            if let Some(leaf) = self.leaves.at_mut(piece.next) {
                piece.next = core::mem::replace(&mut leaf.pieces, index);
            }
        }
    }

    /// `NONE` for an uncut leaf.
    #[inline]
    pub fn first_piece(&self, leaf: u32) -> u32 {
        self.leaves.at(leaf).map_or(NONE, |leaf| leaf.pieces)
    }

    #[inline]
    pub fn pieces_of(&self, leaf: u32) -> impl Iterator<Item = &Segment> {
        let first = self.pieces.get(self.first_piece(leaf) as usize);
        core::iter::successors(first, |piece| self.pieces.get(piece.next as usize)).map(|piece| &piece.segment)
    }
}
