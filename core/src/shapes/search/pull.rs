//! How a face would best move, from points on it.
//!
//! Moving a point of a face outward wins the solid there, or costs the air, unless another part holds it already. So
//! each point pulls outward or inward, and its distance from the surface says how far. The face then takes the shift
//! and the tilt that suit its points best: a step of reweighted least squares towards the least sum of distances.

use crate::base::cpu::dispatch;
use crate::shapes::geometry::{Convex, Lanes, Matrix, Plane, Points, Polygon, Samples, Vec3, larger};
use crate::shapes::prepare::Field;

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
pub(crate) fn depths(points: &Points, parts: &[&Convex], deepest: f32, work: &mut u64) -> Lanes {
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
    let skin = 0.15;
    depths.map(|depth| if depth < skin { 1.0 } else { 0.0 })
}

dispatch! {
    pub(super) fn pull_on(face: &Polygon<'_>, field: &Field<'_>, others: &[&Convex], terms: &Terms, work: &mut u64) -> Pull {
        let mut samples = Samples::new(face, terms.density, terms.shift);
        let (mut forces, mut springs) = ([Lanes::default(); 3], [Lanes::default(); 6]);
        for batch in &mut samples {
            *work += 3;
            let (probe, depths) = (field.probe(&batch.points), depths(&batch.points, others, terms.overlap, work));
            let (distances, exposed) = (probe.distances, exposure(depths));
            let air_prices = ((distances - terms.dear_from) * 2.0).clamp(0.0, 10.0) + terms.air_price;
            let prices = distances.zip(air_prices, |distance, price| if distance > 0.0 { price } else { 1.0 });
            let weights = prices * batch.areas * (exposed + 0.01 * terms.air_price.min(1.0).max(1.0));

            let soft = 0.25;
            let nearness = distances.map(|distance| 1.0 / larger(distance.abs(), soft));
            let force = weights * (distances * nearness * -1.0).min(depths * (-1.2 / terms.overlap) + 1.0);
            let squareness = probe.slopes.dot(face.plane.normal).map(f32::abs);
            let spring = weights * (squareness * nearness + exposed * -0.3 + (0.3 + 1.0 / terms.stride));

            let (u, v) = (batch.u, batch.v);
            for (sum, term) in forces.iter_mut().zip([force, force * u, force * v]) {
                *sum += term;
            }
            let (by_u, by_v) = (spring * u, spring * v);
            for (sum, term) in springs.iter_mut().zip([spring, by_u, by_v, by_u * u, by_u * v, by_v * v]) {
                *sum += term;
            }
        }
        Pull::of_sums(face, &samples, forces.map(Lanes::sum), springs.map(Lanes::sum))
    }
}

impl Pull {
    /// The sums are of the forces and the springs, times 1, u and v; and of the springs, times uu, uv and vv.
    fn of_sums(face: &Polygon<'_>, samples: &Samples<'_>, forces: [f32; 3], springs: [f32; 6]) -> Self {
        let ([force, force_u, force_v], [spring, spring_u, spring_v, uu, uv, vv]) = (forces, springs);
        let (middle, [along_u, along_v], give) = (samples.middle, samples.axes, 1.0 / (spring + 1e-12));
        let (u, v) = (spring_u * give, spring_v * give);
        let (mut uu, mut uv, mut vv) = (uu - spring_u * u, uv - spring_v * u, vv - spring_v * v);
        // A few points that pull hard must not fling the far corners about.
        let (damping, floor) = (0.03 * spring / face.corners.len().max(1) as f32, 10.0);
        for &corner in face.corners {
            let (du, dv) = ((corner - middle).dot(along_u) - u, (corner - middle).dot(along_v) - v);
            (uu, uv, vv) = (uu + damping * (du * du + floor), uv + damping * du * dv, vv + damping * (dv * dv + floor));
        }
        Self {
            pivot: middle + along_u * u + along_v * v,
            outward: force * give,
            torque: along_u * (force_v - force * v) - along_v * (force_u - force * u),
            stiffness: Matrix::outer(along_u, along_u * vv - along_v * uv)
                + Matrix::outer(along_v, along_v * uu - along_u * uv),
        }
    }

    /// The turn that suits this face alone. None about its own normal would move it.
    pub fn turn(&self, normal: Vec3) -> Vec3 {
        (self.stiffness + Matrix::outer(normal, normal * self.stiffness.trace())).solve(self.torque)
    }

    /// The face's plane after a step, in which it has turned to this normal.
    pub fn plane(&self, normal: Vec3, gain: f32) -> Plane {
        Plane::through(self.pivot, normal).pushed(self.outward * gain)
    }
}
