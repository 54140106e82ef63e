//! What the two rasterizers share: triangles cut to a size whose arithmetic fits 64 bits, and spans of a half-plane.
//!
//! Widths: vertices lie within 2^29 steps of a window. An edge is at most 2^19 steps long after cutting, so a normal's
//! parts are below 2^39, and its product with an offset in the triangle's box is below 2^60.

use super::Window;
use super::lattice::STEPS;
use super::mesh::Triangle;
use crate::math::int::{clamp, div_floor};
use crate::math::vector::{cross, difference, dot};

const MAX_EDGE: i64 = 1 << 19;

/// The corners of the box around nothing.
pub(crate) const NO_EXTENT: [[i32; 3]; 2] = [[i32::MAX; 3], [i32::MIN; 3]];

/// The corners of the box around a triangle.
pub(crate) fn extent(triangle: &Triangle) -> [[i32; 3]; 2] {
    let mut corners = NO_EXTENT;
    widen(&mut corners, triangle);
    corners
}

/// Makes a box hold a triangle too.
pub(crate) fn widen([low, high]: &mut [[i32; 3]; 2], triangle: &Triangle) {
    for corner in triangle {
        for axis in 0..3 {
            (low[axis], high[axis]) = (low[axis].min(corner[axis]), high[axis].max(corner[axis]));
        }
    }
}

/// Twice the area, along the side from which the corners run counter-clockwise.
pub(crate) fn normal(&[a, b, c]: &Triangle) -> [i64; 3] {
    cross(difference(b, a), difference(c, a))
}

/// Calls `visit` with the triangle, or with pieces of it if it is huge, measured from the window's low corner.
///
/// Pieces that lie beside the window are skipped; those before or behind it along `open_axis` are not.
#[inline]
pub(super) fn for_each_piece(
    triangle: &Triangle,
    window: &Window,
    open_axis: Option<usize>,
    mut visit: impl FnMut(&Triangle),
) {
    let mut local = *triangle;
    for corner in &mut local {
        for axis in 0..3 {
            corner[axis] -= window.min[axis] * STEPS;
        }
    }
    let [low, high] = extent(&local);
    let mut pieces = None;
    if (0..3).any(|axis| i64::from(high[axis] - low[axis]) > MAX_EDGE / 2) {
        pieces = Some(Pieces { whole: local, size: window.size, open_axis, next_path: Some(0) });
    }
    // One call of `visit`, so that it is inlined once.
    loop {
        if let Some(pieces) = &mut pieces {
            let Some(piece) = pieces.next() else { return };
            local = piece;
        }
        visit(&local);
        if pieces.is_none() {
            return;
        }
    }
}

/// The leaves of a triangle's tree of halves. Whether and where an edge is cut depends on that edge alone, so
/// neighbours agree and a closed mesh stays closed.
struct Pieces {
    whole: Triangle,
    size: [u32; 3],
    open_axis: Option<usize>,
    /// The halves to take, from the highest bit down. It stands in for a stack.
    next_path: Option<u64>,
}

impl Pieces {
    #[cold]
    fn next(&mut self) -> Option<Triangle> {
        loop {
            let (path, mut piece, mut bit) = (self.next_path?, self.whole, 1u64 << 63);
            // Three cuts halve every edge, so some 35 levels are the most that are needed.
            while self.is_near(&piece)
                && bit > 1
                && let Some(half) = half(&piece, path & bit != 0)
            {
                (piece, bit) = (half, bit >> 1);
            }
            self.next_path = path.checked_add(bit << 1).filter(|&next| next > path);
            if self.is_near(&piece) && bit > 1 {
                return Some(piece);
            }
        }
    }

    fn is_near(&self, piece: &Triangle) -> bool {
        let [low, high] = extent(piece);
        let overlaps = |axis: usize| high[axis] >= -STEPS && low[axis] <= (self.size[axis] as i32 + 1) * STEPS;
        (0..3).all(|axis| self.open_axis == Some(axis) || overlaps(axis))
    }
}

/// One side of a cut through the middle of the longest edge, or `None` if that edge is short enough.
fn half([a, b, c]: &Triangle, second: bool) -> Option<Triangle> {
    let (mut longest, mut length) = (None, MAX_EDGE * MAX_EDGE);
    for &turned @ [from, to, _] in &[[a, b, c], [b, c, a], [c, a, b]] {
        let edge = difference(*to, *from);
        if dot(edge, edge) > length {
            (longest, length) = (Some(turned), dot(edge, edge));
        }
    }
    let [from, to, apex] = longest?;
    let mut half = [*from, *to, *apex];
    for axis in 0..3 {
        half[usize::from(!second)][axis] = (from[axis] + to[axis]) >> 1;
    }
    Some(half)
}

/// The whole numbers from `first` to `last`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub first: i32,
    pub last: i32,
}

impl Span {
    #[inline]
    pub fn up_to(last: usize) -> Self {
        Self { first: 0, last: last as i32 }
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.first > self.last
    }

    /// Keeps the `x` for which `slope · x + offset ≥ 0`.
    pub fn keep(&mut self, slope: i64, offset: i64) {
        let limit = clamp(div_floor(offset, slope.unsigned_abs()), -MAX_EDGE, MAX_EDGE) as i32;
        if slope > 0 {
            self.first = self.first.max(-limit);
        } else if slope < 0 {
            self.last = self.last.min(limit);
        } else if offset < 0 {
            self.last = -1;
        }
    }
}
