//! What the stages share: vectors, eight numbers at a time, and convex shapes. Lengths are in voxels.

mod convex;
mod lanes;
mod plane;
mod polytope;
mod samples;
mod vector;

pub(super) use convex::{Bounds, Convex};
pub(super) use lanes::{LANES, Lanes, Points};
pub(super) use plane::Plane;
pub(super) use polytope::{Polygon, Polytope};
pub(super) use samples::{Batch, Samples};
pub(super) use vector::{Matrix, Vec3, larger, smaller, unit_float};
