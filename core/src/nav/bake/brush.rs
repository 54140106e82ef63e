//! What a bake or an edit makes of the voxels that it covers.

use super::sector::{Sector, copy_into};
use crate::Error;
use crate::nav::blob::octree::{Occupancy, Octree, SECTOR_LEVEL};
use crate::nav::geometry::{Bounds, Point, cube_origin, sub};

/// What a brush does to a box of voxels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stroke {
    /// It leaves them all as they are.
    Miss,
    Carve,
    Fill,
    /// Anything else, or it is not quick to tell.
    Mixed,
}

/// A brush is asked about cubes from the root down, each cut to the voxels that it covers.
pub(crate) trait Brush {
    fn survey(&mut self, voxels: &Bounds, level: u32) -> Result<Stroke, Error>;

    /// Writes the `voxels` of one sector, where the stroke is mixed.
    fn paint(&mut self, voxels: &Bounds, sector: &mut Sector);
}

/// The voxels of another world, whose lowest lies at `offset`.
pub(crate) struct Copier<'a> {
    pub tree: &'a Octree<'a>,
    pub offset: Point,
}

impl Brush for Copier<'_> {
    fn survey(&mut self, voxels: &Bounds, _: u32) -> Result<Stroke, Error> {
        Ok(match self.tree.occupancy(&voxels.relative_to(&self.offset)) {
            Occupancy::Empty => Stroke::Carve,
            Occupancy::Full => Stroke::Fill,
            Occupancy::Mixed => Stroke::Mixed,
        })
    }

    fn paint(&mut self, voxels: &Bounds, sector: &mut Sector) {
        let origin = sub(&cube_origin(&voxels.lo, SECTOR_LEVEL), &self.offset);
        copy_into(sector, &origin, self.tree, &voxels.relative_to(&self.offset));
    }
}
