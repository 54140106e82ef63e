//! The free space as a list of boxes, for an engine to draw.

use crate::nav::blob::world::World;
use crate::nav::geometry::{Girth, VOXEL};
use crate::{Aabb, Error, Scalar};

impl World<'_> {
    /// Calls `visit` with each cell that reaches into `within`, and its region.
    ///
    /// The cells are those that a search for an agent of this `radius` starts from. A point's cover the free voxels once.
    /// Those of a prepared size cover the places that its centre can reach, and half a voxel more.
    ///
    /// # Errors
    /// Those of an [`Agent`](crate::nav::Agent)'s radius and obstacles.
    pub fn visit_cells<S: Scalar>(
        &self,
        radius: S,
        within: &Aabb<S>,
        visit: &mut dyn FnMut(Aabb<S>, u32),
    ) -> Result<(), Error> {
        let graph = self.graph_for(Girth::new(self.placement.snap_radius(radius, &self.tree.voxels)?));
        let (girth, within) = (graph.girth(), self.placement.snap_corners(within)?);
        let stations = girth.stations_within(&self.tree.voxels);
        graph.for_each_in(&girth.stations_in(&within.grown(VOXEL / 2)).intersection(&stations), &mut |cell, region| {
            let steps = girth.places(&cell.intersection(&stations)).grown(VOXEL / 2);
            visit(Aabb { min: self.placement.point(&steps.lo), max: self.placement.point(&steps.hi) }, region);
        });
        Ok(())
    }
}
