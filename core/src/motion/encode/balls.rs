//! Restates recorded poses as what a segment has to hit: balls around points of the key lattice.
//!
//! Positions and rotations look alike from here on. For rotations that rests on one fact: two rotations differ by no
//! more than their rotation vectors do, so a curve that passes through each ball keeps the bound on the angle.

use core::f64::consts::{PI, TAU};

use super::backlog::RecordedPose;
use super::precision::Precision;
use super::vector::{Vector, add, cross, dot, length, round, scale, sub};
use crate::motion::format::advance::{Channel, Value};

/// A ball that the curve must be inside at one moment. Lengths are in lattice steps, from the segment's start.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ball {
    /// Ticks since the segment's start.
    pub time: f64,
    pub centre: Vector,
    pub radius: f64,
    /// How many frames this stands for.
    pub weight: f64,
}

impl Ball {
    /// Whether `point` lies inside, with `margin` to spare. NaN does not.
    pub fn holds(&self, point: Vector, margin: f64) -> bool {
        let (miss, room) = (sub(point, self.centre), self.radius - margin);
        room >= 0.0 && dot(miss, miss) <= room * room
    }
}

/// Past this half-angle the rotation vector swings wildly with the slightest wobble, so only a steady axis is followed.
const FREE_HALF_ANGLE: f64 = 0.625 * PI;

/// Follows a body from the start of a segment, frame by frame, counting its turns.
#[derive(Clone, Copy)]
pub(crate) struct Follower {
    /// The decoded pose at the start: a lattice point, or a quaternion of any length.
    start: [f64; 4],
    /// The last rotation from the start, with the sign that continues the one before.
    turn: (Vector, f64),
    /// That rotation's axis, and its half-angle with all whole turns.
    axis: Vector,
    half_angle: f64,
    /// Whether it has passed [`FREE_HALF_ANGLE`], since when the axis stays.
    is_steady: bool,
}

impl Follower {
    pub fn new(start: Value) -> Self {
        Self { start: start.map(f64::from), turn: ([0.0; 3], 1.0), axis: [0.0; 3], half_angle: 0.0, is_steady: false }
    }

    /// The centre and radius of the next frame's ball.
    pub fn follow(&mut self, channel: Channel, pose: &RecordedPose, precision: &Precision) -> (Vector, f64) {
        match channel {
            Channel::Position => {
                let [x, y, z, _] = self.start;
                let point = scale(pose.position.map(f64::from), precision.steps_per_unit);
                (sub(point, [x, y, z]), precision.position_radius(point))
            }
            Channel::Rotation => {
                let (vector, wobble) = self.follow_rotation(pose.rotation.map(f64::from));
                let steps = precision.steps_per_half_radian;
                (scale(vector, steps), precision.rotation_radius - wobble * steps)
            }
        }
    }

    /// A rotation vector from the start to near `rotation`, and the half-angle by which it may miss.
    pub fn follow_rotation(&mut self, rotation: [f64; 4]) -> (Vector, f64) {
        let (sine, cosine) = self.turn_to(rotation);
        if !self.is_steady {
            let size = length(sine);
            let half_angle = libm::atan2(size, cosine);
            if half_angle <= FREE_HALF_ANGLE {
                self.axis = if size > 0.0 { scale(sine, 1.0 / size) } else { [0.0; 3] };
                self.half_angle = half_angle;
                return (scale(self.axis, half_angle), 0.0);
            }
            self.is_steady = true;
        }
        self.twist_about_axis(sine, cosine)
    }

    /// The quaternion from the start to `rotation`, as its vector and its scalar.
    fn turn_to(&mut self, rotation: [f64; 4]) -> (Vector, f64) {
        let ([x, y, z, w], [a, b, c, d]) = (rotation, self.start);
        let (to, from) = ([x, y, z], [a, b, c]);
        let sine = add(sub(scale(to, d), scale(from, w)), cross(from, to));
        let cosine = w * d + dot(to, from);
        let has_flipped = dot(sine, self.turn.0) + cosine * self.turn.1 < 0.0;
        self.turn = if has_flipped { (scale(sine, -1.0), -cosine) } else { (sine, cosine) };
        self.turn
    }

    /// Follows only the part of a turn that is about the steady axis. The rest is what it misses by.
    fn twist_about_axis(&mut self, sine: Vector, cosine: f64) -> (Vector, f64) {
        let along = dot(sine, self.axis);
        let twist = libm::atan2(along, cosine);
        self.half_angle = twist + TAU * f64::from(round((self.half_angle - twist) / TAU));
        // The tangent of the swing off the axis, which is never less than the swing.
        let wobble = length(sub(sine, scale(self.axis, along))) / libm::sqrt(along * along + cosine * cosine);
        (scale(self.axis, self.half_angle), wobble)
    }
}
