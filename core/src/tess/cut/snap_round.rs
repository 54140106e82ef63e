//! Snap rounding within a leaf, after which no two of its pieces cross.
//!
//! Every end of a piece, and every crossing rounded to the lattice, makes its pixel hot, and each piece is bent through
//! the centres of the hot pixels that it passes (Hobby, "Practical segment intersection with finite precision output",
//! 1999). Pieces stay in their leaf, so the only effect on a neighbour is a new vertex on the shared wall.

use crate::base::FAST_PATHS;
use crate::tess::collections::ranked::{Full, Indexed, Keyed, List, NONE, sort};
use crate::tess::cut::cut_tree::{Cuts, Piece};
use crate::tess::cut::kd_forest::Search;
use crate::tess::geometry::predicates::{Point, along, crossing, passes_pixel};
use crate::tess::input::read::Segment;
use crate::tess::triangulate::placed_cell::Task;

#[derive(Default)]
pub(crate) struct Snapper {
    /// How many vertices were added, and the first.
    pub crossings: u32,
    pub first_crossing: Point,
    /// Whether one was added to a south or west wall, and so to a leaf that may be finished.
    pub reached_back: bool,
}

impl Snapper {
    /// `order` is working room.
    #[cold]
    pub fn round(&mut self, cuts: &mut Cuts<'_>, task: &Task, order: &mut List<'_, Keyed>) -> Result<(), Full> {
        let hot = find_hot_pixels(cuts, task, order)?;
        // The order in which they were found depends on the search.
        sort(order);
        for crossing in order.iter() {
            let (at, low) = (Point::from_key(crossing.key), task.square.low);
            if self.crossings == 0 {
                self.first_crossing = at;
            }
            self.crossings = self.crossings.wrapping_add(1);
            self.reached_back |= at.x == low.x || at.y == low.y;
            cuts.mark(at, false)?;
        }
        let mut next = cuts.first_piece(task.leaf());
        while let Some(piece) = cuts.pieces.at(next) {
            bend(cuts, hot, next, &piece, order)?;
            next = piece.next;
        }
        Ok(())
    }
}

/// Gives the root of a tree that has each hot pixel once, and lists those that only a crossing makes hot.
fn find_hot_pixels(cuts: &mut Cuts<'_>, task: &Task, crossings: &mut List<'_, Keyed>) -> Result<u32, Full> {
    let (square, mut pieces, mut hot) = (&task.square, NONE, NONE);
    cuts.spots.0.truncate(0);
    let mut next = cuts.first_piece(task.leaf());
    while let Some(piece) = cuts.pieces.get(next as usize) {
        let Segment { from, to, .. } = piece.segment.forward();
        cuts.spots.add(&mut pieces, square, &[from, to])?;
        next = piece.next;
    }
    let count = cuts.spots.0.len() as u32;
    let mut last = [Point::new(-1, -1); 2];
    for index in 0..count {
        let ends = *cuts.spots.get(index).ok_or(Full)?;
        // Most pieces share an end with the one before.
        for &at in ends.iter().filter(|&at| !(FAST_PATHS && last.contains(at))) {
            cuts.spots.add(&mut hot, square, &[at; 2])?;
        }
        last = ends;
    }
    crossings.truncate(0);
    for index in 0..count {
        // Of two pieces that cross, the smaller starts within its extent of the larger, and not east of it.
        let piece = *cuts.spots.get(index).ok_or(Full)?;
        let search = &mut Search::new(pieces, &piece, extent(&piece)).west_of(piece[1].x);
        while let Some(other) = cuts.spots.next(search) {
            if extent(other) <= extent(&piece)
                && let Some(at) = crossing(piece, *other)
                && cuts.spots.add(&mut hot, square, &[at; 2])?
            {
                crossings.add(Keyed { key: at.key(), value: 0 })?;
            }
        }
    }
    Ok(hot)
}

/// The longer side of the box round a forward piece.
fn extent([from, to]: &[Point; 2]) -> i32 {
    (to.x - from.x).max((to.y - from.y).abs())
}

/// Replaces a piece by its fragments, in its place in the list.
fn bend(cuts: &mut Cuts<'_>, hot: u32, index: u32, piece: &Piece, order: &mut List<'_, Keyed>) -> Result<(), Full> {
    let Segment { mut from, to, border } = piece.segment.forward();
    order.truncate(0);
    let search = &mut Search::new(hot, &[from, to], 0);
    while let Some(&[at, _]) = cuts.spots.next(search) {
        if at != from && at != to && passes_pixel(from, to, at) {
            order.add(Keyed { key: along(from, to, at) as u64, value: at.key() })?;
        }
    }
    sort(order);
    let mut next = piece.next;
    for to in order.iter().map(|pixel| Point::from_key(pixel.value)) {
        next = cuts.pieces.add(Piece { segment: Segment { from, to, border }, next })?;
        from = to;
    }
    *cuts.pieces.at_mut(index).ok_or(Full)? = Piece { segment: Segment { from, to, border }, next };
    Ok(())
}
