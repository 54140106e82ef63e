//! Fits one curve to some balls.
//!
//! A curve is fitted by least squares, which is the integrated error of Jeruzalski et al., "Collision-Aware and Online
//! Compression of Rigid Body Simulations via Integrated Error Minimization" (SCA 2018). Running sums make each fit cost
//! the same whatever its length. The curve is then rounded to the lattice and tried against every ball.

use super::balls::Ball;
use super::precision::evaluation_error;
use super::vector::{Vector, add, dot, greater, length, nearest, scale, sub, to_lattice};
use crate::base::invariant::Invariant;
use crate::motion::format::advance::Terms;
use crate::motion::format::layout::MAX_MOVING_TICKS;

/// `A`, `B` and `C` before rounding.
type Curve = [Vector; 3];

/// The last ball's extra weight, for each frame. An error there is handed on to the next segment.
const END_WEIGHT: f64 = 0.3;
/// How far the curve may leave the midpoint of two frames, as a share of their distance. A bounce needs 0.25, and the
/// rest is margin.
const CHORD_SHARE: f64 = 0.3;
/// A curve may bend by twice the distance of its furthest ball, or by some four steps. These are the squares. More
/// would fit more frames, and swing further out between them.
const BEND_PER_REACH_SQUARED: f64 = 4.0;
const FREE_BEND_SQUARED: f64 = 16.0;

pub(crate) const MAX_DEGREE: usize = 3;

/// Sums over the balls so far, weighted: of t to t⁶, and of the centres times t to t³.
#[derive(Clone, Copy, Default)]
pub(crate) struct Moments {
    powers: [f64; 6],
    centres: [Vector; 3],
    frames: f64,
    /// The largest squared distance of a centre from the start.
    reach_squared: f64,
}

impl Moments {
    pub fn add(&mut self, ball: &Ball) {
        let mut power = ball.weight * ball.time;
        for sum in &mut self.centres {
            *sum = add(*sum, scale(ball.centre, power));
            power *= ball.time;
        }
        power = ball.weight;
        for sum in &mut self.powers {
            power *= ball.time;
            *sum += power;
        }
        self.frames += ball.weight;
        self.reach_squared = greater(self.reach_squared, dot(ball.centre, ball.centre));
    }

    /// Makes these the sums of centres that are measured from `origin`.
    pub fn measure_from(&mut self, origin: Vector) {
        self.centres.iter_mut().zip(&self.powers).for_each(|(sum, power)| *sum = sub(*sum, scale(origin, *power)));
    }
}

/// What a curve is fitted for, beside its balls.
pub(crate) struct Goal {
    /// The ticks until `u` is 1.
    duration: f64,
    /// A point that it should end near, and that point's weight for each frame.
    end: Vector,
    end_weight: f64,
    /// Its `B` if its degree is 1.
    bend: Vector,
}

impl Goal {
    /// A key that ends at `last`, and hands its error there on to the next.
    pub fn ending_at(last: &Ball) -> Self {
        Self { duration: last.time, end: last.centre, end_weight: END_WEIGHT, bend: [0.0; 3] }
    }

    /// A curve that may end anywhere.
    pub fn over(duration: f64, bend: Vector) -> Self {
        Self { duration, end: [0.0; 3], end_weight: 0.0, bend }
    }
}

/// The best curve of a degree from 1 to 3. Each term passes through `round` before the ones below it are solved, so that
/// they make up for its rounding.
#[inline]
pub(crate) fn solve(sums: &Moments, goal: &Goal, degree: usize, round: impl Fn(Vector) -> Vector) -> Curve {
    debug_assert!((1..=MAX_DEGREE).contains(&degree) && goal.duration > 0.0);
    // The sums in u, which is time over the duration.
    let s1 = 1.0 / goal.duration;
    let (s2, s3) = (s1 * s1, s1 * s1 * s1);
    let [_, t2, t3, t4, t5, t6] = sums.powers;
    let (u2, u3, u4, u5, u6) = (t2 * s2, t3 * s3, t4 * s2 * s2, t5 * s2 * s3, t6 * s3 * s3);
    let (v1, v2, v3) = (scale(sums.centres[0], s1), scale(sums.centres[1], s2), scale(sums.centres[2], s3));

    // The normal equations for u, 4(u − u²) and 8(u − 3u² + 2u³), with A and then B eliminated. `ab` is the
    // sum of the products of A's weight and B's, and so on. `for_a` is what A would be if B and C were zero.
    let end_weight = goal.end_weight * sums.frames;
    let (aa, ab, ac) = (u2 + end_weight, 4.0 * (u2 - u3), 8.0 * (u2 - 3.0 * u3 + 2.0 * u4));
    let for_a = scale(add(v1, scale(goal.end, end_weight)), 1.0 / aa);
    let (a_per_b, a_per_c) = (ab / aa, ac / aa);
    let (mut b, mut c) = (goal.bend, [0.0; 3]);
    if degree >= 2 {
        let bb = 16.0 * (u2 - 2.0 * u3 + u4) - ab * a_per_b;
        let bc = 32.0 * (u2 - 4.0 * u3 + 5.0 * u4 - 2.0 * u5) - ab * a_per_c;
        let for_b = scale(sub(scale(sub(v1, v2), 4.0), scale(for_a, ab)), 1.0 / bb);
        if degree >= 3 {
            let cc = 64.0 * (u2 - 6.0 * u3 + 13.0 * u4 - 12.0 * u5 + 4.0 * u6) - ac * a_per_c - bc * bc / bb;
            let moment = scale(add(sub(v1, scale(v2, 3.0)), scale(v3, 2.0)), 8.0);
            c = round(scale(sub(sub(moment, scale(for_a, ac)), scale(for_b, bc)), 1.0 / cc));
        }
        b = round(sub(for_b, scale(c, bc / bb)));
    }
    [round(sub(for_a, add(scale(b, a_per_b), scale(c, a_per_c)))), b, c]
}

/// A curve as a polynomial in ticks, for trying it at many balls.
#[derive(Clone, Copy)]
pub(crate) struct Polynomial([Vector; 3]);

impl Polynomial {
    #[inline(always)]
    pub fn new([a, b, c]: Curve, duration: f64) -> Self {
        let s = 1.0 / duration;
        let (b, c) = (scale(b, 4.0), scale(c, 8.0));
        Self([scale(add(a, add(b, c)), s), scale(add(b, scale(c, 3.0)), -s * s), scale(c, 2.0 * s * s * s)])
    }

    pub fn at(&self, time: f64) -> Vector {
        let [linear, square, cube] = self.0;
        scale(add(scale(add(scale(cube, time), square), time), linear), time)
    }
}

/// The rounded curve of `degree` through all of `balls`, if it keeps the bound.
#[inline(never)]
pub(crate) fn try_curve(balls: &[Ball], sums: &Moments, degree: usize, max_travel: f64) -> Option<Terms> {
    let last = balls.last().surely_some().filter(|last| last.time <= MAX_MOVING_TICKS.into())?;
    let curve = solve(sums, &Goal::ending_at(last), degree, nearest);
    let sizes = [length(curve[0]), length(curve[1]), length(curve[2])];
    let bend = sizes[1] + sizes[2];
    // Across a gap in time, a curve could meet every frame and still swing far out between them.
    let is_tame =
        bend * bend <= BEND_PER_REACH_SQUARED * sums.reach_squared + FREE_BEND_SQUARED && sizes[0] + bend <= max_travel;
    let (polynomial, margin) = (Polynomial::new(curve, last.time), evaluation_error(sizes));
    // A curve that is too long mostly fails near its end.
    let is_sound = is_tame
        && balls.iter().rev().all(|ball| ball.holds(polynomial.at(ball.time), margin))
        && (balls.len() > degree || keeps_near_chords(&polynomial, balls));
    is_sound.then(|| [to_lattice(curve[0]), to_lattice(curve[1]), to_lattice(curve[2])])
}

/// A curve with a term for each frame fits anything, even a teleport, around which it would ring. So halfway between
/// two frames it may leave their chord by only a share of that chord.
pub(crate) fn keeps_near_chords(polynomial: &Polynomial, balls: &[Ball]) -> bool {
    let mut from = Ball::default();
    balls.iter().all(|to| {
        let (time, centre) = ((from.time + to.time) * 0.5, scale(add(from.centre, to.centre), 0.5));
        let radius = to.radius + CHORD_SHARE * length(sub(to.centre, from.centre));
        from = *to;
        Ball { time, centre, radius, weight: 0.0 }.holds(polynomial.at(time), 0.0)
    })
}
