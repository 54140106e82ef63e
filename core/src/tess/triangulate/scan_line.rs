//! The scan line: the fragments that it meets, as strands in a list from south to north, with a gap above each.

use core::hint::select_unpredictable;

use crate::base::FAST_PATHS;
use crate::base::index::{Indexed, NONE};
use crate::base::invariant::Invariant;
use crate::tess::failure::Stop;
use crate::tess::geometry::{Point, Square, orient};
use crate::tess::input::{Border, Stretch};
use crate::tess::regions::{Standing, Standings};

/// The first two strands. They lie just beyond the south and north walls, so that every point is between two strands.
pub(super) const FLOOR: u32 = 0;
pub(super) const ROOF: u32 = 1;

/// A forward fragment, and the gap above it while the scan line meets it.
#[derive(Clone, Copy)]
pub(crate) struct Strand {
    pub(super) stretch: Stretch,
    /// The last vertex on it, where the chains of the gaps on both sides end.
    pub(super) last_vertex: u32,
    /// The next strands on the scan line.
    pub(super) below: u32,
    pub(super) above: u32,
    /// The newest vertex of the gap.
    pub(super) newest: u32,
    /// The standing of the gap.
    pub(super) standing: Standing,
}

impl Strand {
    /// One that is not yet on the scan line.
    pub(super) const fn new(stretch: Stretch, standing: Standing) -> Self {
        Self { stretch, last_vertex: 0, below: FLOOR, above: ROOF, newest: NONE, standing }
    }

    /// The floor or the roof of a square, at this y. It outlasts every fragment.
    pub(super) const fn level(square: &Square, y: i32, standing: Standing) -> Self {
        let (from, to) = (Point::new(square.low.x, y), Point::new(square.high().x + 1, y));
        Self::new(Stretch { from, to, border: Border::NONE }, standing)
    }
}

/// The strands that pass next below and next above a vertex. All strands between them touch it.
#[derive(Clone, Copy)]
pub(super) struct Bracket {
    pub under: u32,
    pub over: u32,
}

pub(super) struct ScanLine<'a>(pub &'a mut [Strand]);

impl ScanLine<'_> {
    pub fn strand(&self, index: u32) -> Result<&Strand, Stop> {
        Ok(self.0.get(index as usize).or_internal()?)
    }

    pub fn strand_mut(&mut self, index: u32) -> Result<&mut Strand, Stop> {
        Ok(self.0.at_mut(index).or_internal()?)
    }

    /// Positive if `at` is above a strand, and zero if it is on it.
    pub fn height(&self, index: u32, at: Point) -> Result<i64, Stop> {
        let Stretch { from, to, .. } = self.strand(index)?.stretch;
        Ok(orient(from, to, at))
    }

    /// The highest strand that passes below `at`, looked for from `near`, and whether the next one touches `at`.
    #[inline]
    pub fn strand_under(&self, mut near: u32, at: Point) -> Result<(u32, bool), Stop> {
        while self.height(near, at)? <= 0 {
            debug_assert_ne!(near, FLOOR);
            near = self.strand(near)?.below;
        }
        loop {
            debug_assert_ne!(near, ROOF);
            let above = self.strand(near)?.above;
            match self.height(above, at)? {
                1.. => near = above,
                height => return Ok((near, height == 0)),
            }
        }
    }

    /// The standing of the gap under the roof.
    pub fn top_standing(&self) -> Result<Standing, Stop> {
        Ok(self.strand(self.strand(ROOF)?.below)?.standing)
    }

    /// Makes two strands neighbours, which drops any between them.
    pub fn link(&mut self, below: u32, above: u32) -> Result<(), Stop> {
        self.strand_mut(below)?.above = above;
        self.strand_mut(above)?.below = below;
        Ok(())
    }

    /// Puts a strand, by its slope, among those that leave the same vertex.
    #[inline]
    pub fn insert(&mut self, bracket: Bracket, new: u32) -> Result<(), Stop> {
        let (to, mut above) = (self.strand(new)?.stretch.to, bracket.over);
        loop {
            let below = self.strand(above)?.below;
            if below == bracket.under || self.height(below, to)? >= 0 {
                self.link(below, new)?;
                return self.link(new, above);
            }
            above = below;
        }
    }

    /// Starts the gaps above the strands that leave a vertex. Their standings follow from that of the gap under them.
    #[inline]
    pub fn open_gaps_upward(
        &mut self,
        standings: &mut Standings<'_>,
        bracket: Bracket,
        vertex: u32,
    ) -> Result<(), Stop> {
        let Strand { above: mut index, mut standing, .. } = *self.strand(bracket.under)?;
        while index != bracket.over {
            let strand = self.strand_mut(index)?;
            standing = standings.cross(standing, strand.stretch.border)?;
            (strand.last_vertex, strand.newest, strand.standing) = (vertex, vertex, standing);
            index = strand.above;
        }
        Ok(())
    }

    /// The same from the standing of the highest gap. That of the gap under them follows too.
    #[inline]
    pub fn open_gaps_downward(
        &mut self,
        standings: &mut Standings<'_>,
        bracket: Bracket,
        vertex: u32,
        mut standing: Standing,
    ) -> Result<(), Stop> {
        let mut index = self.strand(bracket.over)?.below;
        while index != bracket.under {
            let strand = self.strand_mut(index)?;
            (strand.last_vertex, strand.newest, strand.standing) = (vertex, vertex, standing);
            standing = standings.cross(standing, strand.stretch.border.reversed())?;
            index = strand.below;
        }
        self.strand_mut(index)?.standing = standing;
        Ok(())
    }

    /// Whether strands that have just become neighbours go on to cross. Two within a bracket may do so at its vertex.
    #[inline]
    pub fn has_crossing_at(&self, bracket: Bracket) -> Result<bool, Stop> {
        let mut index = bracket.under;
        while index != bracket.over {
            if self.crosses_next(index)? {
                return Ok(true);
            }
            index = self.strand(index)?.above;
        }
        Ok(false)
    }

    /// Whether a strand and the one above it have changed places by the time that the first of them ends.
    #[inline]
    fn crosses_next(&self, index: u32) -> Result<bool, Stop> {
        let strand = self.strand(index)?;
        if FAST_PATHS && (index == FLOOR || strand.above == ROOF) {
            return Ok(false);
        }
        let (lower, upper) = (&strand.stretch, &self.strand(strand.above)?.stretch);
        let lower_ends_first = lower.to.packed() < upper.to.packed();
        let (longer, shorter) = select_unpredictable(lower_ends_first, (upper, lower), (lower, upper));
        let height = orient(longer.from, longer.to, shorter.to);
        Ok(select_unpredictable(lower_ends_first, height, -height) > 0)
    }
}
