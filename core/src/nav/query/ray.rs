//! Ray casts and line of sight, for a point or a sphere.

use crate::nav::geometry::{Bounds, FAR, Point, WHOLE, between, each, exact_distance, is_same, sub};
use crate::nav::query::sweep::Sweep;
use crate::nav::{Agent, World};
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
}

impl Ray {
    #[inline(never)]
    fn touches(&self, to: &Point, voxels: &Bounds) -> bool {
        Sweep::segment(&self.from, to, self.radius).touches(voxels)
    }

    /// Pulls the end back until it is just clear of `voxels`, which the ray touches.
    #[inline(never)]
    fn stop_at(&mut self, voxels: &Bounds) {
        let (end, mut clear, mut stride) = (self.to, 0, WHOLE / 2);
        self.to = self.from;
        while stride > 0 {
            let trial = between(&self.from, &end, clear + stride);
            if is_same(&trial, &self.to) || !self.touches(&trial, voxels) {
                (self.to, clear) = (trial, clear + stride);
            }
            stride /= 2;
        }
    }

    #[inline(never)]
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

impl World<'_> {
    /// Whether `agent` can fly straight from `from` to `to`. Either may lie outside the world, where nothing blocks.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for an end 2^20 voxels or more from the world's origin, and those of [`Agent`].
    pub fn line_of_sight<S: Scalar>(&self, from: [S; 3], to: [S; 3], agent: &Agent<'_, S>) -> Result<bool, Error> {
        self.cast(&from, &to, agent, false).map(|hit| hit.is_none())
    }

    /// Where `agent` is first stopped on its way from `from` to `to`, if it is.
    ///
    /// # Errors
    /// Those of [`Self::line_of_sight`].
    pub fn raycast<S: Scalar>(&self, from: [S; 3], to: [S; 3], agent: &Agent<'_, S>) -> Result<Option<Hit<S>>, Error> {
        self.cast(&from, &to, agent, true)
    }

    /// Unless it is to find the `first` hit, any will do, and its place means nothing.
    #[inline(never)]
    fn cast<S: Scalar>(
        &self,
        from: &[S; 3],
        to: &[S; 3],
        agent: &Agent<'_, S>,
        first: bool,
    ) -> Result<Option<Hit<S>>, Error> {
        const REACH: Bounds = Bounds { lo: [1 - FAR; 3], hi: [FAR - 1; 3] };
        let mut ray = Ray { from: self.frame.snap(from)?, to: self.frame.snap(to)?, radius: 0 };
        if !REACH.contains(&ray.from) || !REACH.contains(&ray.to) {
            return Err(Error::OutOfRange);
        }
        ray.radius = self.radius_of(agent)?.max(1);
        let (mut blocker, mut is_stopped) = (Bounds::default(), false);
        while self.find_blocker(&ray, agent, &mut blocker)? {
            if !first {
                return Ok(Some(Hit { point: *from, distance: S::ZERO, normal: [0; 3] }));
            }
            is_stopped = true;
            if is_same(&ray.to, &ray.from) {
                break;
            }
            ray.stop_at(&blocker);
        }
        Ok(is_stopped.then(|| Hit {
            point: if is_same(&ray.to, &ray.from) { *from } else { self.frame.point(&ray.to) },
            distance: self.frame.length(exact_distance(&ray.from, &ray.to)),
            normal: ray.normal(&blocker),
        }))
    }

    /// Says whether the ray touches anything, which becomes `blocker`. Rays take no scratch, so obstacles are snapped
    /// each time.
    #[inline(never)]
    fn find_blocker<S: Scalar>(&self, ray: &Ray, agent: &Agent<'_, S>, blocker: &mut Bounds) -> Result<bool, Error> {
        let (sweep, mut voxels, mut found) = (Sweep::segment(&ray.from, &ray.to, ray.radius), *blocker, false);
        for obstacle in agent.obstacles {
            self.frame.snap_box(obstacle, &self.tree.voxels, &mut voxels)?;
            if !found && sweep.touches(&voxels) {
                (*blocker, found) = (voxels, true);
            }
        }
        Ok(found || self.tree.find(&sweep).map(|voxels| *blocker = voxels).is_some())
    }
}
