//! The volume, centre and inertia of the parts together.
//!
//! Each part is summed exactly, as tetrahedra about its middle. What earlier parts hold of it is then taken off, by
//! points that are spread through the same cones.

use super::geometry::{Convex, Lanes, Matrix, Polygon, Samples, Vec3};
use super::options::Mass;
use super::output::plain;
use super::prepare::Layout;
use super::search::Search;

/// Points in all the parts that overlap, and the fewest in one. With these the volume is good to about 1/1000.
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
    fn add_point(&mut self, point: Vec3, volume: f32) {
        self.volume += volume;
        self.first += point * volume;
        self.second = self.second + Matrix::outer(point, point * volume);
    }

    /// Four twentieths at the corners and the rest at the centre give a tetrahedron's moments exactly.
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
        if polytope.build(&mut { *part }).is_none() {
            continue;
        }
        let earlier = cover.meeting(part.bounds).take_while(|&other| other < index).map(|other| cover.get(other));
        let earlier = {
            let mut few = heapless::Vec::<&Convex, 256>::new();
            earlier.for_each(|other| _ = few.push(other));
            few
        };
        let (density, apex) = (points / polytope.faces().map(|face| face.area()).sum::<f32>(), part.middle - origin);
        for face in polytope.faces() {
            let first = face.corners.first().copied().unwrap_or_default();
            face.edges().for_each(|(a, b)| all.add_tetrahedron([apex, first - origin, a - origin, b - origin]));
            if !earlier.is_empty() {
                take_off(&mut all, &face, part.middle, density, origin, earlier.iter().copied());
            }
        }
    }
    in_mesh_units(&all, origin, layout)
}

/// Takes off what other parts hold of the cone from `apex` to a face.
fn take_off<'a>(
    all: &mut Moments,
    face: &Polygon<'_>,
    apex: Vec3,
    density: f32,
    origin: Vec3,
    others: impl Iterator<Item = &'a Convex> + Clone,
) {
    /// Steps of this size go with the golden ones across the face to fill three dimensions evenly.
    const SILVER: f32 = 0.414_213_56;
    let (mut held, mut turns) = (Moments::default(), Lanes::COUNTING * SILVER);
    for batch in Samples::new(face, density, [0.5; 2]) {
        turns = turns + 8.0 * SILVER;
        turns = turns - turns.round();
        // The share of the way from the apex. Its square is even, which brings the points nearer to where the volume is.
        let shares = (turns + 0.5).map(libm::sqrtf);
        let points = batch.points.reached_from(apex, shares);
        let volumes = batch.areas * shares * (-face.plane.height(apex) / 2.0);
        let heights = others.clone().fold(Lanes::splat(1.0), |least, other| least.min(other.heights(&points, 0.0)));
        for (lane, (height, volume)) in heights.0.into_iter().zip(volumes.0).enumerate() {
            if height < 0.0 {
                held.add_point(points.lane(lane) - origin, -volume);
            }
        }
    }
    *all =
        Moments { volume: all.volume + held.volume, first: all.first + held.first, second: all.second + held.second };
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
