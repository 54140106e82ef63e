//! The little `f64` vector algebra that fitting needs.

pub(crate) type Vector = [f64; 3];

pub(crate) fn add(a: Vector, b: Vector) -> Vector {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

pub(crate) fn sub(a: Vector, b: Vector) -> Vector {
    add(a, scale(b, -1.0))
}

pub(crate) fn scale(a: Vector, factor: f64) -> Vector {
    [a[0] * factor, a[1] * factor, a[2] * factor]
}

// As a call it costs each caller the stack for two vectors.
#[inline]
pub(crate) fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub(crate) fn cross(a: Vector, b: Vector) -> Vector {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

pub(crate) fn length(a: Vector) -> f64 {
    libm::sqrt(dot(a, a))
}

/// The nearest integer; it saturates, and NaN gives 0.
pub(crate) fn round(value: f64) -> i32 {
    (value + 0.5f64.copysign(value)) as i32
}

/// The nearest lattice point, for coordinates below 2⁵¹: the sum has no room for a fraction, and so rounds.
pub(crate) fn nearest(a: Vector) -> Vector {
    const ROUNDER: Vector = [(3u64 << 51) as f64; 3];
    sub(add(a, ROUNDER), ROUNDER)
}

pub(crate) fn to_lattice(a: Vector) -> [i32; 3] {
    [round(a[0]), round(a[1]), round(a[2])]
}

pub(crate) fn from_lattice(a: [i32; 3]) -> Vector {
    [a[0].into(), a[1].into(), a[2].into()]
}

/// `a` unless `b` is less. `f64::min` would call the C library on some targets.
pub(crate) fn lesser(a: f64, b: f64) -> f64 {
    if b < a { b } else { a }
}

/// `a` unless `b` is greater.
pub(crate) fn greater(a: f64, b: f64) -> f64 {
    if b > a { b } else { a }
}
