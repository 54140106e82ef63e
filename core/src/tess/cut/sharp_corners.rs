//! Keeping sharp corners.
//!
//! The two sides of a corner can meet the next wall in one lattice point, and would then enclose nothing. A triangle
//! that is one step wide at the wall keeps such a corner in the mesh.

use crate::tess::collections::ranked::{Full, NONE};
use crate::tess::cut::cut_tree::Cuts;
use crate::tess::geometry::predicates::{Point, STEP_BITS, one_step_off, orient};
use crate::tess::input::read::Segment;

/// A segment, and its piece at one end.
pub(crate) struct Tip<'a> {
    pub segment: &'a Segment,
    pub piece: u32,
}

impl Tip<'_> {
    pub const NONE: Self =
        Self { segment: &Segment { from: Point::new(0, 0), to: Point::new(0, 0), border: NONE }, piece: NONE };
}

impl Cuts<'_> {
    /// Looks at the corner where one segment ends and the next starts.
    pub fn keep_tip(&mut self, before: &Tip<'_>, after: &Tip<'_>) -> Result<(), Full> {
        let tip = after.segment.from;
        let other_end = |piece: u32| self.pieces.get(piece as usize)?.segment.other_end(tip);
        match (other_end(before.piece), other_end(after.piece)) {
            (Some(wall), Some(same)) if wall == same => self.widen(before.segment.from, after.segment, wall),
            _ => Ok(()),
        }
    }

    /// The triangle depends only on the tip and the wall, so two polygons that share the corner add the same one.
    #[cold]
    fn widen(&mut self, previous: Point, after: &Segment, wall: Point) -> Result<(), Full> {
        let Segment { from: tip, to: next, border } = *after;
        let along_y = wall.x & ((1 << STEP_BITS) - 1) == 0 && wall.x != tip.x;
        let turned = |p: Point| if along_y { p.transposed() } else { p };
        let step = if wall.is_on_grid() && turned(tip).x <= turned(wall).x { -1 } else { 1 };
        let beside = turned(Point::new(turned(wall).x + step, turned(wall).y));
        let turn = orient(previous, tip, next);
        // Sides that lie within a step of each other all the way enclose nothing in the input either.
        if turn.abs() <= one_step_off(previous, tip).max(one_step_off(tip, next)) || !self.frame.holds(beside) {
            return Ok(());
        }
        self.mark(beside, false)?;
        let (start, mut from) = (self.pieces.len(), tip);
        let border = border ^ u32::from((turn > 0) != (orient(tip, wall, beside) > 0));
        for &to in &[wall, beside, tip] {
            self.trace(&Segment { from, to, border }.forward(), None)?;
            from = to;
        }
        self.link_from(start);
        Ok(())
    }
}
