//! Guesses whether Y or Z is up, which a recording does not say.

use crate::view::Sample;

const Y: usize = 1;
const Z: usize = 2;
/// Bodies keep to a table or a floor if they reach this many times as far along it as off it.
const FLATNESS: f64 = 10.0;
/// The cosine within which an acceleration lies along an axis.
const ALONG: f64 = 0.97;
/// With fewer falls than this, or than twice those along Y, Y stays up.
const FEWEST_FALLS: i64 = 5;

/// Up is the axis that bodies do not leave the floor on, or else the one that they fall along.
pub fn seems_z_up(bodies: &[Vec<Sample>]) -> bool {
    let reach = |axis: usize| {
        let values = bodies.iter().flatten().filter_map(|sample| Some(sample.pose?.0[axis]));
        let [low, high] = values.fold([f64::MAX, f64::MIN], |[low, high], value| [low.min(value), high.max(value)]);
        (high - low).max(0.0)
    };
    // Friction and collisions push both ways, and so cancel.
    let falls = |axis: usize| {
        let accelerations = bodies.iter().flat_map(|samples| samples.array_windows().filter_map(acceleration));
        let is_along = |vector: &[f64; 3]| vector[axis].abs() > ALONG * vector.iter().copied().fold(0.0, f64::hypot);
        accelerations.filter(is_along).map(|vector| -vector[axis].signum() as i64).sum::<i64>()
    };
    let is_flat = FLATNESS * reach(Z) < reach(Y).min(reach(0));
    // A scene of two dimensions is flat too, but falls along Y.
    let falls_along_y = falls(Y) > bodies.iter().map(Vec::len).sum::<usize>() as i64 / 4;
    (is_flat && !falls_along_y) || falls(Z) >= FEWEST_FALLS.max(2 * falls(Y))
}

/// Only its direction is right.
fn acceleration([before, now, after]: &[Sample; 3]) -> Option<[f64; 3]> {
    let (early, middle, late) = (before.pose?.0, now.pose?.0, after.pose?.0);
    let change = |axis: usize| {
        (late[axis] - middle[axis]) / (after.time - now.time) - (middle[axis] - early[axis]) / (now.time - before.time)
    };
    Some([0, Y, Z].map(change))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn body(path: impl Fn(f64) -> [f64; 3]) -> Vec<Sample> {
        let sample = |time| Sample { time, pose: Some((path(time), [0.0, 0.0, 0.0, 1.0])), waits: false };
        (0..200).map(|frame| sample(f64::from(frame) / 60.0)).collect()
    }

    #[test]
    fn up_is_where_bodies_fall_from_or_what_they_roll_across() {
        let bounce = |time: f64| 5.0 * time.fract() * (1.0 - time.fract());
        assert!(seems_z_up(&[body(|time| [time, 3.0 * time, bounce(time)])]));
        assert!(!seems_z_up(&[body(|time| [time, bounce(time), 3.0 * time])]));
        assert!(!seems_z_up(&[body(|time| [time, bounce(time), 0.0])]));
        assert!(seems_z_up(&[body(|time| [(4.0 * time).cos(), (4.0 * time).sin(), 0.1])]));
        assert!(!seems_z_up(&[body(|time| [(4.0 * time).cos(), 0.1, (4.0 * time).sin()])]));
        assert!(!seems_z_up(&[body(|_| [1.0; 3])]) && !seems_z_up(&[]));
    }
}
