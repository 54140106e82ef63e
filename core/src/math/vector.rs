//! Integer vectors, and boxes of them. The caller keeps them in range.

#[cfg(any(feature = "collide", feature = "fence"))]
pub(crate) fn minus(a: &[i32; 3], b: &[i32; 3]) -> [i32; 3] {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

/// `==` without a branch or a call to `memcmp`.
#[cfg(any(feature = "collide", feature = "fence"))]
pub(crate) fn same(a: &[i32; 3], b: &[i32; 3]) -> bool {
    (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) == 0
}

#[inline]
#[cfg(feature = "voxel")]
pub(crate) fn difference(a: [i32; 3], b: [i32; 3]) -> [i64; 3] {
    core::array::from_fn(|axis| i64::from(a[axis]) - i64::from(b[axis]))
}

#[cfg(feature = "voxel")]
pub(crate) fn dot(a: [i64; 3], b: [i64; 3]) -> i64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[cfg(feature = "voxel")]
pub(crate) fn cross(a: [i64; 3], b: [i64; 3]) -> [i64; 3] {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

/// Whether a box overlaps or touches the one from `min` to `max`.
#[cfg(any(feature = "collide", feature = "fence"))]
pub(crate) fn overlap(a: &super::Aabb<i32>, min: &[i32; 3], max: &[i32; 3]) -> bool {
    let apart = |axis: usize| (a.min[axis] > max[axis]) | (min[axis] > a.max[axis]);
    !(apart(0) | apart(1) | apart(2))
}
