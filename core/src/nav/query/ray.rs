//! Ray casts and line of sight, for a point or a sphere, and the check of a kept path.

use super::agent::Agent;
use super::contact::{find_box, find_contact};
use super::sweep::{GRAZING_SLACK, Sweep};
use crate::nav::blob::world::World;
use crate::nav::blob::zones::ZoneState;
use crate::nav::geometry::{Bounds, FAR, Point, WHOLE, between, each, exact_distance, sub};
use crate::{Error, Scalar};

/// Where a ray's ends may lie. One at [`FAR`] may have been snapped there from further out.
const REACH: Bounds = Bounds { lo: [1 - FAR; 3], hi: [FAR - 1; 3] };

/// Where a ray is stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit<S> {
    /// The last place where the agent's centre is clear; the ray's start if that is blocked.
    pub point: [S; 3],
    /// From the ray's start to `point`.
    pub distance: S,
    /// The outward normal of the face that was hit, or of the nearest at an edge. Zero if the start is blocked.
    pub normal: [i32; 3],
}

impl World<'_> {
    /// Whether `agent` can fly straight from `from` to `to`. Either may lie outside the world, where nothing blocks.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for an end 2^20 voxels or more from the world's origin, and those of [`Agent`].
    pub fn line_of_sight<S: Scalar>(&self, from: [S; 3], to: [S; 3], agent: &Agent<'_, S>) -> Result<bool, Error> {
        Ok(self.find_blocker(&self.snap_ray(&from, &to, agent)?, agent)?.is_none())
    }

    /// Where `agent` is first stopped on its way from `from` to `to`, if it is.
    ///
    /// # Errors
    /// Those of [`Self::line_of_sight`].
    pub fn raycast<S: Scalar>(&self, from: [S; 3], to: [S; 3], agent: &Agent<'_, S>) -> Result<Option<Hit<S>>, Error> {
        let (mut ray, mut first_blocker) = (self.snap_ray(&from, &to, agent)?, None);
        while let Some(blocker) = self.find_blocker(&ray, agent)? {
            first_blocker = Some(blocker);
            if ray.is_a_point() {
                break;
            }
            ray.stop_at(&blocker);
        }
        Ok(first_blocker.map(|blocker| Hit {
            point: if ray.is_a_point() { from } else { self.placement.point(&ray.to) },
            distance: self.placement.length(exact_distance(&ray.from, &ray.to)),
            normal: ray.normal(&blocker),
        }))
    }

    /// The first leg of a kept path that `agent` can no longer fly, if any: leg `i` starts at `points[i]`.
    ///
    /// It costs a ray for each leg. A path that a search has just found always passes, so the agent counts as 1/64 of a
    /// voxel smaller here.
    ///
    /// # Errors
    /// Those of [`Self::line_of_sight`].
    pub fn first_blocked_leg<S: Scalar>(
        &self,
        points: &[[S; 3]],
        agent: &Agent<'_, S>,
    ) -> Result<Option<usize>, Error> {
        self.placement.snap_radius(agent.radius, &self.tree.voxels)?;
        let radius = (self.placement.snap_length(agent.radius)? - 2 * GRAZING_SLACK).max(1);
        for (leg, (from, to)) in points.iter().zip(points.iter().skip(1)).enumerate() {
            if self.find_blocker(&self.snap_leg(from, to, radius)?, agent)?.is_some() {
                return Ok(Some(leg));
            }
        }
        Ok(None)
    }

    fn snap_ray<S: Scalar>(&self, from: &[S; 3], to: &[S; 3], agent: &Agent<'_, S>) -> Result<Ray, Error> {
        self.snap_leg(from, to, self.placement.snap_radius(agent.radius, &self.tree.voxels)?.max(1))
    }

    fn snap_leg<S: Scalar>(&self, from: &[S; 3], to: &[S; 3], radius: i32) -> Result<Ray, Error> {
        let (from, to) = (self.placement.snap(from)?, self.placement.snap(to)?);
        if !REACH.contains(&from) || !REACH.contains(&to) {
            return Err(Error::OutOfRange);
        }
        Ok(Ray { from, to, radius })
    }

    /// Some blocked voxels that the ray touches. Rays take no scratch, so obstacles are snapped each time: all of
    /// them, so that a bad one is refused wherever it stands.
    fn find_blocker<S: Scalar>(&self, ray: &Ray, agent: &Agent<'_, S>) -> Result<Option<Bounds>, Error> {
        let (sweep, mut blocker) = (Sweep::moving(&ray.from, &ray.to, ray.radius), None);
        for obstacle in agent.obstacles {
            let voxels = self.placement.snap_box(obstacle, &self.tree.voxels)?;
            if blocker.is_none() && sweep.touches(&voxels) {
                blocker = Some(voxels);
            }
        }
        let zones = self.zones();
        if blocker.is_none() && zones.closed > 0 {
            blocker = find_box(zones.tree, &sweep, |state| ZoneState(state).is_closed());
        }
        Ok(blocker.or_else(|| find_contact(&self.tree, &sweep)))
    }
}

/// A ray that gets shorter with each thing that it hits.
struct Ray {
    from: Point,
    to: Point,
    radius: i32,
}

impl Ray {
    fn is_a_point(&self) -> bool {
        self.from == self.to
    }

    /// Whether the ray would touch `voxels` if it ended at `to`.
    fn touches(&self, to: &Point, voxels: &Bounds) -> bool {
        Sweep::moving(&self.from, to, self.radius).touches(voxels)
    }

    /// Pulls the end back, by bisection, until it is just clear of `voxels`, which the ray touches.
    fn stop_at(&mut self, voxels: &Bounds) {
        let (end, mut clear, mut leap) = (self.to, 0, WHOLE / 2);
        self.to = self.from;
        while leap > 0 {
            let trial = between(&self.from, &end, clear + leap);
            if trial == self.to || !self.touches(&trial, voxels) {
                (self.to, clear) = (trial, clear + leap);
            }
            leap /= 2;
        }
    }

    /// The axis along which the end is farthest from `voxels`, with its sign; zero if the ray still touches them.
    fn normal(&self, voxels: &Bounds) -> Point {
        let mut normal = [0; 3];
        if !self.touches(&self.to, voxels) {
            let away = sub(&self.to, &voxels.in_steps().nearest_to(&self.to));
            let [x, y, z] = each(&away, i32::abs);
            let axis = if x >= y.max(z) { 0 } else { 1 + usize::from(z > y) };
            normal[axis] = away[axis].signum();
        }
        normal
    }
}
