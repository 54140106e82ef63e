//! Grading the quadtree: splitting cells for size, for the edge of the grid and for balance.

use core::hint::select_unpredictable;

use crate::tess::collections::ranked::{Full, Indexed};
use crate::tess::geometry::predicates::Point;
use crate::tess::input::domain::Frame;
use crate::tess::quadtree::tree::{Lineage, ROOT, Tree, UNSPLIT};

impl Tree<'_> {
    /// Splits the leaves that are too large, that reach over the edge of the grid or, on request, that are more than
    /// twice the size of a neighbour. The nodes are their own work list.
    pub fn grade(&mut self, frame: &Frame) -> Result<(), Full> {
        let mut next = ROOT;
        while let Some(&Lineage { centre: [x, y], parent, .. }) = self.lineages.get(next as usize) {
            let centre = Point::new(x.into(), y.into());
            let scale = x.trailing_zeros() & 15;
            let half = 1 << scale;
            if scale > frame.max_scale || centre.x + half > frame.cells.x || centre.y + half > frame.cells.y {
                self.fit_children(frame, next, centre, scale)?;
            }
            for axis in 0..if frame.balance { 2 } else { 0 } {
                let uncle = self.split_uncle(frame, parent, centre, scale + 1, axis)?;
                self.lineages.at_mut(next).ok_or(Full)?.uncles[axis & 1] = uncle;
            }
            next += 1;
        }
        Ok(())
    }

    /// A node of this scale has its siblings. This makes its other neighbour along an axis, by splitting that of its
    /// parent, which has been through the same.
    #[inline]
    fn split_uncle(&mut self, frame: &Frame, parent: u32, centre: Point, scale: u32, axis: usize) -> Result<u32, Full> {
        let side = 1 << scale;
        let mut low = [centre.x & (-2 * side), centre.y & (-2 * side)];
        let along = if axis == 0 { centre.x } else { centre.y };
        low[axis & 1] += (along & side) * 4 - 2 * side;
        let cell = Point::new(low[0], low[1]);
        if !frame.has_cell(cell) {
            return Ok(UNSPLIT);
        }
        let above = self.lineages.get(parent as usize).ok_or(Full)?;
        let outward = (along ^ along >> 1) & side == 0;
        self.split(select_unpredictable(outward, above.uncles[axis & 1], above.parent), cell, scale + 1)
    }

    fn fit_children(&mut self, frame: &Frame, node: u32, centre: Point, scale: u32) -> Result<(), Full> {
        let side = 1 << (scale & 15);
        for quadrant in 0..4 {
            let low = Point::new(centre.x - side * (!quadrant & 1), centre.y - side * (!quadrant >> 1 & 1));
            let fits = scale <= frame.max_scale && frame.has_cell(Point::new(low.x + side - 1, low.y + side - 1));
            if frame.has_cell(low) && !fits {
                self.split(node, low, scale)?;
            }
        }
        Ok(())
    }
}
