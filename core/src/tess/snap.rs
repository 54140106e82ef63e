//! Snap rounding within a leaf, after which no two of its pieces cross.
//!
//! Every end of a piece, and every crossing rounded to the lattice, makes its pixel hot, and each piece is bent through
//! the centres of the hot pixels that it passes (Hobby, "Practical segment intersection with finite precision output",
//! 1999). Pieces stay in their leaf, so the only effect on a neighbour is a new vertex on the shared wall.

use super::borders::Segment;
use super::cuts::{Cuts, Piece};
use super::geometry::{Point, Square, along, crossing, passes_pixel};
use super::list::{Append, Full, Indexed, Keyed, List, sort};

/// The value of a hot pixel.
const END: u64 = 0;
const CROSSING: u64 = 1;

pub(super) struct Snapper<'a> {
    pub hot: List<'a, Keyed>,
    /// How many vertices were added, and the first.
    pub crossings: u32,
    pub first_crossing: Point,
    /// Whether one was added to a south or west wall, and so to a leaf that may be finished.
    pub reached_back: bool,
}

impl Snapper<'_> {
    /// `order` is working room.
    #[cold]
    pub fn round(
        &mut self,
        cuts: &mut Cuts<'_>,
        leaf: u32,
        square: Square,
        order: &mut List<'_, Keyed>,
    ) -> Result<(), Full> {
        self.find_hot_pixels(cuts, leaf, order)?;
        for pixel in self.hot.iter().filter(|pixel| pixel.value == CROSSING) {
            let at = Point::from_key(pixel.key);
            if self.crossings == 0 {
                self.first_crossing = at;
            }
            self.crossings = self.crossings.wrapping_add(1);
            self.reached_back |= at.x == square.low.x || at.y == square.low.y;
            cuts.mark(at, false)?;
        }
        let mut next = cuts.first_piece(leaf);
        while let Some(piece) = cuts.pieces.at(next) {
            self.bend(cuts, next, &piece, order)?;
            next = piece.next;
        }
        Ok(())
    }

    /// Lists each hot pixel once, in order.
    fn find_hot_pixels(&mut self, cuts: &Cuts<'_>, leaf: u32, order: &mut List<'_, Keyed>) -> Result<(), Full> {
        order.truncate(0);
        self.hot.truncate(0);
        for piece in cuts.pieces_of(leaf) {
            let Segment { from, to, .. } = piece.forward();
            order.push(Keyed { key: from.key(), value: to.key() })?;
        }
        sort(order);
        let mut later: &[Keyed] = order;
        while let [first, rest @ ..] = later {
            later = rest;
            self.heat(first.key, END)?;
            self.heat(first.value, END)?;
            let ends = |piece: &Keyed| [Point::from_key(piece.key), Point::from_key(piece.value)];
            for second in rest.iter().take_while(|second| second.key < first.value) {
                if let Some(at) = crossing(ends(first), ends(second)) {
                    self.heat(at.key(), CROSSING)?;
                }
            }
        }
        self.merge_hot_pixels();
        Ok(())
    }

    /// Many crossings can share a pixel, so a full list is first rid of its repeats.
    #[inline(never)]
    fn heat(&mut self, key: u64, value: u64) -> Result<(), Full> {
        if self.hot.len() == self.hot.capacity() {
            self.merge_hot_pixels();
            if self.hot.len() > self.hot.capacity() / 2 {
                return Err(Full);
            }
        }
        Ok(self.hot.push(Keyed { key, value })?)
    }

    #[inline(never)]
    fn merge_hot_pixels(&mut self) {
        sort(&mut self.hot);
        let mut last = 0;
        for index in 1..self.hot.len() as u32 {
            let pixel = self.hot.at(index).unwrap_or_default();
            match self.hot.get_mut(last..) {
                Some([same, ..]) if same.key == pixel.key => same.value &= pixel.value,
                Some([_, next, ..]) => (*next, last) = (pixel, last + 1),
                _ => {}
            }
        }
        self.hot.truncate(last + 1);
    }

    /// Replaces a piece by its fragments, in its place in the list.
    fn bend(&self, cuts: &mut Cuts<'_>, index: u32, piece: &Piece, order: &mut List<'_, Keyed>) -> Result<(), Full> {
        let Segment { mut from, to, border } = piece.segment.forward();
        order.truncate(0);
        let west = self.hot.partition_point(|pixel| Point::from_key(pixel.key).x < from.x);
        for pixel in self.hot.iter().skip(west) {
            let at = Point::from_key(pixel.key);
            if at.x > to.x {
                break;
            }
            if at != from && at != to && passes_pixel(from, to, at) {
                order.push(Keyed { key: along(from, to, at) as u64, value: pixel.key })?;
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
}
