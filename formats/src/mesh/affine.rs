//! Transforms that scale, turn and move a mesh.

use std::array::from_fn;

/// An affine transform as three rows. The last column is the translation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Affine(pub [[f64; 4]; 3]);

impl Affine {
    /// The transform that changes nothing.
    pub const IDENTITY: Self = Self::scale([1.0; 3]);

    /// Scales each axis about the origin.
    pub const fn scale([x, y, z]: [f64; 3]) -> Self {
        Self([[x, 0.0, 0.0, 0.0], [0.0, y, 0.0, 0.0], [0.0, 0.0, z, 0.0]])
    }

    /// Moves by a vector.
    pub const fn translation([x, y, z]: [f64; 3]) -> Self {
        Self([[1.0, 0.0, 0.0, x], [0.0, 1.0, 0.0, y], [0.0, 0.0, 1.0, z]])
    }

    /// Turns by a quaternion, which need not be of unit length.
    pub(crate) fn rotation([x, y, z, w]: [f64; 4]) -> Self {
        let norm = x * x + y * y + z * z + w * w;
        let s = if norm > 0.0 { 2.0 / norm } else { 0.0 };
        Self([
            [1.0 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w), 0.0],
            [s * (x * y + z * w), 1.0 - s * (x * x + z * z), s * (y * z - x * w), 0.0],
            [s * (x * z - y * w), s * (y * z + x * w), 1.0 - s * (x * x + y * y), 0.0],
        ])
    }

    /// From a 4 × 4 matrix that is stored column by column.
    pub(crate) fn from_columns(matrix: [f64; 16]) -> Self {
        Self(from_fn(|row| from_fn(|column| matrix[4 * column + row])))
    }

    /// This transform, followed by `next`.
    #[must_use]
    pub fn then(&self, next: &Self) -> Self {
        let [x, y, z] = self.0;
        let w = [0.0, 0.0, 0.0, 1.0];
        Self(next.0.map(|row| from_fn(|i| row[0] * x[i] + row[1] * y[i] + row[2] * z[i] + row[3] * w[i])))
    }

    /// Where `point` goes.
    pub fn point(&self, point: [f64; 3]) -> [f64; 3] {
        self.0.map(|[x, y, z, shift]| dot([x, y, z], point) + shift)
    }

    /// Whether this turns a right hand into a left one.
    pub fn mirrors(&self) -> bool {
        let [x, y, z] = self.linear();
        dot(x, cross(y, z)) < 0.0
    }

    /// Whether this shrinks everything to a point or a line, so that no face keeps any area.
    pub(crate) fn collapses(&self) -> bool {
        /// What rounding leaves of a zero, after a chain of rotations.
        const NOISE: f64 = 1e-14;
        let [x, y, z] = self.linear();
        let noise = NOISE * (dot(x, x) + dot(y, y) + dot(z, z));
        noise.is_finite()
            && [cross(y, z), cross(z, x), cross(x, y)].as_flattened().iter().all(|area| area.abs() <= noise)
    }

    /// The unit normal, after the transform, of a surface that had `normal` before it.
    pub(super) fn normal(&self, normal: [f64; 3]) -> [f64; 3] {
        let [x, y, z] = self.linear();
        let turned = [cross(y, z), cross(z, x), cross(x, y)].map(|cofactors| dot(cofactors, normal));
        let length = dot(turned, turned).sqrt() * if self.mirrors() { -1.0 } else { 1.0 };
        if length.is_normal() { turned.map(|value| value / length) } else { normal }
    }

    /// Where the three axes go.
    pub(crate) fn axes(&self) -> [[f64; 3]; 3] {
        from_fn(|axis| self.0.map(|row| row[axis]))
    }

    fn linear(&self) -> [[f64; 3]; 3] {
        self.0.map(|[x, y, z, _]| [x, y, z])
    }
}

pub fn dot(a: [f64; 3], b: [f64; 3]) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub fn cross(a: [f64; 3], b: [f64; 3]) -> [f64; 3] {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}
