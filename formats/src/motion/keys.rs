//! The `P` and `Q` key files of the paper's tool: DMAT, with a column for each key.
//!
//! A key describes the segment that ends at its time, over which `u` runs from 0 to 1.

use super::Pose;
use super::dmat::Matrix;
use super::quaternion::{Quaternion, add_scaled, canonical, dot, turn_between, turned};
use crate::{Error, Result};

/// `t bx by bz ex ey ez`. With `g` the end of the key before, the position is `g + b·u + (e − g − b)·u²`.
pub type PositionKey = [f64; 7];
/// `t α qx qy qz`. The rotation turns by `α·u` about the axis from the key before to this one.
pub type RotationKey = [f64; 5];

/// Under this `α` a segment takes the shortest way between its keys.
const SLERP_ANGLE: f64 = 0.1;

/// One body's keys, in order of time. Neither list is empty.
#[derive(Clone, Debug, PartialEq)]
pub struct BodyKeys {
    pub positions: Vec<PositionKey>,
    pub rotations: Vec<RotationKey>,
}

impl BodyKeys {
    /// The first and the last time of any key.
    pub fn span(&self) -> [f64; 2] {
        let (positions, rotations) = (&self.positions, &self.rotations);
        [positions[0][0].min(rotations[0][0]), positions[positions.len() - 1][0].max(rotations[rotations.len() - 1][0])]
    }

    /// Times outside the keys give the first or the last pose.
    pub fn pose(&self, time: f64) -> Pose {
        let ([_, _, _, _, gx, gy, gz], [_, bx, by, bz, ex, ey, ez], u) = segment(&self.positions, time);
        let start = add_scaled([0.0; 3], [gx, gy, gz], 1.0 - u * u);
        let position = add_scaled(add_scaled(start, [bx, by, bz], u - u * u), [ex, ey, ez], u * u);
        let (from, to, u) = segment(&self.rotations, time);
        Pose { position, rotation: Turn::between(&from, &to).at(u) }
    }
}

/// The keys on either side of `time`, and `u`. Of two keys at one time, the later counts from then on.
fn segment<const N: usize>(keys: &[[f64; N]], time: f64) -> ([f64; N], [f64; N], f64) {
    let reached = keys.partition_point(|key| key[0] <= time);
    match keys.get(reached) {
        Some(to) if reached > 0 => {
            let from = keys[reached - 1];
            (from, *to, (time - from[0]) / (to[0] - from[0]))
        }
        _ => (keys[reached.saturating_sub(1)], keys[reached.saturating_sub(1)], 0.0),
    }
}

/// A rotation segment.
pub(super) struct Turn {
    start: Quaternion,
    pub axis: [f64; 3],
    /// The angle of the shortest way.
    pub shortest: f64,
    angle: f64,
}

impl Turn {
    pub fn between(from: &RotationKey, to: &RotationKey) -> Self {
        let rotation =
            |&[_, _, x, y, z]: &RotationKey| canonical([x, y, z, (1.0 - dot([x, y, z], [x, y, z])).max(0.0).sqrt()]);
        let start = rotation(from);
        let (axis, shortest) = turn_between(start, rotation(to));
        Self { start, axis, shortest, angle: if to[1].abs() < SLERP_ANGLE { shortest } else { to[1] } }
    }

    pub fn at(&self, u: f64) -> Quaternion {
        turned(self.start, self.axis, self.angle * u)
    }
}

/// The keys in a `P` file (`N` is 7) or a `Q` file (5).
pub fn from_matrix<const N: usize>(matrix: &Matrix) -> Result<Vec<[f64; N]>> {
    if matrix.rows != N {
        return Err(Error::new(format_args!("a key has {N} rows, but this file has {}", matrix.rows)));
    }
    let keys = matrix.values.as_chunks::<N>().0;
    if let Some(key) = keys.iter().position(|key| key.iter().any(|number| number.is_nan() || number.abs() > 1e100)) {
        return Err(Error::new(format_args!("key {key} has a number that is NaN or past 1e100")));
    }
    match keys.windows(2).position(|pair| pair[1][0] < pair[0][0]) {
        Some(key) => Err(Error::new(format_args!("key {}: time runs backward", key + 1))),
        None => Ok(keys.to_vec()),
    }
}

pub fn to_matrix<const N: usize>(keys: &[[f64; N]]) -> Matrix {
    Matrix { rows: N, values: keys.as_flattened().to_vec() }
}
