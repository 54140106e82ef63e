//! Convex shapes as bare points, met by trying every axis that could separate.

use crate::solids::{Point, cross};
use crate::{dot, length, minus, times};

const AXES: [Point; 3] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];

/// Unit axes, each with the least and the greatest that the shape reaches along it.
pub struct Convex(Vec<(Point, f64, f64)>);

impl Convex {
    pub fn new(points: &[Point]) -> Self {
        let mut axes = AXES.to_vec();
        for (index, &a) in points.iter().enumerate() {
            for (later, &b) in points[..index].iter().enumerate() {
                axes.extend(AXES.map(|axis| cross(axis, minus(b, a))));
                axes.extend(points[..later].iter().map(|&c| cross(minus(b, a), minus(c, a))));
            }
        }
        let slab = |axis: Point| {
            let axis = times(axis, 1.0 / length(axis));
            let along = || points.iter().map(move |&point| dot(axis, point));
            (axis, along().fold(f64::MAX, f64::min), along().fold(f64::MIN, f64::max))
        };
        Self(axes.into_iter().filter(|&axis| length(axis) > 1e-12).map(slab).collect())
    }

    /// When a box is in the shape, in fractions of its way, which goes on past both ends.
    pub fn times_inside(&self, from: Point, to: Point, half: Point) -> Option<[f64; 2]> {
        let (mut enter, mut leave) = (f64::MIN, f64::MAX);
        for &(axis, low, high) in &self.0 {
            let (radius, start, speed) = (dot(axis.map(f64::abs), half), dot(axis, from), dot(axis, minus(to, from)));
            let (low, high) = (low - radius - start, high + radius - start);
            if speed != 0.0 {
                (enter, leave) =
                    (enter.max((low / speed).min(high / speed)), leave.min((low / speed).max(high / speed)));
            } else if low >= 0.0 || high <= 0.0 {
                return None;
            }
        }
        (enter <= leave + 1e-10).then_some([enter, leave])
    }

    pub fn sweep(&self, from: Point, to: Point, half: Point) -> Option<f64> {
        self.times_inside(from, to, half)
            .filter(|&[enter, leave]| enter < 1.0 && leave > 0.0)
            .map(|[enter, _]| enter.max(0.0))
    }

    pub fn ray(&self, from: Point, to: Point) -> Option<f64> {
        self.times_inside(from, to, [0.0; 3])?.into_iter().find(|time| (0.0..=1.0).contains(time))
    }

    pub fn overlaps(&self, centre: Point, half: Point) -> bool {
        self.times_inside(centre, centre, half).is_some()
    }

    /// The length of the shortest move that frees a box, or a negative number if it is free.
    pub fn depth(&self, centre: Point, half: Point) -> f64 {
        let depth = |&(axis, low, high): &(Point, f64, f64)| {
            dot(axis.map(f64::abs), half) + (high - dot(axis, centre)).min(dot(axis, centre) - low)
        };
        self.0.iter().map(depth).fold(f64::MAX, f64::min)
    }
}

/// The least fraction, or infinity.
pub fn first(fractions: impl Iterator<Item = Option<f64>>) -> f64 {
    fractions.flatten().fold(f64::INFINITY, f64::min)
}
