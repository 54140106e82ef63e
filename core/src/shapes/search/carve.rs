//! Keeps a part within a distance of the solid, by pushing in its faces. This is what keeps holes and slots open.

use heapless::Vec;

use super::rows::for_each_run;
use crate::math::hash::{mix, scale_below};
use crate::math::sort::sort_by;
use crate::shapes::geometry::{Bounds, Convex, LANES, Lanes, Plane, Points, Polytope, Samples, Vec3, larger, smaller};
use crate::shapes::part::MAX_FACES;
use crate::shapes::prepare::{Field, Solid};

/// Points that are too far from the solid. One look at a part notes so many, spread over it.
type Strays = Vec<Vec3, 64>;

/// A part is given up if it still has strays after so many looks.
const MOST_LOOKS: u32 = 12;

/// A face goes this far past a stray, which spares a look.
const CLEARANCE: f32 = 0.1;

/// The first points of a look are so many limits apart. Each place between them is within their spacing, over the
/// second number, of one.
const FIRST_SPACING: f32 = 2.0;
const SPACING_PER_ROOM: f32 = 1.3;

pub(super) struct Carver<'a> {
    pub solid: &'a Solid<'a>,
    /// Only there can the inside of a part be farther from the solid than its faces.
    pub cavities: Bounds,
    pub polytope: &'a mut Polytope,
    pub work: &'a mut u64,
}

impl Carver<'_> {
    /// The part without what is farther than `limit` from the solid.
    pub fn carved(&mut self, mut part: Convex, limit: f32) -> Option<Convex> {
        let kept = part.middle;
        for _ in 0..MOST_LOOKS {
            let mut strays = self.strays(&mut part, limit)?;
            if strays.is_empty() {
                return Some(part);
            }
            // The near side of a hole comes first, so that the face which goes there also clears the far side.
            sort_by(&mut strays, |&a, &b| (a - kept).dot(a - kept) < (b - kept).dot(b - kept));
            let mut areas = [0.0; MAX_FACES];
            areas.iter_mut().zip(self.polytope.faces()).for_each(|(area, face)| *area = face.area());
            for &stray in &strays {
                if part.height(stray) < 0.01 {
                    self.shut_out(&mut part, &areas, stray, kept, limit)?;
                }
            }
        }
        None
    }

    /// Whether the part is sound, and all within `limit` of the solid.
    pub fn allows(&mut self, part: &mut Convex, limit: f32) -> bool {
        self.strays(part, limit).is_some_and(|strays| strays.is_empty())
    }

    /// How far the part gets from the solid.
    pub fn farthest(&mut self, mut part: Convex) -> f32 {
        let mut farthest = 0.0;
        if self.polytope.build(&mut part).is_some() {
            self.look(&part, 0.0, &mut |_, distance| farthest = larger(farthest, distance));
        }
        farthest
    }

    /// Pushes in the face that loses the least by it. One that does not face away from the solid would only chase the
    /// stray along its hole.
    fn shut_out(&self, part: &mut Convex, areas: &[f32], stray: Vec3, kept: Vec3, limit: f32) -> Option<()> {
        let (distance, slope) = self.solid.field.at(stray);
        let (outward, uphill) = ((stray - kept).unit_or_x(), slope.unit().unwrap_or_default());
        let mut best: Option<(f32, f32, &mut Plane)> = None;
        for (plane, area) in part.planes_mut().iter_mut().zip(areas) {
            let squareness = larger(larger(plane.normal.dot(uphill), plane.normal.dot(outward)), 0.05);
            let push = (distance - limit) * squareness - plane.height(stray) + CLEARANCE;
            let loss = push * area / (squareness * squareness);
            let loss = if plane.height(kept) + push < 0.0 { loss } else { loss * 1e3 };
            if best.as_ref().is_none_or(|(least, ..)| loss < *least) {
                best = Some((loss, push, plane));
            }
        }
        best.map(|(_, push, plane)| plane.offset -= push)
    }

    /// Gives `None` for a part that is not sound.
    fn strays(&mut self, part: &mut Convex, limit: f32) -> Option<Strays> {
        self.polytope.build(part)?;
        let (mut strays, mut seen) = (Strays::new(), 0);
        self.look(part, limit, &mut |stray, _| {
            seen += 1;
            if strays.push(stray).is_err()
                && let Some(slot) = strays.get_mut(scale_below(mix(seen), seen) as usize)
            {
                *slot = stray;
            }
        });
        Some(strays)
    }

    /// Visits points that are past the limit, with their distances: on the edges, on the faces, and in the air inside.
    fn look(&mut self, part: &Convex, limit: f32, visit: &mut dyn FnMut(Vec3, f32)) {
        let solid = self.solid;
        let mut lens = Lens { field: &solid.field, limit, farthest: Lanes::default(), work: self.work, visit };
        for face in self.polytope.faces() {
            // Each edge comes once in either direction.
            for (from, to) in face.edges().filter(|(from, to)| from.0 < to.0) {
                lens.ever_closer(|lens, spacing| {
                    let batches = ((to - from).length() / (spacing * LANES as f32)) as u32 + 1;
                    for first in (0..batches).map(|batch| (batch * LANES as u32) as f32) {
                        let shares = (Lanes::COUNTING + first) * (1.0 / (batches * LANES as u32 - 1) as f32);
                        lens.probe(&Points::of(&[to]).reached_from(from, shares));
                    }
                });
            }
            lens.ever_closer(|lens, spacing| {
                Samples::new(&face, 1.0 / (spacing * spacing), [0.5; 2]).for_each(|batch| lens.probe(&batch.points));
            });
        }
        for_each_run(part, self.cavities, |row, start, end| {
            let air = solid.air_in(row, start, end).map(|voxel| (voxel, solid.field.of_voxel(voxel)));
            air.filter(|&(_, distance)| distance >= limit).for_each(|(voxel, distance)| (lens.visit)(voxel, distance));
        });
    }
}

/// Looks for strays among points.
struct Lens<'a> {
    field: &'a Field<'a>,
    limit: f32,
    farthest: Lanes,
    work: &'a mut u64,
    visit: &'a mut dyn FnMut(Vec3, f32),
}

impl Lens<'_> {
    fn probe(&mut self, points: &Points) {
        let distances = self.field.distances(points);
        (self.farthest, *self.work) = (self.farthest.max(distances), *self.work + 2);
        if !(distances * -1.0).all_above(-self.limit) {
            let strays = distances.0.into_iter().enumerate().filter(|&(_, distance)| distance >= self.limit);
            strays.for_each(|(lane, distance)| (self.visit)(points.lane(lane), distance));
        }
    }

    /// Has points probed at ever smaller spacings, until there are strays or no room is left for one between them.
    fn ever_closer(&mut self, mut probe_all: impl FnMut(&mut Self, f32)) {
        let mut spacing = larger(FIRST_SPACING * self.limit, 1.0);
        loop {
            self.farthest = Lanes::splat(f32::MIN);
            probe_all(self, spacing);
            let room = (self.limit - self.farthest.0.into_iter().fold(f32::MIN, larger)) * SPACING_PER_ROOM;
            if room <= 0.0 || room >= spacing || spacing <= 1.0 {
                return;
            }
            spacing = larger(smaller(room * 0.8, spacing / 2.0), 1.0);
        }
    }
}
