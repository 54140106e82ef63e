//! Products of integer vectors. The caller keeps them in range.

#[inline]
pub(crate) fn difference(a: [i32; 3], b: [i32; 3]) -> [i64; 3] {
    core::array::from_fn(|axis| i64::from(a[axis]) - i64::from(b[axis]))
}

pub(crate) fn dot(a: [i64; 3], b: [i64; 3]) -> i64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub(crate) fn cross(a: [i64; 3], b: [i64; 3]) -> [i64; 3] {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}
