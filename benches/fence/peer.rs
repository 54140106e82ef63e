//! The peer: Amanatides and Woo's loop in floating point, as their paper gives it.

pub type Point = [f32; 3];

/// Visits each block from the one that holds `from` to the one that holds `to`, with the share of the line at which it
/// is left. Counting the steps is the quickest way to end, and keeps rounding from making the loop endless.
#[inline]
pub fn amanatides_woo(from: Point, to: Point, mut visit: impl FnMut([i32; 3], f32)) {
    let [mut x, mut y, mut z] = from.map(floor);
    let steps: i32 = (0..3).map(|axis| (floor(to[axis]) - floor(from[axis])).abs()).sum();
    let [(step_x, delta_x, mut max_x), (step_y, delta_y, mut max_y), (step_z, delta_z, mut max_z)] =
        std::array::from_fn(|axis| {
            let (run, inside) = (to[axis] - from[axis], from[axis] - floor(from[axis]) as f32);
            let delta = 1.0 / run.abs();
            if run < 0.0 { (-1, delta, inside * delta) } else { (1, delta, (1.0 - inside) * delta) }
        });
    for _ in 0..steps {
        if max_x < max_y && max_x < max_z {
            visit([x, y, z], max_x);
            (x, max_x) = (x + step_x, max_x + delta_x);
        } else if max_y < max_z {
            visit([x, y, z], max_y);
            (y, max_y) = (y + step_y, max_y + delta_y);
        } else {
            visit([x, y, z], max_z);
            (z, max_z) = (z + step_z, max_z + delta_z);
        }
    }
    visit([x, y, z], 1.0);
}

/// Without SSE4.1, `f32::floor` is a library call.
#[inline]
fn floor(value: f32) -> i32 {
    value as i32 - i32::from(value < (value as i32) as f32)
}
