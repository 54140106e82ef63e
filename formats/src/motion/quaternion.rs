//! Rotations in `f64`, as `x, y, z, w`.

pub type Quaternion = [f64; 4];

pub fn dot<const N: usize>(a: [f64; N], b: [f64; N]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// `a + b × factor`.
pub fn add_scaled<const N: usize>(a: [f64; N], b: [f64; N], factor: f64) -> [f64; N] {
    std::array::from_fn(|axis| a[axis] + b[axis] * factor)
}

/// Of unit length, with `w` not negative.
pub fn canonical(rotation: Quaternion) -> Quaternion {
    add_scaled([0.0; 4], rotation, dot(rotation, rotation).sqrt().recip().copysign(rotation[3] + 0.0))
}

/// The rotation that takes the axes to these, which are of unit length, square to each other and right-handed.
pub fn of_axes([x, y, z]: [[f64; 3]; 3]) -> Quaternion {
    // Each row is the quaternion times one of its parts. That of the largest part loses the fewest digits.
    let rows = [
        [1.0 + x[0] - y[1] - z[2], x[1] + y[0], x[2] + z[0], y[2] - z[1]],
        [x[1] + y[0], 1.0 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]],
        [x[2] + z[0], y[2] + z[1], 1.0 - x[0] - y[1] + z[2], x[1] - y[0]],
        [y[2] - z[1], z[0] - x[2], x[1] - y[0], 1.0 + x[0] + y[1] + z[2]],
    ];
    canonical(rows[(0..4).max_by(|&a, &b| rows[a][a].total_cmp(&rows[b][b])).unwrap_or(3)])
}

/// `b`, then `a`.
pub fn product([x, y, z, w]: Quaternion, [a, b, c, d]: Quaternion) -> Quaternion {
    [
        w * a + x * d + y * c - z * b,
        w * b + y * d + z * a - x * c,
        w * c + z * d + x * b - y * a,
        w * d - x * a - y * b - z * c,
    ]
}

/// The unit axis and the angle, up to π, of the shortest turn from `from` to `to`. No turn has the x axis.
pub fn turn_between([x, y, z, w]: Quaternion, to: Quaternion) -> ([f64; 3], f64) {
    let [x, y, z, w] = canonical(product(to, [-x, -y, -z, w]));
    let sine = dot([x, y, z], [x, y, z]).sqrt();
    (if sine > 0.0 { [x / sine, y / sine, z / sine] } else { [1.0, 0.0, 0.0] }, 2.0 * sine.atan2(w))
}

/// `start`, turned about a unit axis of the world.
pub fn turned(start: Quaternion, [x, y, z]: [f64; 3], angle: f64) -> Quaternion {
    let (sine, cosine) = (angle / 2.0).sin_cos();
    product([x * sine, y * sine, z * sine, cosine], start)
}
