//! Restates recorded poses as what a segment has to hit: balls around points of the key lattice.
//!
//! Positions and rotations look alike from here on. For rotations that rests on one fact: two rotations differ by no
//! more than their rotation vectors do, so a curve that passes through each ball keeps the bound on the angle.

use core::f64::consts::{PI, TAU};

use super::precision::Precision;
use super::vector::{Vector, add, cross, dot, length, round, scale, sub};
use crate::motion::format::layout::Channel;

/// A recorded pose: `x, y, z`, then the quaternion.
pub(super) type Recorded = ([f32; 3], [f32; 4]);

/// A ball that the curve must be inside at one moment. Lengths are in lattice steps, from the segment's start.
#[derive(Clone, Copy, Default)]
pub(super) struct Sample {
    /// Ticks since the segment's start.
    pub time: f64,
    pub centre: Vector,
    pub radius: f64,
    /// How many frames this stands for.
    pub weight: f64,
}

/// Past this half-angle the rotation vector swings wildly with the slightest wobble, so only a steady axis is followed.
const FREE_HALF_ANGLE: f64 = 0.625 * PI;

/// Follows a body from the start of a segment, frame by frame, counting its turns.
#[derive(Clone, Copy)]
pub(super) struct Follower {
    /// The decoded pose at the start: a lattice point, or a quaternion of any length.
    start: [f64; 4],
    /// The last rotation from the start, with the sign that continues the one before.
    turn: (Vector, f64),
    axis: Vector,
    half_angle: f64,
    steady: bool,
}

impl Follower {
    pub fn new(start: [i32; 4]) -> Self {
        Self { start: start.map(f64::from), turn: ([0.0; 3], 1.0), axis: [0.0; 3], half_angle: 0.0, steady: false }
    }

    /// The centre and radius of the next frame's ball.
    pub fn follow(&mut self, channel: Channel, pose: &Recorded, precision: &Precision) -> (Vector, f64) {
        match channel {
            Channel::Position => {
                let [x, y, z, _] = self.start;
                let point = scale(pose.0.map(f64::from), precision.steps_per_unit);
                (sub(point, [x, y, z]), precision.position_radius(point))
            }
            Channel::Rotation => {
                let (vector, wobble) = self.follow_rotation(pose.1.map(f64::from));
                let steps = precision.steps_per_half_radian;
                (scale(vector, steps), precision.rotation_radius - wobble * steps)
            }
        }
    }

    /// A rotation vector from the start to near `rotation`, and the half-angle by which it may miss.
    pub fn follow_rotation(&mut self, rotation: [f64; 4]) -> (Vector, f64) {
        let ([x, y, z, w], [a, b, c, d]) = (rotation, self.start);
        let (to, from) = ([x, y, z], [a, b, c]);
        let mut sine = add(sub(scale(to, d), scale(from, w)), cross(from, to));
        let mut cosine = w * d + dot(to, from);
        if dot(sine, self.turn.0) + cosine * self.turn.1 < 0.0 {
            (sine, cosine) = (scale(sine, -1.0), -cosine);
        }
        self.turn = (sine, cosine);

        if !self.steady {
            let size = length(sine);
            let half_angle = libm::atan2(size, cosine);
            if half_angle <= FREE_HALF_ANGLE {
                self.axis = if size > 0.0 { scale(sine, 1.0 / size) } else { [0.0; 3] };
                self.half_angle = half_angle;
                return (scale(self.axis, half_angle), 0.0);
            }
            self.steady = true;
        }
        let along = dot(sine, self.axis);
        let twist = libm::atan2(along, cosine);
        self.half_angle = twist + TAU * f64::from(round((self.half_angle - twist) / TAU));
        // The tangent of the swing off the axis, which is never less than the swing.
        let wobble = length(sub(sine, scale(self.axis, along))) / libm::sqrt(along * along + cosine * cosine);
        (scale(self.axis, self.half_angle), wobble)
    }
}
