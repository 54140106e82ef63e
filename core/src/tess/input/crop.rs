//! Cropping the stretches to the domain, and noting where borders leave it to the south.

use super::domain::Domain;
use super::stretch::{Border, Stretch};
use super::surroundings::Surroundings;
use crate::Error;
use crate::base::list::List;
use crate::tess::collections::Ranked;
use crate::tess::failure::push_counted;
use crate::tess::geometry::{Point, clip, x_intercept};

/// The ranks of southward borders that pass west of the domain's south-west corner, and of the whole grid's.
pub(crate) const WEST_OF_DOMAIN: u64 = 0;
pub(crate) const WEST_OF_GRID: u64 = u64::MAX;

/// What the lines come to.
pub(crate) struct Cropped<'a> {
    pub domain: &'a Domain,
    /// In their order and their direction. One without length is a point of a seam, at which the next tile has a vertex.
    pub stretches: List<'a, Stretch>,
    /// The borders that run south from the line y = 0, ranked by x.
    pub southward: List<'a, Ranked>,
    pub surroundings: Surroundings<'a>,
}

impl Cropped<'_> {
    /// Keeps the part of a stretch that lies in the domain. `may_be_open` is for a polyline that the edge may close.
    #[inline]
    pub(super) fn add(&mut self, stretch: &Stretch, may_be_open: bool) -> Result<(), Error> {
        let (Stretch { from, to, .. }, high) = (*stretch, self.domain.high());
        if self.domain.has_seams() {
            self.surroundings.add(self.domain, stretch);
        }
        if self.domain.holds(from) && self.domain.holds(to) {
            return push_counted(&mut self.stretches, *stretch);
        }
        if may_be_open || (from.y < 0) != (to.y < 0) {
            self.note_crossings(stretch, may_be_open)?;
        }
        // Most of a map lies wholly beyond one wall of a tile.
        let is_beyond = |from: i32, to: i32, high: i32| from.max(to) < 0 || from.min(to) > high;
        if is_beyond(from.x, to.x, high.x) || is_beyond(from.y, to.y, high.y) {
            Ok(())
        } else {
            self.add_clipped(stretch)
        }
    }

    /// Whether the stretches of a ring change nothing if they lie in this box.
    pub(super) fn ignores(&self, [low, high]: [Point; 2]) -> bool {
        !Surroundings::meet(self.domain, [low, high]) && (low.y < 0) == (high.y < 0)
    }

    fn add_clipped(&mut self, stretch: &Stretch) -> Result<(), Error> {
        if let Some([from, to]) = clip([stretch.from, stretch.to], [Point::new(0, 0), self.domain.high()])
            && (from != to || self.domain.off_seams(from) != from)
        {
            push_counted(&mut self.stretches, Stretch { from, to, ..*stretch })?;
        }
        Ok(())
    }

    /// A polyline that stops south or west of the grid, or on the edge there, is taken to go on southward. So all lines
    /// are closed by a way that stays outside the grid.
    pub(super) fn extend_southward(&mut self, end: Point, outward: Border) -> Result<(), Error> {
        let on_grid = self.domain.on_grid(end);
        if on_grid.x > 0 && on_grid.y > 0 {
            return Ok(());
        }
        let below_grid = Point::new(end.x, end.y - on_grid.y.max(0) - 1);
        self.note_crossings(&Stretch { from: end, to: below_grid, border: outward }, true)
    }

    fn note_crossings(&mut self, stretch: &Stretch, may_be_open: bool) -> Result<(), Error> {
        let Stretch { from, to, border } = if stretch.to.y < stretch.from.y { *stretch } else { stretch.reversed() };
        let crossing = |from: Point, to: Point| (from.y >= 0 && to.y < 0).then(|| x_intercept([from, to]));
        let value = border.0.into();
        if let Some(x) = crossing(from, to).filter(|&x| x < self.domain.high().x) {
            self.southward.push(Ranked { rank: u64::try_from(x).unwrap_or(WEST_OF_DOMAIN), value })?;
        }
        if may_be_open && crossing(self.domain.on_grid(from), self.domain.on_grid(to)).is_some_and(|x| x <= 0) {
            self.southward.push(Ranked { rank: WEST_OF_GRID, value })?;
        }
        Ok(())
    }
}
