//! A convex part as the search keeps it: its planes, and the box around it.

use super::lanes::{Lanes, Points};
use super::plane::Plane;
use super::vector::{Matrix, Vec3, larger, smaller};
use crate::shapes::part::MAX_FACES;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub low: Vec3,
    pub high: Vec3,
}

impl Bounds {
    /// It overlaps nothing.
    pub const NONE: Self = Self { low: Vec3::splat(f32::MAX), high: Vec3::splat(f32::MIN) };

    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::NONE, |all, point| all.hull(Self { low: point, high: point }))
    }

    pub fn hull(self, other: Self) -> Self {
        Self { low: self.low.zip(other.low, smaller), high: self.high.zip(other.high, larger) }
    }

    pub fn meet(self, other: Self) -> Self {
        Self { low: self.low.zip(other.low, larger), high: self.high.zip(other.high, smaller) }
    }

    pub fn distance(&self, point: Vec3) -> f32 {
        (point - point.zip(self.low, larger).zip(self.high, smaller)).length()
    }

    pub fn grown(self, by: f32) -> Self {
        Self { low: self.low - Vec3::splat(by), high: self.high + Vec3::splat(by) }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        let meets = |axis: usize| (self.low.0[axis] <= other.high.0[axis]) & (other.low.0[axis] <= self.high.0[axis]);
        meets(0) & meets(1) & meets(2)
    }

    pub fn size(&self) -> Vec3 {
        self.high - self.low
    }
}

/// A box has six planes, in opposite pairs. A vacant place in a list of parts has none.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Convex {
    planes: [Plane; MAX_FACES],
    count: usize,
    /// These two follow the planes when a [`Polytope`](super::Polytope) is built from them.
    pub bounds: Bounds,
    pub middle: Vec3,
}

impl Convex {
    pub const VACANT: Self = Self {
        planes: [Plane { normal: Vec3::ZERO, offset: 0.0 }; MAX_FACES],
        count: 0,
        bounds: Bounds::NONE,
        middle: Vec3::ZERO,
    };

    /// A cube around a ball; or a prism or a tetrahedron, if it may not have so many faces.
    pub fn seed(middle: Vec3, frame: &Matrix, radius: f32, max_faces: usize) -> Self {
        let [x, y, z] = frame.0;
        let (cube, mut seed) = (frame.both_ways(), Self::VACANT);
        let normals: &[Vec3] = match max_faces {
            ..=4 => &[x, y * 2.83 - x, z * 2.45 - y * 1.41 - x, z * -2.45 - y * 1.41 - x],
            5 => &[x, -x, y, z * 1.73 - y, z * -1.73 - y],
            _ => &cube,
        };
        normals.iter().for_each(|normal| seed.add(Plane::through(middle, normal.unit_or_x()).pushed(radius)));
        seed
    }

    /// Whether its planes are those of a box, in their order.
    pub fn is_box(&self) -> bool {
        let [x, y, _] = self.box_frame().0;
        let normals = Matrix::frame(x, y).both_ways();
        self.count == 6 && self.planes.iter().zip(normals).all(|(plane, normal)| plane.normal.dot(normal) > 0.9999)
    }

    /// The axes of a box.
    pub fn box_frame(&self) -> Matrix {
        let [x, _, y, _, z, ..] = self.planes;
        Matrix([x.normal, y.normal, z.normal])
    }

    pub fn is_vacant(&self) -> bool {
        self.count == 0
    }

    pub fn planes(&self) -> &[Plane] {
        &self.planes[..self.count.min(MAX_FACES)]
    }

    pub fn planes_mut(&mut self) -> &mut [Plane] {
        &mut self.planes[..self.count.min(MAX_FACES)]
    }

    /// Does nothing past [`MAX_FACES`].
    pub fn add(&mut self, plane: Plane) {
        if let Some(slot) = self.planes.get_mut(self.count) {
            (*slot, self.count) = (plane, self.count + 1);
        }
    }

    /// Keeps the planes whose indices `keeps` accepts, in their order.
    pub fn retain(&mut self, keeps: impl Fn(usize) -> bool) {
        for index in 0..core::mem::take(&mut self.count).min(MAX_FACES) {
            if keeps(index) {
                self.add(self.planes[index]);
            }
        }
    }

    /// The greatest height over a plane: negative inside, and outside no more than the distance.
    pub fn height(&self, point: Vec3) -> f32 {
        self.planes().iter().fold(f32::MIN, |most, plane| larger(most, plane.height(point)))
    }

    /// How far a point is from the part, or a little more: the way to where it lands inside, after it has dropped onto
    /// the planes that it is in front of.
    pub fn distance(&self, point: Vec3) -> f32 {
        const DROPS: u32 = 6;
        let mut landed = point;
        for _ in 0..DROPS {
            let higher = |best: (f32, Vec3), next: (f32, Vec3)| if next.0 > best.0 { next } else { best };
            let (height, normal) =
                self.planes().iter().map(|plane| (plane.height(landed), plane.normal)).fold((0.0, Vec3::ZERO), higher);
            if height < 1e-3 {
                return (point - landed).length() + height;
            }
            landed = landed - normal * height;
        }
        let share_inside =
            |plane: &Plane| plane.height(self.middle) / smaller(plane.normal.dot(self.middle - landed), -1e-6);
        let share = self.planes().iter().map(share_inside).fold(1.0, smaller);
        (point - self.middle - (landed - self.middle) * share).length()
    }

    pub fn is_within(&self, point: Vec3, reach: f32) -> bool {
        let height = self.height(point);
        !self.is_vacant() && (height <= 0.0 || (height <= reach && self.distance(point) <= reach))
    }

    /// [`Self::height`]. Once all of them are above `enough`, they may stay too low.
    #[inline(always)]
    pub fn heights(&self, points: &Points, enough: f32) -> Lanes {
        let mut most = Lanes::splat(f32::MIN);
        for planes in self.planes().chunks(6) {
            for plane in planes {
                most = most.max(points.dot(plane.normal) - plane.offset);
            }
            if most.all_above(enough) {
                break;
            }
        }
        most
    }
}
