//! Bakes of a world that is there already: for agents of other sizes, or to save a live one.

use super::assemble::{Recipe, bake};
use super::brush::Copier;
use super::sector::Sector;
use crate::math::sort::sort_by;
use crate::nav::blob::directory::{MAX_PREPARED_RADIUS, Radii};
use crate::nav::blob::placement::Placement;
use crate::nav::blob::world::World;
use crate::nav::geometry::{Bounds, Girth, VOXEL};
use crate::{Error, Scalar};

/// Sizes that are free at just the same stations share a chart.
pub(crate) fn snap_radii<S: Scalar>(placement: &Placement, world: &Bounds, given: &[S]) -> Result<Radii, Error> {
    let mut radii = Radii::from_array([0]);
    for &radius in given {
        let radius = placement.snap_radius(radius, world)?;
        if radius > MAX_PREPARED_RADIUS as i32 * VOXEL {
            return Err(Error::OutOfRange);
        }
        if !radii.iter().any(|&other| Girth::new(radius).is_like(Girth::new(other as i32))) {
            radii.push(radius as u32).map_err(|_| Error::OutOfRange)?;
        }
    }
    sort_by(&mut radii, |a, b| a < b);
    Ok(radii)
}

impl World<'_> {
    /// Bakes this world anew, for a point and for agents of these `radii`, and returns the blob's size.
    ///
    /// Their searches cost little more than a point's, and know at once when no path exists. An agent of any other size
    /// starts from the nearest smaller one. A size that fits in a voxel, or is free at just the same places as another,
    /// adds nothing. The zones are kept. With no radii, this brings a blob of an older version up to date.
    ///
    /// # Errors
    /// [`Error::OutputTooSmall`] with a size to try next, and the errors of an [`Agent`](crate::nav::Agent)'s radius.
    /// [`Error::OutOfRange`] past [`MAX_RADII`](crate::nav::MAX_RADII) sizes, [`MAX_PREPARED_RADIUS`] voxels,
    /// [`MAX_ZONES_AT_A_PLACE`](crate::nav::MAX_ZONES_AT_A_PLACE) or a blob of 2 GiB.
    pub fn prepare<S: Scalar>(&self, radii: &[S], blob: &mut [u8]) -> Result<usize, Error> {
        self.bake_for(&snap_radii(&self.placement, &self.tree.voxels, radii)?, blob)
    }

    /// Writes this world as a blob, with its agent sizes and zones, and returns the blob's size. It takes as long as a
    /// bake, and gives the same bytes as one, whatever edits led here.
    ///
    /// # Errors
    /// [`Error::OutputTooSmall`] with a size to try next, and [`Error::OutOfRange`] past 2 GiB.
    pub fn save(&self, blob: &mut [u8]) -> Result<usize, Error> {
        self.bake_for(&self.chart_radii(), blob)
    }

    fn bake_for(&self, radii: &[u32], blob: &mut [u8]) -> Result<usize, Error> {
        let brush = &mut Copier { tree: &self.tree, offset: [0; 3] };
        let mut recipe = Recipe { voxels: &self.tree.voxels, brush, radii, zones: Some(&self.zones()) };
        bake(&mut recipe, &self.placement, &mut Sector::default(), blob)
    }
}
