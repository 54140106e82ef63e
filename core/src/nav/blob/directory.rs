//! The first words of a body, which say where its charts and zones are.

use super::body::{Body, Long, long};
use super::chart::Slot;
use crate::base::invariant::Invariant;
use crate::nav::geometry::Girth;

/// The most agent sizes that a world can be prepared for, beside a point.
pub const MAX_RADII: usize = 7;
/// The largest radius that a world can be prepared for, in voxels.
pub const MAX_PREPARED_RADIUS: u32 = 16;

/// The radii of a world's charts, in steps and rising. The first is zero.
pub(crate) type Radii = heapless::Vec<u32, { MAX_RADII + 1 }>;

/// The word with the edition, which each change to a live world raises, and the number of charts.
pub(crate) const EDITION: u32 = 0;
/// The word with the zones' address and their number.
pub(crate) const ZONES: u32 = 1;
const FIRST_CHART: u32 = 2;
const CHART_WORDS: u32 = 3;

/// A chart's entry. The first is for a point, and their radii rise.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entry {
    pub root: Slot,
    /// In steps.
    pub radius: u32,
    pub cells: u32,
    pub chambers: u32,
    pub regions: u32,
    /// No region has this number or a higher one.
    pub unused_region: u32,
}

impl Entry {
    /// Where the entry of this number starts.
    pub fn address(number: u32) -> u32 {
        FIRST_CHART + CHART_WORDS * number
    }

    pub fn words(&self) -> [Long; CHART_WORDS as usize] {
        [long([self.root.0, self.radius]), long([self.cells, self.chambers]), long([self.regions, self.unused_region])]
    }

    /// Gives the number of a new region.
    pub fn add_region(&mut self) -> u32 {
        self.regions += 1;
        self.unused_region += 1;
        self.unused_region - 1
    }

    pub fn girth(&self) -> Girth {
        Girth::new(self.radius as i32)
    }
}

impl Body<'_> {
    pub fn edition(self) -> u32 {
        self.half(EDITION, 0)
    }

    pub fn chart_count(self) -> u32 {
        self.half(EDITION, 1)
    }

    /// The radii of the first `count` charts. With none, it still has a point's.
    pub fn radii(self, count: u32) -> Radii {
        let mut radii = Radii::from_array([0]);
        (1..count).for_each(|number| radii.push(self.entry(number).radius).surely());
        radii
    }

    pub fn entry(self, number: u32) -> Entry {
        let half = |half: u32| self.half(Entry::address(number), half);
        let (cells, chambers) = (half(2), half(3));
        Entry { root: Slot(half(0)), radius: half(1), cells, chambers, regions: half(4), unused_region: half(5) }
    }
}
