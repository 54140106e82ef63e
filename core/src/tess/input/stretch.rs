//! Borders, and their straight stretches.

use crate::base::index::NONE;
use crate::tess::collections::hash_words;
use crate::tess::failure::Stop;
use crate::tess::geometry::Point;

/// A line of the input, taken in one direction: twice its index, plus one if it is reversed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Border(pub u32);

impl Border {
    /// For what is never crossed.
    pub const NONE: Self = Self(NONE);

    /// In the line's own direction.
    pub const fn along(line: u32) -> Self {
        Self(line << 1)
    }

    pub const fn line(self) -> u32 {
        self.0 >> 1
    }

    pub const fn is_reversed(self) -> bool {
        self.0 & 1 == 1
    }

    pub const fn reversed(self) -> Self {
        self.reversed_if(true)
    }

    pub const fn reversed_if(self, reverse: bool) -> Self {
        Self(self.0 ^ reverse as u32)
    }
}

/// A straight part of a border.
#[derive(Clone, Copy)]
pub(crate) struct Stretch {
    pub from: Point,
    pub to: Point,
    pub border: Border,
}

impl Stretch {
    pub const fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, border: self.border.reversed() }
    }

    /// Whether it runs as the scan does: eastward, or else northward.
    pub const fn is_forward(&self) -> bool {
        self.from.packed() <= self.to.packed()
    }

    /// The same, running forward. A border given twice is so rounded the same way twice.
    pub fn forward(&self) -> Self {
        let (is_forward, from, to) = (self.is_forward(), self.from.packed(), self.to.packed());
        let border = self.border.reversed_if(!is_forward);
        Self { from: Point::unpack(from.min(to)), to: Point::unpack(from.max(to)), border }
    }

    /// The end that is not `end`, if that is one.
    pub fn other_end(&self, end: Point) -> Option<Point> {
        if self.from == end { Some(self.to) } else { (self.to == end).then_some(self.from) }
    }

    /// A hash of its ends that reversal negates.
    pub(super) fn hash(&self) -> u64 {
        let Self { from, to, .. } = self.forward();
        let hash = hash_words(&[from.x as u32, from.y as u32, to.x as u32, to.y as u32, 0]);
        if self.is_forward() { hash } else { hash.wrapping_neg() }
    }
}

/// Visits the corners of the input, which are the ends of all stretches: once where one stretch follows another.
pub(crate) fn try_each_corner(
    stretches: &[Stretch],
    mut visit: impl FnMut(Point) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let mut last = None;
    for stretch in stretches {
        if last != Some(stretch.from) {
            visit(stretch.from)?;
        }
        visit(stretch.to)?;
        last = Some(stretch.to);
    }
    Ok(())
}
