//! Vectors and matrices of floats. Only operations that IEEE 754 defines exactly are used, so the bits never differ.

use core::ops::{Add, AddAssign, Mul, Neg, Sub};

use crate::math::hash::Random;

// `f32::min` and `f32::max` may give either zero, and take several instructions.
pub(crate) fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

pub(crate) fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// From 0 up to, but without, 1.
pub(crate) fn unit_float(random: &mut Random) -> f32 {
    (random.next() >> 8) as f32 / (1 << 24) as f32
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Vec3(pub [f32; 3]);

impl Vec3 {
    pub const ZERO: Self = Self([0.0; 3]);

    pub const fn splat(value: f32) -> Self {
        Self([value; 3])
    }

    pub fn of_ints([x, y, z]: [i32; 3]) -> Self {
        Self([x as f32, y as f32, z as f32])
    }

    /// A direction at random.
    pub fn random(random: &mut Random) -> Self {
        (Self([unit_float(random), unit_float(random), unit_float(random)]) - Self::splat(0.5)).unit_or_x()
    }

    pub fn zip(self, other: Self, each: impl Fn(f32, f32) -> f32) -> Self {
        let (Self([x, y, z]), Self([a, b, c])) = (self, other);
        Self([each(x, a), each(y, b), each(z, c)])
    }

    pub fn dot(self, other: Self) -> f32 {
        let Self([x, y, z]) = self.zip(other, |a, b| a * b);
        x + y + z
    }

    pub fn cross(self, Self([a, b, c]): Self) -> Self {
        let Self([x, y, z]) = self;
        Self([y * c - z * b, z * a - x * c, x * b - y * a])
    }

    pub fn length(self) -> f32 {
        libm::sqrtf(self.dot(self))
    }

    /// `None` if it is too short to have a direction.
    pub fn unit(self) -> Option<Self> {
        let length = self.length();
        (length > 1e-12).then(|| self * (1.0 / length))
    }

    pub fn unit_or_x(self) -> Self {
        self.unit().unwrap_or(Self([1.0, 0.0, 0.0]))
    }

    /// Some unit vector at a right angle to this unit vector.
    pub fn across(self) -> Self {
        let Self([x, y, z]) = self;
        if x.abs() > z.abs() { Self([-y, x, 0.0]) } else { Self([0.0, -z, y]) }.unit_or_x()
    }
}

impl Add for Vec3 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.zip(other, |a, b| a + b)
    }
}

impl AddAssign for Vec3 {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Vec3 {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a - b)
    }
}

impl Mul<f32> for Vec3 {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        self.zip(self, |a, _| a * factor)
    }
}

impl Neg for Vec3 {
    type Output = Self;

    fn neg(self) -> Self {
        self * -1.0
    }
}

/// Three rows. Those of a frame are its axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Matrix(pub [Vec3; 3]);

impl Matrix {
    pub const IDENTITY: Self = Self([Vec3([1.0, 0.0, 0.0]), Vec3([0.0, 1.0, 0.0]), Vec3([0.0, 0.0, 1.0])]);

    pub fn outer(Vec3([x, y, z]): Vec3, row: Vec3) -> Self {
        Self([row * x, row * y, row * z])
    }

    /// The right-handed frame whose first axis is the unit vector `first`, and whose second leans towards `second`.
    pub fn frame(first: Vec3, second: Vec3) -> Self {
        let third = first.cross(second.unit_or_x());
        let third = if third.length() > 0.1 { third } else { first.across() };
        let second = third.cross(first).unit_or_x();
        Self([first, second, first.cross(second)])
    }

    pub fn times(&self, column: Vec3) -> Vec3 {
        let [x, y, z] = self.0;
        Vec3([x.dot(column), y.dot(column), z.dot(column)])
    }

    /// The transpose times a column. For a frame, that leads back out of it.
    pub fn back(&self, Vec3([a, b, c]): Vec3) -> Vec3 {
        let [x, y, z] = self.0;
        x * a + y * b + z * c
    }

    /// Each axis, and then its opposite.
    pub fn both_ways(&self) -> [Vec3; 6] {
        let [x, y, z] = self.0;
        [x, -x, y, -y, z, -z]
    }

    pub fn trace(&self) -> f32 {
        let [Vec3([x, ..]), Vec3([_, y, _]), Vec3([.., z])] = self.0;
        x + y + z
    }

    /// The column that this symmetric, positive matrix takes to `product`, or zero if rounding hides it.
    pub fn solve(&self, product: Vec3) -> Vec3 {
        let scale = 1.0 / (self.trace() + 1e-20);
        let [x, y, z] = (*self * scale).0;
        let determinant = x.dot(y.cross(z));
        let scaled = Self([y.cross(z), z.cross(x), x.cross(y)]).back(product * scale);
        if determinant > 1e-8 { scaled * (1.0 / determinant) } else { Vec3::ZERO }
    }
}

impl Add for Matrix {
    type Output = Self;

    fn add(self, Self([a, b, c]): Self) -> Self {
        let [x, y, z] = self.0;
        Self([x + a, y + b, z + c])
    }
}

impl Mul<f32> for Matrix {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        let [x, y, z] = self.0;
        Self([x * factor, y * factor, z * factor])
    }
}
