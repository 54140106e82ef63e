//! Tries a body's curves against its pose in a frame.

use crate::motion::encode::backlog::RecordedPose;
use crate::motion::encode::balls::Ball;
use crate::motion::encode::fit::Polynomial;
use crate::motion::encode::frame::{ABSENT, TELEPORTED};
use crate::motion::encode::precision::{Precision, evaluation_error};
use crate::motion::encode::vector::{add, cross, dot, from_lattice, scale, sub};
use crate::motion::format::advance::{Channel, Terms};
use crate::motion::format::segment::Segment;
use crate::motion::stream::change::Kind;
use crate::motion::stream::correction::Moment;
use crate::motion::stream::scene::Body;

/// What has to be said of a body that is at `pose` now, and was at `earlier` in the frame before.
#[inline]
pub(super) fn change_needed(
    body: &Body,
    [earlier, pose]: [&RecordedPose; 2],
    flags: u8,
    moment: &Moment,
    precision: &Precision,
) -> Option<Kind> {
    if flags & ABSENT != 0 {
        return body.is_present.then_some(Kind::Vanishes);
    } else if flags & TELEPORTED != 0 || !body.is_present {
        return Some(Kind::Jumps);
    }
    let [moving, turning] = &body.curves;
    let misses = [
        !(pose.position == earlier.position && moving.is_still() || holds_position(moving, pose, moment, precision)),
        !(pose.rotation == earlier.rotation && turning.is_still() || holds_rotation(turning, pose, moment, precision)),
    ];
    (misses != [false; 2]).then_some(Kind::Steers(misses))
}

/// Whether `u` is still below 1. It was at the frame before.
fn reaches(curve: &Segment, moment: &Moment) -> bool {
    curve.is_still()
        || moment.time - moment.before < i64::from(curve.duration) - i64::from(curve.elapsed(moment.before))
}

/// How far the `f32` player may stray from a curve, in steps.
pub(super) fn margin(terms: &Terms) -> f64 {
    evaluation_error(terms.map(|[x, y, z]| (x.unsigned_abs() + y.unsigned_abs() + z.unsigned_abs()).into()))
}

fn holds_position(curve: &Segment, pose: &RecordedPose, moment: &Moment, precision: &Precision) -> bool {
    let ([x, y, z, _], point) = (curve.start, scale(pose.position.map(f64::from), precision.steps_per_unit));
    let ball = Ball {
        centre: sub(point, from_lattice([x, y, z])),
        radius: precision.position_radius(point),
        ..Ball::default()
    };
    let polynomial = Polynomial::new(curve.terms.map(from_lattice), curve.duration.into());
    reaches(curve, moment) && ball.holds(polynomial.at(curve.elapsed(moment.time).into()), margin(&curve.terms))
}

/// It takes the tangent of the half-angle for the half-angle, which is never less.
fn holds_rotation(curve: &Segment, pose: &RecordedPose, moment: &Moment, precision: &Precision) -> bool {
    let played = curve.value_at(Channel::Rotation, moment.time, moment.rotation_step);
    let ([x, y, z, w], [a, b, c, d]) = (pose.rotation.map(f64::from), played.map(f64::from));
    let (to, from) = ([x, y, z], [a, b, c]);
    let (sine, cosine) = (add(sub(scale(to, d), scale(from, w)), cross(from, to)), w * d + dot(to, from));
    let (room, steps) = (precision.rotation_radius - margin(&curve.terms), precision.steps_per_half_radian);
    reaches(curve, moment) && room >= 0.0 && dot(sine, sine) * steps * steps <= room * room * cosine * cosine
}
