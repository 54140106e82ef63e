//! Meshes made in code, for the tests and benchmarks of voxels, boxes and shapes.
#![allow(dead_code, reason = "each user takes a part")]

use std::f64::consts::TAU;

use gabion_core::Scalar;

pub type Point = [f64; 3];

/// Triangles, counter-clockwise from outside.
#[derive(Clone, Debug, Default)]
pub struct Shape(pub Vec<[Point; 3]>);

impl Shape {
    /// Two triangles a side, in the order −x, +x, −y, +y, −z, +z.
    pub fn cuboid(min: Point, max: Point) -> Self {
        let mut shape = Self::default();
        for (axis, side) in (0..3).flat_map(|axis| [(axis, 0), (axis, 1)]) {
            let mut corners = [[0, 0], [1, 0], [1, 1], [0, 1]].map(|[u, v]| {
                let mut high = [side; 3];
                (high[(axis + 1) % 3], high[(axis + 2) % 3]) = (u, v);
                std::array::from_fn(|axis| [min, max][high[axis]][axis])
            });
            if side == 0 {
                corners.reverse();
            }
            shape = shape.and(Self::quad(corners));
        }
        shape
    }

    pub fn cuboids(boxes: &[[Point; 2]]) -> Self {
        boxes.iter().fold(Self::default(), |all, &[min, max]| all.and(Self::cuboid(min, max)))
    }

    pub fn quad([a, b, c, d]: [Point; 4]) -> Self {
        Self(vec![[a, b, c], [a, c, d]])
    }

    /// A surface of `columns` by `rows` quads.
    pub fn patch(columns: usize, rows: usize, at: impl Fn(usize, usize) -> Point) -> Self {
        let quad = |(u, v)| Self::quad([at(u, v), at(u + 1, v), at(u + 1, v + 1), at(u, v + 1)]).0;
        Self((0..rows).flat_map(|v| (0..columns).map(move |u| (u, v))).flat_map(quad).collect())
    }

    /// A closed ring around the z axis, from its section as (radius, z) pairs.
    pub fn ring(section: &[[f64; 2]], segments: usize) -> Self {
        Self::patch(segments, section.len(), |u, v| {
            let ([radius, z], angle) = (section[v % section.len()], TAU * (u % segments) as f64 / segments as f64);
            [radius * angle.cos(), radius * angle.sin(), z]
        })
    }

    /// A closed ball of about this radius, with lumps of this relative height.
    pub fn ball(radius: f64, lumps: f64, segments: usize) -> Self {
        let rows = segments / 2;
        Self::patch(segments, rows, |u, v| {
            let (around, up) = (TAU * (u % segments) as f64 / segments as f64, TAU / 2.0 * v as f64 / rows as f64);
            let across = if v == 0 || v == rows { 0.0 } else { up.sin() };
            let [x, y, z] = [across * around.cos(), across * around.sin(), -up.cos()];
            let size = radius * (1.0 + lumps * (4.0 * x + 1.0).sin() * (3.0 * y).cos() * (3.5 * z + 0.5).cos());
            [x * size, y * size, z * size]
        })
    }

    pub fn and(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    pub fn map(self, change: impl Fn(Point) -> Point) -> Self {
        Self(self.0.into_iter().map(|corners| corners.map(&change)).collect())
    }

    pub fn moved(self, by: Point) -> Self {
        self.map(|point| std::array::from_fn(|axis| point[axis] + by[axis]))
    }

    pub fn without(self, unwanted: impl Fn(usize) -> bool) -> Self {
        Self(self.0.into_iter().enumerate().filter(|(index, _)| !unwanted(*index)).map(|(_, face)| face).collect())
    }

    pub fn flipped(mut self, chosen: impl Fn(usize) -> bool) -> Self {
        self.0.iter_mut().enumerate().filter(|(index, _)| chosen(*index)).for_each(|(_, face)| face.swap(1, 2));
        self
    }

    /// Three vertices a triangle.
    pub fn vertices<S: Scalar>(&self) -> Vec<[S; 3]> {
        self.0.iter().flatten().map(|point| point.map(|part| S::from_f64(part).unwrap())).collect()
    }

    /// The winding number at a point, by solid angles: it shares nothing with the rays of the product.
    pub fn winding(&self, point: Point) -> f64 {
        let dot = |a: Point, b: Point| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        let angles = self.0.iter().map(|corners| {
            let [a, b, c]: [Point; 3] = corners.map(|corner| std::array::from_fn(|axis| corner[axis] - point[axis]));
            let [to_a, to_b, to_c] = [a, b, c].map(|ray| dot(ray, ray).sqrt());
            let spread = to_a * to_b * to_c + dot(a, b) * to_c + dot(b, c) * to_a + dot(c, a) * to_b;
            dot(a, cross(b, c)).atan2(spread)
        });
        angles.sum::<f64>() / TAU
    }

    /// Whether a triangle meets the cube of this centre and half side, by separating axes.
    pub fn meets_cube(&self, centre: Point, half: f64) -> bool {
        let units = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
        self.0.iter().any(|corners| {
            let corners: [Point; 3] = corners.map(|corner| std::array::from_fn(|axis| corner[axis] - centre[axis]));
            let edge = |from: usize| -> Point {
                std::array::from_fn(|axis| corners[(from + 1) % 3][axis] - corners[from][axis])
            };
            let slanted = (0..9).map(|pair| cross(edge(pair / 3), units[pair % 3])).chain([cross(edge(0), edge(1))]);
            units.into_iter().chain(slanted).all(|axis| {
                let along = corners.map(|corner| (0..3).map(|part| corner[part] * axis[part]).sum::<f64>());
                let reach = half * axis.iter().map(|part| part.abs()).sum::<f64>();
                along.iter().any(|&at| at <= reach) && along.iter().any(|&at| at >= -reach)
            })
        })
    }
}

pub fn cross(a: Point, b: Point) -> Point {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}
