//! Snap rounding within a leaf, after which no two of its pieces cross.
//!
//! Every end of a piece, and every crossing rounded to the lattice, makes its pixel hot, and each piece is bent through
//! the centres of the hot pixels that it passes (Hobby, "Practical segment intersection with finite precision output",
//! 1999). Pieces stay in their leaf, so the only effect on a neighbour is a new vertex on the shared wall.

use super::borders::Segment;
use super::cuts::{Cuts, Piece};
use super::geometry::{Point, along, crossing, passes_pixel};
use super::list::{Append, Full, Indexed, Keyed, List, NONE, sort};

pub(super) struct Snapper<'a> {
    /// The leaf's pieces by their west ends, and later the hot pixels along one piece.
    pub order: List<'a, Keyed>,
    /// The value is zero for the end of a piece, and one for a crossing.
    pub hot: List<'a, Keyed>,
    pub crossings: u32,
    pub first_crossing: Point,
}

impl Snapper<'_> {
    pub fn round_all(&mut self, cuts: &mut Cuts<'_>) -> Result<(), Full> {
        for leaf in 0..cuts.leaves.len() as u32 {
            if cuts.pieces_of(leaf).nth(1).is_some() && self.find_crossings(cuts, leaf)? {
                self.round(cuts, leaf)?;
            }
        }
        Ok(())
    }

    fn find_crossings(&mut self, cuts: &Cuts<'_>, leaf: u32) -> Result<bool, Full> {
        self.order.truncate(0);
        self.hot.truncate(0);
        for (_, piece) in cuts.pieces_of(leaf) {
            let Segment { from, to, .. } = piece.forward();
            self.order.push(Keyed { key: from.key(), value: to.key() })?;
        }
        sort(&mut self.order);
        let mut later: &[Keyed] = &self.order;
        while let [first, rest @ ..] = later {
            later = rest;
            for second in rest.iter().take_while(|second| second.key < first.value) {
                let [one, other] = [first, second].map(|ends| [ends.key, ends.value].map(Point::from_key));
                if let Some(at) = crossing(one, other) {
                    self.hot.push(Keyed { key: at.key(), value: 1 })?;
                }
            }
        }
        Ok(!self.hot.is_empty())
    }

    fn round(&mut self, cuts: &mut Cuts<'_>, leaf: u32) -> Result<(), Full> {
        for ends in self.order.iter() {
            self.hot.push(Keyed { key: ends.key, value: 0 })?;
            self.hot.push(Keyed { key: ends.value, value: 0 })?;
        }
        sort(&mut self.hot);
        let mut distinct = 0;
        for index in 0..self.hot.len() as u32 {
            let pixel = self.hot.at(index).unwrap_or_default();
            if self.hot.at(u32::wrapping_sub(distinct, 1)).is_some_and(|last| last.key == pixel.key) {
                continue;
            }
            *self.hot.at_mut(distinct).ok_or(Full)? = pixel;
            distinct += 1;
            if pixel.value != 0 {
                self.add_crossing(cuts, Point::from_key(pixel.key))?;
            }
        }
        self.hot.truncate(distinct as usize);

        let mut next = cuts.leaves.at(leaf).map_or(NONE, |leaf| leaf.pieces);
        while let Some(piece) = cuts.pieces.at(next) {
            self.bend(cuts, next, piece)?;
            next = piece.next;
        }
        Ok(())
    }

    fn add_crossing(&mut self, cuts: &mut Cuts<'_>, at: Point) -> Result<(), Full> {
        if self.crossings == 0 {
            self.first_crossing = at;
        }
        self.crossings = self.crossings.saturating_add(1);
        cuts.add_corner(at)
    }

    /// Replaces a piece by its fragments, in its place in the list.
    fn bend(&mut self, cuts: &mut Cuts<'_>, index: u32, piece: Piece) -> Result<(), Full> {
        let Segment { from, to, border } = piece.segment.forward();
        let west = self.hot.partition_point(|pixel| pixel.key < Point::new(from.x, 0).key());
        let pixels = self.hot.iter().skip(west).map(|pixel| Point::from_key(pixel.key));
        self.order.truncate(0);
        for pixel in pixels.take_while(|pixel| pixel.x <= to.x) {
            if pixel != from && pixel != to && passes_pixel(from, to, pixel) {
                self.order.push(Keyed { key: along(from, to, pixel) as u64, value: pixel.key() })?;
            }
        }
        sort(&mut self.order);
        let (mut from, mut next) = (from, piece.next);
        for to in self.order.iter().map(|pixel| Point::from_key(pixel.value)) {
            next = cuts.pieces.add(Piece { segment: Segment { from, to, border }, next })?;
            from = to;
        }
        *cuts.pieces.at_mut(index).ok_or(Full)? = Piece { segment: Segment { from, to, border }, next };
        Ok(())
    }
}
