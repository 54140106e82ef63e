//! Whether the triangles of a cell would be within the error at every sample, before it is known which they will be.

use super::samples::Samples;
use crate::Scalar;
use crate::base::invariant::Invariant;
use crate::math::int::div_floor;
use crate::tess::geometry::{Point, Square, orient};

/// What an uncut leaf of a balanced tree needs to keep the bound. It keeps it with any more than that, too.
#[derive(Clone, Copy, Default)]
pub(crate) struct Needs {
    /// A vertex at its centre.
    pub fan: bool,
    /// One in the middle of each wall, counter-clockwise from the south.
    pub joints: [bool; 4],
}

/// Which of the caller's two errors to keep.
#[derive(Clone, Copy)]
pub(crate) enum Bound {
    Own,
    Seam,
}

/// The ground, whatever its number type. Points are in the steps of the whole grid.
pub(crate) trait Ground {
    /// The scale of the cells whose only samples are their corners. Those keep any bound.
    fn scale(&self) -> u32;

    /// Whether all the ground in a square lies between two parallel planes that are the error apart. Then so does any
    /// triangle with its corners on that ground, and the square may be cut and filled in any way.
    fn is_smooth(&self, square: &Square, bound: Bound) -> bool;

    /// For a leaf that is larger than the scale. `None` if it must be split.
    fn needs(&self, square: &Square) -> Option<Needs>;

    /// Whether a counter-clockwise triangle with its corners on the ground keeps the bound.
    fn bears(&self, corners: &[Point; 3]) -> bool;
}

impl<S: Scalar> Ground for Samples<'_, S> {
    fn scale(&self) -> u32 {
        self.scale
    }

    fn is_smooth(&self, square: &Square, bound: Bound) -> bool {
        let error = match bound {
            Bound::Own => self.error,
            Bound::Seam => self.seam_error,
        };
        let (first, side) = (self.index(square.low), i64::from(square.side >> self.step_bits()).max(1));
        let (east, north) = (side as isize, side as isize * self.northward());
        let [sw, se, ne, nw] = [0, east, east + north, north].map(|offset| self.get(first + offset));
        if let Some(levels_finer) = self.scale.checked_sub(square.scale()) {
            // Among four samples the ground is a twisted plane, and each halving leaves a quarter of the twist.
            return (sw - se + ne - nw).abs() >> (2 * levels_finer) <= 2 * error;
        }
        // The planes slope as the corners do on average. Heights are times twice the side, which keeps them whole.
        let (east_slope, north_slope) = (se - sw + ne - nw, nw - sw + ne - se);
        let thickness = 2 * side * error;
        let (mut lowest, mut highest) = (i64::MAX, i64::MIN);
        (0..side + 1).all(|row| {
            for column in 0..side + 1 {
                let height = self.get(first + row as isize * self.northward() + column as isize);
                let above_plane = 2 * side * height - column * east_slope - row * north_slope;
                (lowest, highest) = (lowest.min(above_plane), highest.max(above_plane));
            }
            highest - lowest <= thickness
        })
    }

    fn needs(&self, square: &Square) -> Option<Needs> {
        let corners = square.corners().map(|corner| self.index(corner));
        let [sw, se, ne, nw] = corners.map(|corner| self.get(corner));
        let centre = self.get(self.index(square.centre()));
        let diagonal_ends = if square.has_rising_diagonal() { sw + ne } else { se + nw };
        let leaf = Leaf { side: (square.side >> self.step_bits()) as isize, centre, diagonal_ends };

        // Counter-clockwise round the rim.
        let (mut along, mut inward, mut needs) = (1, self.northward(), Needs::default());
        for (&corner, needs_joint) in corners.iter().zip(&mut needs.joints) {
            let [fan, joint] = self.needs_of_wedge(&leaf, corner, along, inward)?;
            (needs.fan, *needs_joint) = (needs.fan | fan, joint);
            (along, inward) = (inward, -along);
        }
        Some(needs)
    }

    fn bears(&self, corners: &[Point; 3]) -> bool {
        let (&[a, b, c], bits) = (corners, self.step_bits());
        let heights = corners.map(|corner| self.height_at(corner).surely());
        for row in -(-a.y.min(b.y).min(c.y) >> bits)..(a.y.max(b.y).max(c.y) >> bits) + 1 {
            for column in columns_within(corners, row << bits, bits) {
                if !self.is_within_error(corners, &heights, Point::new(column << bits, row << bits)) {
                    return false;
                }
            }
        }
        true
    }
}

/// What the four wedges of a leaf share.
struct Leaf {
    /// In samples.
    side: isize,
    centre: i64,
    /// The sum of the heights at both ends of the diagonal that two triangles would share.
    diagonal_ends: i64,
}

impl<S: Scalar> Samples<'_, S> {
    /// For a sample within a triangle whose corners have these heights.
    #[inline(never)] // Products of 128 bits take much stack on small processors.
    fn is_within_error(&self, corners: &[Point; 3], heights: &[i64; 3], at: Point) -> bool {
        let (sample, mut area, mut above) = (self.get(self.index(at)), 0, 0);
        for corner in 0..3 {
            let weight = orient(corners[(corner + 1) % 3], corners[(corner + 2) % 3], at);
            area += weight;
            above += i128::from(weight) * i128::from(heights[corner] - sample);
        }
        above.abs() <= i128::from(area) * i128::from(self.error)
    }

    /// Whether the wedge between a wall and the centre needs the centre, and a joint. It starts at a corner's index, and
    /// `along` and `inward` are strides.
    ///
    /// A blade of the fan is one plane over it. A joint lifts that by a tent, and to leave out the centre tilts it.
    #[inline]
    fn needs_of_wedge(&self, leaf: &Leaf, corner: isize, along: isize, inward: isize) -> Option<[bool; 2]> {
        // Heights are times twice the side, which keeps them whole.
        let (side, half) = (leaf.side as i64, leaf.side as i64 / 2);
        let [start, middle, end] = [0, leaf.side / 2, leaf.side].map(|distance| self.get(corner + distance * along));
        let (along_slope, inward_slope) = (2 * (end - start), 4 * leaf.centre - 2 * (start + end));
        let (tent_slope, tilt) = (4 * middle - 2 * (start + end), 2 * leaf.diagonal_ends - 4 * leaf.centre);
        let bound = 2 * side * self.error;
        let (mut fan, mut joint) = (false, false);
        for depth in 0..half + 1 {
            // The next wedge has the other diagonal's samples.
            for distance in depth..(side - depth).max(depth + 1) {
                let sample = self.get(corner + distance as isize * along + depth as isize * inward);
                let blade = 2 * side * (start - sample) + distance * along_slope + depth * inward_slope;
                let tent = (half - depth - (distance - half).abs()) * tent_slope;
                if (blade + tent).abs() > bound {
                    return None;
                }
                joint |= blade.abs() > bound;
                fan |= (blade + depth * tilt).abs() > bound;
            }
        }
        Some([fan, joint])
    }
}

/// The columns of the samples, `1 << bits` steps apart, that lie in a triangle at a y which it reaches.
fn columns_within(&[a, b, c]: &[Point; 3], y: i32, bits: u32) -> core::ops::Range<i32> {
    let (mut first, mut last) = (i64::MIN, i64::MAX);
    for &[from, to] in &[[a, b], [b, c], [c, a]] {
        // A point is left of this side by so much at x = 0, and by `rise` less for each step east.
        let (left, rise) = (orient(from, to, Point::new(0, y)), to.y - from.y);
        let columns = div_floor(left, u64::from(rise.unsigned_abs()) << bits);
        if rise > 0 {
            last = last.min(columns);
        } else if rise < 0 {
            first = first.max(-columns);
        }
    }
    first as i32..last as i32 + 1
}
