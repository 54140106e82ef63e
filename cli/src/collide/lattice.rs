//! The way between a file's doubles and the core's steps of 1/65536.

use anyhow::{Result, anyhow};
use gabion_core::collide::{MAX_COORDINATE, World};
use gabion_core::{Q16, Scalar};

use super::Point;

pub const STEP: f64 = 1.0 / 65536.0;
pub const RANGE: f64 = MAX_COORDINATE as f64;

/// The nearest point of the lattice. It must be in range.
pub fn snap(point: Point) -> Result<[Q16; 3]> {
    snap_within(point, RANGE)
}

/// The nearest point of the lattice, if no coordinate is past ±`limit`.
pub fn snap_within([x, y, z]: Point, limit: f64) -> Result<[Q16; 3]> {
    let part = |value: f64| {
        let snapped = Q16::from_f64(value).filter(|snapped| snapped.to_f64().abs() <= limit);
        snapped.ok_or_else(|| anyhow!("{value:?} is past the range of ±{limit}"))
    };
    Ok([part(x)?, part(y)?, part(z)?])
}

/// A double holds every step exactly.
pub fn exact(point: [Q16; 3]) -> Point {
    point.map(Q16::to_f64)
}

/// A world's low corner and its high one.
pub fn corners(world: &World<'_>) -> [Point; 2] {
    let bounds = world.bounds();
    [exact(bounds.min), exact(bounds.max)]
}

pub fn longest_side([low, high]: [Point; 2]) -> f64 {
    (0..3).map(|axis| high[axis] - low[axis]).fold(0.0, f64::max)
}
