//! The error budget: how the user's bounds are shared between the lattice, the fit and the players' rounding.

use core::f64::consts::PI;

use super::vector::{Vector, length, lesser};
use crate::motion::format::advance::{Channel, START_ROTATION_SHIFT};
use crate::motion::format::quaternion::ANGLE_BITS;

/// The relative error of one rounding to `f32`.
const FLOAT_ROUNDING: f64 = 1.0 / (1 << 24) as f64;
/// The furthest that rounding to Q16.16 moves a point: half a unit along three axes, and a little for the sums.
const FIXED_POSITION_ERROR: f64 = 0.9 / 65536.0;
/// The half-angle that either player may add: 2⁻¹⁶ for rounding to Q16.16, and the rest for the exponential.
const PLAYER_HALF_ANGLE_ERROR: f64 = 2.0e-5;
/// The bounds come as `f32`, and may stand for a slightly smaller decimal. This much of them is used.
const BOUND_SHARE: f64 = 0.9999;
/// The roundings of a position in `f32`: the player's sum and product, and the caller's own.
const POSITION_ROUNDING: f64 = 3.0 * FLOAT_ROUNDING;
/// The furthest that a point lies from the lattice, in steps, rounded up.
const LATTICE_REACH: f64 = 0.87;
/// Lattice steps as shares of the bounds. Coarser steps make keys smaller, but leave the fit less room.
const POSITION_STEP_SHARE: f64 = 0.55;
const ROTATION_STEP_SHARE: f64 = 0.7;
/// The bits of an `f32` that a step keeps. With eight significant ones, both players multiply by the same number.
const STEP_MASK: u32 = 0xFFFF_0000;
/// Bounds above this many degrees buy nothing, and would let a rotation and its opposite be mistaken.
const LOOSEST_DEGREES: f64 = 30.0;
/// What the terms of a rotation segment may add up to: four turns, and the slack of the players' polynomials.
const MAX_HALF_ANGLE: f64 = 4.05 * PI;
/// What those of a position segment may add up to, so that each is exact in `f32`.
const MAX_POSITION_STEPS: f64 = (1 << 23) as f64;

/// The least position bound under which a clip also plays in Q16.16.
pub(crate) const MIN_FIXED_POSITION_ERROR: f32 = 5e-5;
/// Above this, a lattice step is past what the Q16.16 player scales by.
const MAX_FIXED_POSITION_ERROR: f32 = 1000.0;
/// The largest whole coordinate in Q16.16.
const MAX_FIXED_COORDINATE: f32 = i16::MAX as f32;
/// The least rotation bound, in degrees.
pub(crate) const MIN_ROTATION_ERROR: f32 = 0.005;

/// The lattices of a recording, and the room that they leave.
#[derive(Clone, Copy)]
pub(crate) struct Precision {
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
        let distance = f64::from(position_error) * BOUND_SHARE - if plays_fixed { FIXED_POSITION_ERROR } else { 0.0 };
        let degrees = lesser(LOOSEST_DEGREES, f64::from(rotation_error));
        let half_angle = degrees * BOUND_SHARE * PI / 360.0 - PLAYER_HALF_ANGLE_ERROR;

        let shorten = |step: f64| f32::from_bits((step as f32).to_bits() & STEP_MASK);
        let position_step = shorten(distance * POSITION_STEP_SHARE);
        let rotation_step = shorten(half_angle * ROTATION_STEP_SHARE * f64::from(1 << ANGLE_BITS)) as u32;
        let rotation_step = rotation_step >> START_ROTATION_SHIFT << START_ROTATION_SHIFT;
        let steps_per_unit = 1.0 / f64::from(position_step);
        let steps_per_half_radian = f64::from(1 << ANGLE_BITS) / f64::from(rotation_step);
        let (position_radius, rotation_radius) = (distance * steps_per_unit, half_angle * steps_per_half_radian);
        debug_assert!(position_radius > LATTICE_REACH && rotation_radius > LATTICE_REACH);
        Self {
            position_step,
            rotation_step,
            steps_per_unit,
            steps_per_half_radian,
            position_radius,
            rotation_radius,
            fixed_range: if plays_fixed && position_error <= MAX_FIXED_POSITION_ERROR {
                MAX_FIXED_COORDINATE - position_error
            } else {
                -1.0
            },
        }
    }

    /// Whether any position plays in Q16.16.
    pub fn suits_fixed(&self) -> bool {
        self.fixed_range >= 0.0
    }

    /// The room around a point, in steps.
    pub fn position_radius(&self, point: Vector) -> f64 {
        self.position_radius - POSITION_ROUNDING * length(point)
    }

    /// The square of the distance from the origin beyond which the nearest lattice point might miss the bound.
    pub fn reach_squared(&self) -> f64 {
        let reach = (self.position_radius - LATTICE_REACH) / POSITION_ROUNDING * f64::from(self.position_step);
        reach * reach
    }

    /// The most that the lengths of a segment's terms may add up to, in steps.
    pub fn max_travel(&self, channel: Channel) -> f64 {
        match channel {
            Channel::Position => MAX_POSITION_STEPS,
            Channel::Rotation => MAX_HALF_ANGLE * self.steps_per_half_radian,
        }
    }
}

/// How far the `f32` player may stray from a curve whose terms have these lengths, in steps.
///
/// `u` carries three roundings, which the slope (at most `A + 4B + 8C`) magnifies; the weights, products and sums add
/// at most four more to each term.
pub(crate) fn evaluation_error([a, b, c]: [f64; 3]) -> f64 {
    FLOAT_ROUNDING * (7.0 * a + 20.0 * b + 36.0 * c)
}
