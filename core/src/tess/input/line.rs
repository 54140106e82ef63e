//! The caller's lines: which points each has, and which regions it borders.

use core::ops::Range;

/// The highest number of a region.
pub const MAX_REGION: u32 = (1 << 30) - 1;

/// What stands for `left` in the rings of a polygon. No region has these numbers.
pub(super) const SHELL: u32 = 0x7fff_fffe;
pub(super) const HOLE: u32 = 0x7fff_ffff;

/// A range of points, and the regions that it borders. Region 0 is empty space.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Line {
    /// The index of its first point.
    pub first: u32,
    /// The number of its points.
    pub count: u32,
    /// The region to its left, with y pointing north.
    pub left: u32,
    /// The region to its right.
    pub right: u32,
    /// Unless 0, the line is a ring of this region, and has no regions to its left and right.
    pub inside: u32,
}

impl Line {
    /// A polyline between two regions. The lines of each region must join end to end, and agree on their sides.
    pub const fn between(points: Range<u32>, left: u32, right: u32) -> Self {
        Self { first: points.start, count: points.end.saturating_sub(points.start), left, right, inside: 0 }
    }

    /// A plain ring, in either winding. It closes itself.
    ///
    /// A region holds what lies inside an odd number of its plain rings. Where regions overlap, the highest wins.
    pub const fn ring(points: Range<u32>, region: u32) -> Self {
        Self { inside: region, ..Self::between(points, 0, 0) }
    }

    /// The outer ring of a polygon, in either winding. It closes itself.
    ///
    /// A polygon is its shell less its holes, and a region holds all of its polygons, however they overlap.
    pub const fn shell(points: Range<u32>, region: u32) -> Self {
        Self { left: SHELL, ..Self::ring(points, region) }
    }

    /// A hole of a polygon, in either winding. It must come next after the shell, or after another of its holes.
    pub const fn hole(points: Range<u32>, region: u32) -> Self {
        Self { left: HOLE, ..Self::ring(points, region) }
    }

    pub(crate) const fn is_ring(&self) -> bool {
        self.inside != 0
    }

    /// Whether it claims to be a shell or a hole.
    pub(crate) const fn is_polygon_ring(&self) -> bool {
        self.is_ring() && self.left != 0
    }
}
