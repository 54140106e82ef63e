//! The error budget: how the user's bounds are shared between the lattice, the fit and the players' rounding.

use core::f64::consts::PI;

use super::vector::{Vector, length, lesser};
use crate::motion::format::layout::{Channel, START_ROTATION_SHIFT};

/// The relative error of one rounding to `f32`.
const FLOAT_ROUNDING: f64 = 1.0 / (1 << 24) as f64;
/// The furthest that rounding to Q16.16 moves a point: half a unit along three axes, and a little for the sums.
const FIXED_POSITION_ERROR: f64 = 0.9 / 65536.0;
/// The half-angle that either player may add: 2⁻¹⁶ for rounding to Q16.16, and the rest for the exponential.
const PLAYER_HALF_ANGLE_ERROR: f64 = 2.0e-5;
/// The furthest that a point lies from the lattice, in steps, rounded up.
const LATTICE_REACH: f64 = 0.87;
/// Lattice steps as shares of the bounds. Coarser steps make keys smaller, but leave the fit less room.
const POSITION_STEP_SHARE: f64 = 0.55;
const ROTATION_STEP_SHARE: f64 = 0.7;
/// Bounds above this many degrees buy nothing, and would let a rotation and its opposite be mistaken.
const LOOSEST_DEGREES: f64 = 30.0;
/// What the terms of a rotation segment may add up to: four turns, and the slack of the players' polynomials.
const MAX_HALF_ANGLE: f64 = 4.05 * PI;

/// The least position bound under which a clip also plays in Q16.16.
pub(super) const MIN_FIXED_POSITION_ERROR: f32 = 5e-5;
/// Above this, a lattice step is past what the Q16.16 player scales by.
const MAX_FIXED_POSITION_ERROR: f32 = 1000.0;
/// The least rotation bound, in degrees.
pub(super) const MIN_ROTATION_ERROR: f32 = 0.005;

#[derive(Clone, Copy)]
pub(super) struct Precision {
    pub position_step: f32,
    /// A half-angle in Q26.
    pub rotation_step: u32,
    pub steps_per_unit: f64,
    pub steps_per_half_radian: f64,
    /// The bounds in steps, less what the players may add.
    position_radius: f64,
    pub rotation_radius: f64,
    /// The largest coordinate that Q16.16 plays within the bound; negative if the bound is too tight for any.
    pub fixed_range: f32,
}

impl Precision {
    /// The bounds are in range, and the rotation's is in degrees.
    pub fn new(position_error: f32, rotation_error: f32) -> Self {
        let plays_fixed = position_error >= MIN_FIXED_POSITION_ERROR;
        // The bounds came as `f32`, and may stand for a slightly smaller decimal.
        let distance = f64::from(position_error) * 0.9999 - if plays_fixed { FIXED_POSITION_ERROR } else { 0.0 };
        let degrees = lesser(LOOSEST_DEGREES, f64::from(rotation_error));
        let half_angle = degrees * 0.9999 * PI / 360.0 - PLAYER_HALF_ANGLE_ERROR;

        // Steps keep eight significant bits, so that both players multiply by exactly the same number.
        let shorten = |step: f64| f32::from_bits((step as f32).to_bits() & 0xFFFF_0000);
        let position_step = shorten(distance * POSITION_STEP_SHARE);
        let rotation_step = shorten(half_angle * ROTATION_STEP_SHARE * f64::from(1 << 26)) as u32;
        let rotation_step = rotation_step >> START_ROTATION_SHIFT << START_ROTATION_SHIFT;
        let steps_per_unit = 1.0 / f64::from(position_step);
        let steps_per_half_radian = f64::from(1 << 26) / f64::from(rotation_step);
        Self {
            position_step,
            rotation_step,
            steps_per_unit,
            steps_per_half_radian,
            position_radius: distance * steps_per_unit,
            rotation_radius: half_angle * steps_per_half_radian,
            fixed_range: if plays_fixed && position_error <= MAX_FIXED_POSITION_ERROR {
                32767.0 - position_error
            } else {
                -1.0
            },
        }
    }

    /// The room around a point, in steps. Three roundings come off: the player's sum and product, and the one by which
    /// the caller may have made the `f32`.
    pub fn position_radius(&self, point: Vector) -> f64 {
        self.position_radius - 3.0 * FLOAT_ROUNDING * length(point)
    }

    /// The square of the distance from the origin beyond which the nearest lattice point might miss the bound.
    pub fn reach_squared(&self) -> f64 {
        let reach = (self.position_radius - LATTICE_REACH) / (3.0 * FLOAT_ROUNDING) * f64::from(self.position_step);
        reach * reach
    }

    /// The most that the lengths of a segment's terms may add up to, in steps.
    pub fn max_travel(&self, channel: Channel) -> f64 {
        match channel {
            Channel::Position => f64::from(1 << 23),
            Channel::Rotation => MAX_HALF_ANGLE * self.steps_per_half_radian,
        }
    }
}

/// How far the `f32` player may stray from a curve whose terms have these lengths, in steps.
///
/// `u` carries three roundings, which the slope (at most `A + 4B + 8C`) magnifies; the weights, products and sums add
/// at most four more to each term.
pub(super) fn evaluation_error([a, b, c]: [f64; 3]) -> f64 {
    FLOAT_ROUNDING * (7.0 * a + 20.0 * b + 36.0 * c)
}
