//! The corners and faces of what lies behind some planes.
//!
//! A large box is cut by one plane after another. Every corner is where three planes meet, so a corner's neighbours are
//! found by the pairs of its planes, as in "Meshless Voronoi on the GPU" by Ray, Sokolov, Lefebvre and Lévy (2018).

use heapless::Vec;

use super::convex::{Bounds, Convex};
use super::plane::Plane;
use super::vector::{Vec3, smaller};
use crate::shapes::part::{MAX_CORNERS, MAX_FACES, MAX_VERTICES};

/// Room for a part's planes and, after them, those of the large box.
const PLANES: usize = 64;

/// Room for the corners, and for those that a cut makes before it drops others.
const CORNERS: usize = 128;

/// A plane that cuts no deeper than this adds no face. Less would leave corners that only rounding tells apart.
const LEAST_CUT: f32 = 1.0 / 1024.0;

/// Every plane is at least this far from a part's middle, so that no part is flat or like a needle.
const LEAST_DEPTH: f32 = 0.2;

/// A face. Its corners run counter-clockwise from outside.
#[derive(Clone, Copy)]
pub(crate) struct Polygon<'a> {
    pub plane: Plane,
    pub corners: &'a [Vec3],
}

impl<'a> Polygon<'a> {
    pub fn edges(&self) -> impl Iterator<Item = (Vec3, Vec3)> + use<'a> {
        let corners = self.corners.iter().copied();
        self.corners.last().copied().into_iter().chain(corners.clone()).zip(corners)
    }

    pub fn middle(&self) -> Vec3 {
        mean(self.corners)
    }

    pub fn area(&self) -> f32 {
        let [first, rest @ ..] = self.corners else { return 0.0 };
        let twice = |(&a, &b): (&Vec3, &Vec3)| (a - *first).cross(b - *first).dot(self.plane.normal);
        rest.iter().zip(rest.iter().skip(1)).map(twice).sum::<f32>() / 2.0
    }
}

fn mean(points: &[Vec3]) -> Vec3 {
    points.iter().fold(Vec3::ZERO, |sum, &point| sum + point) * (1.0 / points.len().max(1) as f32)
}

#[derive(Clone, Copy, Default)]
struct Corner {
    place: Vec3,
    /// Counter-clockwise from outside.
    planes: [u8; 3],
}

pub(crate) struct Polytope {
    /// No part reaches out of this box.
    limits: Bounds,
    /// While cutting: the corners so far, their heights over the plane, those that it drops, and for two planes, the
    /// corner that has them in that order.
    draft: [Corner; CORNERS],
    used: usize,
    heights: [f32; CORNERS],
    dropped: [u8; CORNERS],
    corner_of: [[u8; PLANES]; PLANES],
    /// The result: each vertex once, the corners of one face after another, and each face's plane and end among them.
    vertices: Vec<Vec3, MAX_VERTICES>,
    corners: Vec<Vec3, MAX_CORNERS>,
    faces: Vec<(Plane, usize), MAX_FACES>,
}

impl Polytope {
    pub fn new(limits: Bounds) -> Self {
        Self {
            limits,
            draft: [Corner::default(); CORNERS],
            used: 0,
            heights: [0.0; CORNERS],
            dropped: [0; CORNERS],
            corner_of: [[0; PLANES]; PLANES],
            vertices: Vec::new(),
            corners: Vec::new(),
            faces: Vec::new(),
        }
    }

    /// Finds the faces of `part`, drops its planes that have none, and sets its bounds and middle.
    ///
    /// Gives `None` if the part is empty, too thin, or not within the limits. Neither is then of any use.
    pub fn build(&mut self, part: &mut Convex) -> Option<()> {
        self.start();
        for (index, plane) in part.planes().iter().enumerate() {
            self.cut(plane, index as u8)?;
        }
        let mut first_corners = [None; MAX_FACES];
        self.vertices.clear();
        for (corner, &Corner { place, planes }) in self.draft.iter().take(self.used).enumerate() {
            self.vertices.push(place).ok()?;
            for plane in planes {
                *first_corners.get_mut(usize::from(plane))? = Some(corner);
            }
        }
        self.corners.clear();
        self.faces.clear();
        for (index, (plane, first)) in part.planes().iter().zip(first_corners).enumerate() {
            if let Some(first) = first {
                self.walk_round(index as u8, first)?;
                self.faces.push((*plane, self.corners.len())).ok()?;
            }
        }
        part.retain(|index| first_corners.get(index).is_some_and(Option::is_some));
        (part.bounds, part.middle) = (Bounds::around(self.vertices.iter().copied()), mean(&self.vertices));
        (!part.is_vacant() && part.height(part.middle) <= -LEAST_DEPTH).then_some(())
    }

    /// Where more than three planes meet, a vertex comes more than once.
    pub fn vertices(&self) -> &[Vec3] {
        &self.vertices
    }

    /// One for each of the part's planes, in their order.
    pub fn faces(&self) -> impl Iterator<Item = Polygon<'_>> {
        self.faces.iter().scan(0, |start, &(plane, end)| {
            Some(Polygon { plane, corners: self.corners.get(core::mem::replace(start, end)..end)? })
        })
    }

    pub fn area(&self) -> f32 {
        self.faces().map(|face| face.area()).sum()
    }

    pub fn volume(&self) -> f32 {
        let middle = mean(&self.vertices);
        self.faces().map(|face| face.area() * face.plane.height(middle) / -3.0).sum()
    }

    /// How far the part reaches along a direction.
    pub fn support(&self, direction: Vec3) -> f32 {
        -self.vertices.iter().fold(f32::MAX, |least, &vertex| smaller(least, -direction.dot(vertex)))
    }

    fn start(&mut self) {
        self.used = 0;
        for corner in 0..8u8 {
            let is_high = |axis: usize| corner >> axis & 1;
            let place = |axis: usize| if is_high(axis) == 1 { self.limits.high } else { self.limits.low }.0[axis];
            let [x, y, z] = [0, 1, 2].map(|axis| (MAX_FACES + 2 * axis) as u8 + is_high(axis));
            let planes = if corner.count_ones() % 2 == 1 { [x, y, z] } else { [x, z, y] };
            self.put(self.used, Corner { place: Vec3([place(0), place(1), place(2)]), planes });
            self.used += 1;
        }
    }

    fn put(&mut self, index: usize, corner: Corner) {
        let [a, b, c] = corner.planes;
        self.draft[index % CORNERS] = corner;
        for (from, to) in [(a, b), (b, c), (c, a)] {
            self.corner_of[usize::from(from) % PLANES][usize::from(to) % PLANES] = index as u8;
        }
    }

    fn corner_with(&self, from: u8, to: u8) -> usize {
        usize::from(self.corner_of[usize::from(from) % PLANES][usize::from(to) % PLANES]) % CORNERS
    }

    /// Drops the corners in front of a plane, and makes one on each edge that it crosses.
    fn cut(&mut self, plane: &Plane, index: u8) -> Option<()> {
        let mut count = 0;
        for (corner, (Corner { place, .. }, height)) in
            self.draft.iter().zip(&mut self.heights).take(self.used).enumerate()
        {
            *height = plane.height(*place);
            // Written first and counted after, since a branch here is hard to predict.
            self.dropped[count % CORNERS] = corner as u8;
            count += usize::from(*height > LEAST_CUT);
        }
        let mut faces_left = 0u64;
        for rank in 0..count {
            let outer = usize::from(self.dropped[rank % CORNERS]) % CORNERS;
            let Corner { place, planes: [a, b, c] } = self.draft[outer];
            for (from, to) in [(a, b), (b, c), (c, a)] {
                let inner = self.corner_with(to, from);
                if self.heights[inner] > LEAST_CUT {
                    continue;
                }
                // Rounding may make a plane seem to cross a face twice.
                let face = 1 << (usize::from(from) % PLANES);
                faces_left = (faces_left & face == 0).then_some(faces_left | face)?;
                let share = smaller(self.heights[outer] / (self.heights[outer] - self.heights[inner]), 1.0);
                let place = place + (self.draft[inner].place - place) * share;
                self.put(self.used, Corner { place, planes: [from, to, index] });
                self.used += 1;
            }
        }
        for rank in (0..count).rev() {
            self.used -= 1;
            let hole = usize::from(self.dropped[rank % CORNERS]);
            if hole < self.used {
                self.put(hole, self.draft[self.used % CORNERS]);
            }
        }
        Some(())
    }

    fn walk_round(&mut self, face: u8, first: usize) -> Option<()> {
        let mut corner = first % CORNERS;
        loop {
            let Corner { place, planes: [a, b, c] } = self.draft[corner];
            self.corners.push(place).ok()?;
            let before = if a == face {
                c
            } else if b == face {
                a
            } else {
                b
            };
            corner = self.corner_with(face, before);
            if corner == first {
                return Some(());
            }
        }
    }
}
