//! How a face would best move, from points on it.
//!
//! Moving a point of a face outward wins the solid there, or costs the air, unless another part holds it already. So
//! each point pulls outward or inward, and its distance from the surface says how far. The face then takes the shift
//! and the tilt that suit its points best: a step of reweighted least squares towards the least sum of distances.

use crate::base::cpu::dispatch;
use crate::shapes::geometry::{Batch, Convex, Lanes, Matrix, Plane, Points, Polygon, Samples, Vec3, larger};
use crate::shapes::prepare::{Field, Probe};

/// A point is hidden from this depth in another part. So faces that lie in one plane are both exposed.
const SKIN: f32 = 0.07;

/// What a hidden point weighs. It only moves faces that are all hidden; more would drag the exposed ones along.
const HIDDEN_WEIGHT: f32 = 0.01;

/// A hidden point pulls outward less the deeper it lies, and at the full overlap it pulls inward by this less 1.
const SINKING: f32 = 1.2;

/// Nearer to the surface than this, a point pulls less. More would blur what is flat, and less make faces tremble.
const SOFTNESS: f32 = 0.25;

/// Air that is too far from the solid costs this much more for each voxel, up to so much. More would leave less to
/// carve, but make faces leap back.
const SURCHARGE: f32 = 2.0;
const MOST_SURCHARGE: f32 = 10.0;

/// Where air has a limit, each corner stands for this share of its face. More would make boxes timid.
const CORNER_SHARE: f32 = 0.001;

/// A face is as hard to tilt as if its points were spread by this much more, in voxels squared. It calms tiny faces.
const LEAST_SPREAD: f32 = 0.3;

#[derive(Clone, Copy)]
pub(super) struct Terms {
    /// What a voxel of air costs, where one of the solid is worth 1.
    pub air_price: f32,
    /// Past this distance from the solid, air gets much dearer.
    pub dear_from: f32,
    /// Points in a unit of area, and two numbers that shift them.
    pub density: f32,
    pub shift: [f32; 2],
    /// No point pulls farther.
    pub stride: f32,
    /// How deep a face goes into other parts.
    pub overlap: f32,
}

/// What the points of a face ask for together.
#[derive(Clone, Copy, Default)]
pub(super) struct Pull {
    /// The point that the face tilts about, and how far that should move outward.
    pub pivot: Vec3,
    outward: f32,
    /// The best turn, as a vector along its axis, is the one that `stiffness` takes to `torque`.
    pub torque: Vec3,
    pub stiffness: Matrix,
}

/// How deep points lie in any of the parts, from 0 up to `deepest`.
#[inline(always)]
pub(super) fn depths(points: &Points, parts: &[&Convex], deepest: f32, work: &mut u64) -> Lanes {
    let mut depths = Lanes::splat(0.0);
    for part in parts {
        *work += 1;
        depths = depths.max(part.heights(points, 0.0) * -1.0);
        if depths.all_above(deepest) {
            break;
        }
    }
    depths.min(Lanes::splat(deepest))
}

/// 1 for the points that no other part hides, and 0 for the rest.
#[inline(always)]
pub(super) fn exposure(depths: Lanes) -> Lanes {
    depths.map(|depth| if depth < SKIN { 1.0 } else { 0.0 })
}

dispatch! {
    pub(super) fn pull_on(
        face: &Polygon<'_>, field: &Field<'_>, others: &[&Convex], terms: &Terms, work: &mut u64,
    ) -> Pull {
        let (mut samples, mut sums) = (Samples::new(face, terms.density, terms.shift), Sums::default());
        // Corners are the first to get too far from the solid, and even points would mostly miss them.
        let mut corners = (terms.dear_from < f32::MAX).then(|| samples.corners(face, face.area() * CORNER_SHARE));
        while let Some(batch) = corners.take().or_else(|| samples.next()) {
            *work += 3;
            let depths = depths(&batch.points, others, terms.overlap, work);
            sums.add(&batch, &field.probe(&batch.points), depths, face.plane.normal, terms);
        }
        sums.pull(&samples)
    }
}

/// Each point has a force, outward or inward, and a spring that would stop it at the surface.
#[derive(Default)]
struct Sums {
    /// Times 1, u and v.
    forces: [Lanes; 3],
    /// Times 1, u, v, uu, uv and vv.
    springs: [Lanes; 6],
    /// The springs' two terms: how near the surface is ahead, with its sign, and what keeps a step within the stride.
    ahead: Lanes,
    drag: Lanes,
}

impl Sums {
    #[inline(always)]
    fn add(&mut self, &Batch { u, v, areas, .. }: &Batch, probe: &Probe, depths: Lanes, normal: Vec3, terms: &Terms) {
        let surcharges = ((probe.distances - terms.dear_from) * SURCHARGE).clamp(0.0, MOST_SURCHARGE);
        let price = |distance: f32, surcharge: f32| if distance > 0.0 { terms.air_price + surcharge } else { 1.0 };
        // Air past the limit costs a part even where another hides it.
        let shares = (exposure(depths) + HIDDEN_WEIGHT).max(surcharges.clamp(0.0, 1.0));
        let weights = probe.distances.zip(surcharges, price) * areas * shares;

        let nearness = probe.distances.map(|distance| 1.0 / larger(distance.abs(), SOFTNESS));
        let force = weights * (probe.distances * nearness * -1.0).min(depths * (-SINKING / terms.overlap) + 1.0);
        let (ahead, drag) = (weights * probe.slopes.dot(normal) * nearness, weights * (1.0 / terms.stride));
        let spring = ahead.map(f32::abs) + drag;

        (self.ahead, self.drag) = (self.ahead + ahead, self.drag + drag);
        for (sum, term) in self.forces.iter_mut().zip([force, force * u, force * v]) {
            *sum += term;
        }
        let (by_u, by_v) = (spring * u, spring * v);
        for (sum, term) in self.springs.iter_mut().zip([spring, by_u, by_v, by_u * u, by_u * v, by_v * v]) {
            *sum += term;
        }
    }

    fn pull(&self, samples: &Samples<'_>) -> Pull {
        let [force, force_u, force_v] = self.forces.map(Lanes::sum);
        let [spring, spring_u, spring_v, uu, uv, vv] = self.springs.map(Lanes::sum);
        let ([along_u, along_v], give, calm) = (samples.axes, 1.0 / (spring + 1e-12), LEAST_SPREAD * spring);
        // About the springs' centre, a shift and a tilt do not affect each other.
        let (u, v) = (spring_u * give, spring_v * give);
        let (uu, uv, vv) = (uu - spring_u * u + calm, uv - spring_v * u, vv - spring_v * v + calm);
        Pull {
            pivot: samples.middle + along_u * u + along_v * v,
            // The signs cancel at the end of a plate, which has the surface above and below it, but none ahead.
            outward: force / (self.ahead.sum().abs() + self.drag.sum() + 1e-12),
            torque: along_u * (force_v - force * v) - along_v * (force_u - force * u),
            stiffness: Matrix::outer(along_u, along_u * vv - along_v * uv)
                + Matrix::outer(along_v, along_v * uu - along_u * uv),
        }
    }
}

impl Pull {
    /// The turn that suits this face alone. None about its own normal would move it.
    pub fn turn(&self, normal: Vec3) -> Vec3 {
        (self.stiffness + Matrix::outer(normal, normal * self.stiffness.trace())).solve(self.torque)
    }

    /// The face's plane after a step, in which it has turned to this normal.
    pub fn plane(&self, normal: Vec3, gain: f32) -> Plane {
        Plane::through(self.pivot, normal).pushed(self.outward * gain)
    }
}
