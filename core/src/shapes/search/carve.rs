//! Keeps a part within a distance of the solid, by pushing in its faces. This is what keeps holes and slots open.

use heapless::Vec;

use super::rows::for_each_run;
use crate::base::bits::set_bits;
use crate::math::sort::sort_by;
use crate::shapes::geometry::{Convex, LANES, Lanes, Plane, Points, Polytope, Samples, Vec3, larger};
use crate::shapes::part::MAX_FACES;
use crate::shapes::prepare::Solid;

/// Points that are too far from the solid. One look at a part notes so many, spread over it.
type Strays = Vec<Vec3, 64>;

/// A part is given up if it still has strays after so many looks.
const MOST_LOOKS: u32 = 12;

pub(super) struct Carver<'a> {
    pub solid: &'a Solid<'a>,
    pub polytope: &'a mut Polytope,
    pub work: &'a mut u64,
}

impl Carver<'_> {
    /// The part without what is farther than `limit` from the solid. What lies around `kept` stays.
    pub fn carved(&mut self, mut part: Convex, kept: Vec3, limit: f32) -> Option<Convex> {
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
            self.look(&part, 1.0, &mut |_, distances| farthest = distances.0.into_iter().fold(farthest, larger));
        }
        farthest
    }

    /// Pushes in the face that loses the least by it. One that does not face away from the solid would only chase the
    /// stray along its hole.
    fn shut_out(&self, part: &mut Convex, areas: &[f32], stray: Vec3, kept: Vec3, limit: f32) -> Option<()> {
        let (distance, slope) = self.solid.field.at(stray);
        let away = slope.unit().unwrap_or((stray - kept).unit_or_x());
        let mut best: Option<(f32, f32, &mut Plane)> = None;
        for (plane, area) in part.planes_mut().iter_mut().zip(areas) {
            let squareness = larger(plane.normal.dot(away), 0.05);
            let push = (distance - limit) * squareness - plane.height(stray) + 0.1;
            let loss = push * area / (squareness * squareness);
            let loss = if plane.height(kept) + push < 0.0 { loss } else { loss * 1e3 };
            if best.as_ref().is_none_or(|(least, ..)| loss < *least) {
                best = Some((loss, push, plane));
            }
        }
        best.map(|(_, push, plane)| plane.offset -= push)
    }

    /// Looks ever more closely, until there are strays or no room is left for one between the points. Gives `None` for a
    /// part that is not sound.
    fn strays(&mut self, part: &mut Convex, limit: f32) -> Option<Strays> {
        self.polytope.build(part)?;
        let (mut strays, mut spacing) = (Strays::new(), larger(limit / 2.0, 1.0));
        loop {
            let (mut farthest, mut seen) = (Lanes::splat(0.0), 0);
            self.look(part, spacing, &mut |points, distances| {
                farthest = farthest.max(distances);
                if !(distances * -1.0).all_above(-limit) {
                    for lane in (0..LANES).filter(|&lane| distances.0[lane] >= limit) {
                        seen += 1;
                        if let Err(stray) = strays.push(points.lane(lane)) {
                            let slot = crate::math::hash::scale_below(crate::math::hash::mix(seen), seen);
                            strays.get_mut(slot as usize).into_iter().for_each(|slot| *slot = stray);
                        }
                    }
                }
            });
            let room = limit - farthest.0.into_iter().fold(0.0, larger);
            if room <= 0.0 || room >= spacing || spacing == 1.0 {
                return Some(strays);
            }
            spacing = larger(room, 1.0).min(larger(spacing / 2.0, 1.0));
        }
    }

    /// Visits points about `spacing` apart, with their distances from the solid: on the edges, on the faces, and in the
    /// air inside.
    fn look(&mut self, part: &Convex, spacing: f32, visit: &mut dyn FnMut(&Points, Lanes)) {
        let (solid, work) = (self.solid, &mut *self.work);
        let mut probe = |points: &Points| {
            *work += 2;
            visit(points, solid.field.distances(points));
        };
        for face in self.polytope.faces() {
            // Each edge comes once in either direction.
            for (from, to) in face.edges().filter(|(from, to)| from.0 < to.0) {
                let batches = ((to - from).length() / (spacing * LANES as f32)) as u32 + 1;
                for batch in 0..batches {
                    let shares =
                        (Lanes::COUNTING + (batch * LANES as u32) as f32) * (1.0 / (batches * LANES as u32 - 1) as f32);
                    probe(&Points([0, 1, 2].map(|axis| shares * (to - from).0[axis] + from.0[axis])));
                }
            }
            Samples::new(&face, 1.0 / (spacing * spacing), [0.5; 2]).for_each(|batch| probe(&batch.points));
        }
        let mut air = Vec::<Vec3, LANES>::new();
        for_each_run(part, solid.bounds(), spacing as i32, |row, start, end| {
            for (first, word) in solid.air_in(row, start, end) {
                for bit in set_bits(word) {
                    _ = air.push(Vec3::of_ints([first + bit as i32, row[0], row[1]]));
                    if air.is_full() {
                        probe(&Points::of(&air));
                        air.clear();
                    }
                }
            }
        });
        if !air.is_empty() {
            probe(&Points::of(&air));
        }
    }
}
