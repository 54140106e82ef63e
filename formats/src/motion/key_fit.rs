//! Fits the keys of the paper's tool, by its thresholds.
//!
//! Jeruzalski et al., "Collision-Aware and Online Compression of Rigid Body Simulations via Integrated Error
//! Minimization" (SCA 2018). A segment grows frame by frame while its sum of squared errors stays under one threshold.
//! A peak in that sum's second difference is a collision, and gets a key on either side. No single frame is bounded.

use std::f64::consts::TAU;

use super::Pose;
use super::keys::{BodyKeys, PositionKey, RotationKey, Turn};
use super::quaternion::{add_scaled, canonical, dot, turn_between};
use super::settings::Thresholds;

/// A collision is taken to last this many frames.
const COLLISION_FRAMES: usize = 2;
/// The frames at which a long rotation segment is tried, so that each new frame costs the same.
const ROTATION_SAMPLES: usize = 12;

/// Fits one body's poses at `times`, of which there is at least one. `is_touching` is asked about each frame.
pub fn fit(times: &[f64], poses: &[Pose], is_touching: impl Fn(usize) -> bool, limits: &Thresholds) -> BodyKeys {
    let mut forced = vec![false; times.len() + COLLISION_FRAMES];
    for frame in (0..times.len()).filter(|&frame| is_touching(frame) != (frame > 0 && is_touching(frame - 1))) {
        (forced[frame], forced[frame + COLLISION_FRAMES]) = (true, true);
    }
    forced.truncate(times.len());
    forced[times.len() - 1] = true;
    let body = Body { times, poses };
    BodyKeys {
        positions: place_keys::<Parabola>(&body, &forced, limits.position_threshold, limits.position_peak_threshold),
        rotations: place_keys::<Spin>(&body, &forced, limits.rotation_threshold, limits.rotation_peak_threshold),
    }
}

struct Body<'a> {
    times: &'a [f64],
    poses: &'a [Pose],
}

/// Running sums over the frames of a segment.
trait Sums: Copy + Default {
    type Key;

    /// Takes in frame `end` of the segment from `start`.
    fn with(self, body: &Body<'_>, start: usize, end: usize) -> Self;

    /// The best key at `end`, and its sum of squared errors.
    fn solve(&self, body: &Body<'_>, start: usize, end: usize) -> (Self::Key, f64);
}

fn place_keys<S: Sums>(body: &Body<'_>, forced: &[bool], limit: f64, peak_limit: f64) -> Vec<S::Key> {
    let mut ends = vec![0];
    let (mut start, mut sums, mut errors) = (0, S::default(), [0.0; 2]);
    for frame in 1..forced.len() {
        sums = sums.with(body, start, frame);
        let error = if frame - start > 1 { sums.solve(body, start, frame).1 } else { 0.0 };
        let is_peak = (error - 2.0 * errors[1] + errors[0]).abs() > peak_limit;
        errors = [errors[1], error];
        if is_peak {
            ends.extend([frame - COLLISION_FRAMES, frame]);
        } else if error > limit {
            ends.push(frame - 1);
        }
        ends.extend(forced[frame].then_some(frame));
        if let Some(&last) = ends.last().filter(|last| **last != start) {
            (start, sums, errors) = (last, summed(body, last, frame), [0.0; 2]);
        }
    }
    ends.dedup();
    let starts = std::iter::once(&0).chain(&ends);
    starts.zip(&ends).map(|(&start, &end)| summed::<S>(body, start, end).solve(body, start, end).0).collect()
}

fn summed<S: Sums>(body: &Body<'_>, start: usize, end: usize) -> S {
    (start + 1..=end).fold(S::default(), |sums, frame| sums.with(body, start, frame))
}

/// With `t` and `x` counted from the segment's start: the sums of t², t³ and t⁴, of x·t and x·t², and of x².
#[derive(Clone, Copy, Default)]
struct Parabola {
    powers: [f64; 3],
    moments: [[f64; 3]; 2],
    squares: f64,
}

impl Sums for Parabola {
    type Key = PositionKey;

    fn with(self, body: &Body<'_>, start: usize, end: usize) -> Self {
        let (t, x) = (
            body.times[end] - body.times[start],
            add_scaled(body.poses[end].position, body.poses[start].position, -1.0),
        );
        Self {
            powers: add_scaled(self.powers, [1.0, t, t * t], t * t),
            moments: [add_scaled(self.moments[0], x, t), add_scaled(self.moments[1], x, t * t)],
            squares: self.squares + dot(x, x),
        }
    }

    fn solve(&self, body: &Body<'_>, start: usize, end: usize) -> (PositionKey, f64) {
        let [ex, ey, ez] = body.poses[end].position;
        let travel = add_scaled([ex, ey, ez], body.poses[start].position, -1.0);
        let (mut slope, mut error) = (travel, 0.0);
        if end - start > 1 {
            // Least squares for b in `travel·u² + b·(u − u²)`.
            let s = 1.0 / (body.times[end] - body.times[start]);
            let [u2, u3, u4] = [self.powers[0] * s * s, self.powers[1] * s * s * s, self.powers[2] * s * s * s * s];
            let [xu, xu2] = [self.moments[0].map(|sum| sum * s), self.moments[1].map(|sum| sum * s * s)];
            let (pull, weight) = (add_scaled(add_scaled(xu, xu2, -1.0), travel, u4 - u3), u2 - 2.0 * u3 + u4);
            if weight > 1e-12 {
                slope = pull.map(|pull| pull / weight);
            }
            error = self.squares - 2.0 * dot(travel, xu2) + dot(travel, travel) * u4 - 2.0 * dot(slope, pull)
                + dot(slope, slope) * weight;
        }
        ([body.times[end], slope[0], slope[1], slope[2], ex, ey, ez], error)
    }
}

/// The sum of the turns from each frame to the next, as axis times angle. It tells how many whole turns a segment holds.
#[derive(Clone, Copy, Default)]
struct Spin([f64; 3]);

impl Sums for Spin {
    type Key = RotationKey;

    fn with(self, body: &Body<'_>, _: usize, end: usize) -> Self {
        let (axis, angle) = turn_between(body.poses[end - 1].rotation, body.poses[end].rotation);
        Self(add_scaled(self.0, axis, angle))
    }

    fn solve(&self, body: &Body<'_>, start: usize, end: usize) -> (RotationKey, f64) {
        let key = |frame: usize| {
            let [x, y, z, _] = canonical(body.poses[frame].rotation);
            [body.times[frame], 0.0, x, y, z]
        };
        let (from, mut to) = (key(start), key(end));
        let Turn { axis, shortest, .. } = Turn::between(&from, &to);
        to[1] = shortest + TAU * ((dot(self.0, axis) - shortest) / TAU).round();

        let (turn, inner) = (Turn::between(&from, &to), (end - start).saturating_sub(1));
        let samples = inner.min(ROTATION_SAMPLES);
        let squared_error = |sample: usize| {
            let frame = start + 1 + (2 * sample + 1) * inner / (2 * samples);
            let fitted = turn.at((body.times[frame] - from[0]) / (to[0] - from[0]));
            2.0 - 2.0 * dot(fitted, canonical(body.poses[frame].rotation)).abs()
        };
        (to, (0..samples).map(squared_error).sum::<f64>() * (inner + 2) as f64 / samples.max(1) as f64)
    }
}
