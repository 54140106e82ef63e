//! Integer points, boxes and lengths, in which every stage decides.
//!
//! A point is in steps, 256 to a voxel, from the world's lowest corner. Worlds are at most 2¹⁴ voxels a side, so a
//! point in one takes 22 bits. The ends of a ray may lie out to [`FAR`], where a sum of three products of differences
//! takes 60 bits. So nothing here can overflow.
//!
//! Points and boxes are passed by reference, since a 32-bit processor would copy them to its stack for each call.

mod bounds;
mod fixed;
mod girth;
mod length;
mod point;
mod share;

pub(super) use bounds::Bounds;
pub(super) use fixed::{check_finite, from_fixed, to_fixed};
pub(super) use girth::Girth;
pub(super) use length::{distance, distance_squared, exact_distance};
pub(super) use point::{
    FAR, Point, VOXEL, VOXEL_BITS, add, child_with, cube_origin, dot, each, greater, lesser, octant, place_in, sub,
    times, voxel_at, zip,
};
pub(super) use share::{WHOLE, between, share};
