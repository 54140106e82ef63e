//! Points that are spread evenly over a face, eight at a time.

use super::lanes::{LANES, Lanes, Points};
use super::polytope::Polygon;
use super::vector::Vec3;

/// Steps of this size round a circle leave no gap, however many are taken.
const GOLDEN: f32 = 0.618_034;

/// The most batches on one quad. More would lose the digits of [`GOLDEN`].
const MOST_BATCHES: u32 = 4096;

/// Eight points of a face.
pub(crate) struct Batch {
    pub points: Points,
    /// Along the face's axes, from its middle.
    pub u: Lanes,
    pub v: Lanes,
    /// The area that each stands for.
    pub areas: Lanes,
}

/// A face is cut into a fan of quads, and each quad gets a golden lattice.
pub(crate) struct Samples<'a> {
    pub middle: Vec3,
    /// With the normal they make a right-handed frame.
    pub axes: [Vec3; 2],
    first: Vec3,
    rest: &'a [Vec3],
    batches_per_area: f32,
    shift: [f32; 2],
    /// The quad's u and v are each `a + b s + c t + d s t`, for s and t from 0 to 1.
    quad: [[f32; 4]; 2],
    batches: u32,
    done: u32,
}

impl<'a> Samples<'a> {
    /// `density` counts points in a unit of area. `shift` moves them all: it is two numbers from 0 to 1.
    pub fn new(face: &Polygon<'a>, density: f32, shift: [f32; 2]) -> Self {
        let (first, rest) = face.corners.split_first().unwrap_or((&Vec3::ZERO, &[]));
        let across = face.plane.normal.across();
        Self {
            middle: face.middle(),
            axes: [across, face.plane.normal.cross(across)],
            first: *first,
            rest,
            batches_per_area: density / LANES as f32,
            shift,
            quad: [[0.0; 4]; 2],
            batches: 0,
            done: 0,
        }
    }

    /// Up to eight of the face's corners, which each stand for this area.
    pub fn corners(&self, face: &Polygon<'_>, area: f32) -> Batch {
        let points = Points::of(face.corners);
        let [u, v] = self.axes.map(|axis| points.dot(axis) - axis.dot(self.middle));
        Batch { points, u, v, areas: Lanes::splat(area) }
    }

    #[inline(always)]
    fn next_quad(&mut self) -> Option<()> {
        let (a, &[b, c, ref more @ ..]) = (self.first, self.rest) else { return None };
        let d = more.first().copied().unwrap_or(c);
        self.rest = self.rest.get(2..)?;
        for (terms, axis) in self.quad.iter_mut().zip(self.axes) {
            *terms = [axis.dot(a - self.middle), axis.dot(b - a), axis.dot(d - a), axis.dot(c - d - (b - a))];
        }
        let area = (c - a).cross(d - b).length() / 2.0;
        (self.batches, self.done) = (((area * self.batches_per_area + 0.5) as u32).clamp(1, MOST_BATCHES), 0);
        Some(())
    }
}

impl Iterator for Samples<'_> {
    type Item = Batch;

    #[inline(always)]
    fn next(&mut self) -> Option<Batch> {
        if self.done == self.batches {
            self.next_quad()?;
        }
        let (numbers, share) =
            (Lanes::COUNTING + (self.done * LANES as u32) as f32, 1.0 / (self.batches * LANES as u32) as f32);
        self.done += 1;
        let turns = numbers * GOLDEN + self.shift[1];
        let (s, t) = ((numbers + self.shift[0]) * share, turns - turns.round() + 0.5);

        let [[u, u_by_s, u_by_t, u_twist], [v, v_by_s, v_by_t, v_twist]] = self.quad;
        let along_s = [t * u_twist + u_by_s, t * v_twist + v_by_s];
        let along_t = [s * u_twist + u_by_t, s * v_twist + v_by_t];
        let areas = (along_s[0] * along_t[1] - along_s[1] * along_t[0]).map(f32::abs) * share;
        let (u, v) = (s * along_s[0] + t * u_by_t + u, s * along_s[1] + t * v_by_t + v);
        let mut points = Points::default();
        for axis in 0..3 {
            points.0[axis] = u * self.axes[0].0[axis] + v * self.axes[1].0[axis] + self.middle.0[axis];
        }
        Some(Batch { points, u, v, areas })
    }
}
