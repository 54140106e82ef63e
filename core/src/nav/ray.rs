//! Ray casts and line of sight, for a point or a sphere.

use super::geometry::{Bounds, FAR, Point, WHOLE, between, each, exact_distance, sub, with};
use super::sweep::Sweep;
use super::{Agent, World};
use crate::{Error, Scalar};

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

/// A ray that gets shorter with each thing that it hits.
struct Ray {
    from: Point,
    to: Point,
    radius: i32,
    /// The voxels that last stopped it.
    blocker: Option<Bounds>,
}

impl Ray {
    #[inline(never)]
    fn sweep_to(&self, to: Point) -> Sweep {
        Sweep::segment(self.from, to, self.radius)
    }

    /// Pulls the end back until it is just clear of `voxels`, which the ray touches.
    fn stop_at(&mut self, voxels: Bounds) {
        let (end, mut clear, mut stride) = (self.to, 0, WHOLE / 2);
        (self.to, self.blocker) = (self.from, Some(voxels));
        while stride > 0 {
            let trial = between(self.from, end, clear + stride);
            if trial == self.to || !self.sweep_to(trial).touches(&voxels) {
                (self.to, clear) = (trial, clear + stride);
            }
            stride /= 2;
        }
    }

    fn normal(&self, voxels: &Bounds) -> Point {
        if self.sweep_to(self.to).touches(voxels) {
            return [0; 3];
        }
        let away = sub(self.to, voxels.in_steps().nearest_to(self.to));
        let [x, y, z] = each(away, i32::abs);
        let axis = if x >= y.max(z) { 0 } else { 1 + usize::from(z > y) };
        with([0; 3], axis, away[axis].signum())
    }
}

impl World<'_> {
    /// Whether `agent` can fly straight from `from` to `to`. Either may lie outside the world, where nothing blocks.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for an end 2^20 voxels or more from the world's origin, and those of [`Agent`].
    pub fn line_of_sight<S: Scalar>(&self, from: [S; 3], to: [S; 3], agent: &Agent<'_, S>) -> Result<bool, Error> {
        let ray = self.ray(from, to, agent)?;
        Ok(self.blocker(&ray.sweep_to(ray.to), agent)?.is_none())
    }

    /// Where `agent` is first stopped on its way from `from` to `to`, if it is.
    ///
    /// # Errors
    /// Those of [`Self::line_of_sight`].
    pub fn raycast<S: Scalar>(&self, from: [S; 3], to: [S; 3], agent: &Agent<'_, S>) -> Result<Option<Hit<S>>, Error> {
        let mut ray = self.ray(from, to, agent)?;
        while let Some(voxels) = self.blocker(&ray.sweep_to(ray.to), agent)? {
            if ray.to == ray.from {
                ray.blocker = Some(voxels);
                break;
            }
            ray.stop_at(voxels);
        }
        Ok(ray.blocker.map(|voxels| Hit {
            point: if ray.to == ray.from { from } else { self.frame.point(ray.to) },
            distance: self.frame.length(exact_distance(ray.from, ray.to)),
            normal: ray.normal(&voxels),
        }))
    }

    fn ray<S: Scalar>(&self, from: [S; 3], to: [S; 3], agent: &Agent<'_, S>) -> Result<Ray, Error> {
        let (from, to, reach) = (self.frame.snap(from)?, self.frame.snap(to)?, Bounds::default().grown(FAR - 1));
        if !reach.contains(from) || !reach.contains(to) {
            return Err(Error::OutOfRange);
        }
        Ok(Ray { from, to, radius: self.radius_of(agent)?.max(1), blocker: None })
    }

    /// Rays take no scratch, so obstacles are snapped as they are needed.
    fn blocker<S: Scalar>(&self, sweep: &Sweep, agent: &Agent<'_, S>) -> Result<Option<Bounds>, Error> {
        let mut blocker = None;
        for obstacle in agent.obstacles {
            let voxels = self.frame.snap_box(obstacle, self.tree.size)?;
            blocker = blocker.or_else(|| (!voxels.is_empty() && sweep.touches(&voxels)).then_some(voxels));
        }
        Ok(blocker.or_else(|| self.tree.find(sweep)))
    }
}
