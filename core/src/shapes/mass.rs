//! The volume, centre and inertia of the parts together.
//!
//! Each part is summed exactly, as tetrahedra about its middle. What earlier parts hold of it is then taken off, by
//! points that are spread through the same cones.

use super::geometry::{Convex, LANES, Lanes, Matrix, Polygon, Samples, Vec3};
use super::options::Mass;
use super::output::plain;
use super::prepare::Layout;
use super::search::Search;
use crate::base::invariant::Invariant;

/// Points in all the parts, and the fewest in one. More would count the overlaps more closely.
const POINTS: usize = 1 << 17;
const LEAST_POINTS: usize = 1 << 10;

/// Sums over a volume: of 1, of the position, and of its products with itself.
#[derive(Clone, Copy, Default)]
struct Moments {
    volume: f32,
    first: Vec3,
    second: Matrix,
}

impl Moments {
    fn add(&mut self, other: &Self) {
        self.volume += other.volume;
        self.first += other.first;
        self.second = self.second + other.second;
    }

    fn add_point(&mut self, point: Vec3, volume: f32) {
        self.volume += volume;
        self.first += point * volume;
        self.second = self.second + Matrix::outer(point, point * volume);
    }

    /// A twentieth of the volume at each corner and the rest at the centre give a tetrahedron's moments exactly.
    fn add_tetrahedron(&mut self, corners @ [apex, a, b, c]: [Vec3; 4]) {
        let volume = (a - apex).cross(b - apex).dot(c - apex) / 6.0;
        corners.into_iter().for_each(|corner| self.add_point(corner, volume / 20.0));
        self.add_point((apex + a + b + c) * 0.25, volume * 0.8);
    }
}

pub(super) fn of_parts(search: &mut Search<'_>, layout: &Layout) -> Mass {
    let Search { cover, polytope, .. } = search;
    let origin = (cover.bounds().low + cover.bounds().high) * 0.5;
    let (mut all, points) = (Moments::default(), LEAST_POINTS.max(POINTS / cover.count().max(1)) as f32);
    for (index, part) in cover.parts() {
        polytope.build(&mut { *part }).surely();
        let earlier = cover.neighbours(part.bounds, |other| other < index);
        let density = points / polytope.area();
        // Each part is summed on its own, so that small terms are not lost in a large sum.
        let mut own = Moments::default();
        for face in polytope.faces() {
            let first = face.corners.first().copied().surely();
            face.edges().for_each(|(a, b)| own.add_tetrahedron([part.middle, first, a, b].map(|at| at - origin)));
            if !earlier.is_empty() {
                let mut shared = Moments::default();
                for_each_held(&face, part.middle, density, &earlier, |at, volume| {
                    shared.add_point(at - origin, -volume)
                });
                own.add(&shared);
            }
        }
        all.add(&own);
    }
    in_mesh_units(&all, origin, layout)
}

/// Visits points of the cone from `apex` to a face that other parts hold, each with the volume that it stands for.
fn for_each_held(face: &Polygon<'_>, apex: Vec3, density: f32, others: &[&Convex], mut visit: impl FnMut(Vec3, f32)) {
    /// Steps of this size go with the golden ones across the face to fill three dimensions evenly.
    const SILVER: f32 = 0.414_213_56;
    let mut turns = Lanes::COUNTING * SILVER;
    for batch in Samples::new(face, density, [0.5; 2]) {
        turns = turns + LANES as f32 * SILVER;
        turns = turns - turns.round();
        // The root brings the points nearer to the face, where most of the volume is.
        let shares = (turns + 0.5).map(libm::sqrtf);
        let points = batch.points.reached_from(apex, shares);
        let volumes = batch.areas * shares * (-face.plane.height(apex) / 2.0);
        let heights = others.iter().fold(Lanes::splat(1.0), |least, other| least.min(other.heights(&points, 0.0)));
        (0..LANES).filter(|&lane| heights.0[lane] < 0.0).for_each(|lane| visit(points.lane(lane), volumes.0[lane]));
    }
}

fn in_mesh_units(all: &Moments, origin: Vec3, layout: &Layout) -> Mass {
    let (center, spacing) = (all.first * (1.0 / all.volume), layout.spacing);
    let spread = all.second + Matrix::outer(center, all.first) * -1.0;
    let inertia = Matrix::IDENTITY * spread.trace() + spread * -1.0;
    let row = |axis: Vec3| layout.frame.back(inertia.times(layout.frame.times(axis))) * (spacing * spacing);
    let mut inertia = Matrix::IDENTITY.0.map(|axis| plain(row(axis) * (spacing * spacing * spacing)));
    (inertia[1][0], inertia[2][0], inertia[2][1]) = (inertia[0][1], inertia[0][2], inertia[1][2]);
    Mass { volume: all.volume * (spacing * spacing * spacing), center: plain(layout.in_mesh(center + origin)), inertia }
}
