//! A voxelized solid, and where its walls lie in the caller's coordinates.

use super::node_grid::NODE_BITS;
use super::walls::{Anchor, Wall, Walls};
use crate::base::invariant::Invariant;
use crate::base::scratch::Scratch;
use crate::voxel::lattice::STEP_BITS;
use crate::voxel::solid::Face;
use crate::voxel::{self, BitGrid, Lattice, Meshes, mesh};
use crate::{Aabb, Error, Scalar};

pub(super) struct Scene<'a, S> {
    pub grid: BitGrid<&'a [u64]>,
    pub lattice: Lattice<S>,
    pub walls: Walls<'a>,
    /// What the walls are anchored to. A caller's own grid has none.
    pub source: Option<(&'a dyn Meshes<S>, Aabb<S>)>,
    /// The faces that enclosing boxes close in on.
    pub faces: &'a [Face],
    pub mesh_report: voxel::Report,
}

impl<'a, S: Scalar> Scene<'a, S> {
    /// The coordinate that lies some steps past a wall. An anchored wall has its face's own coordinate, to the bit.
    pub fn position(&self, axis: usize, wall: Wall, past: i32) -> S {
        let axis = axis.min(2);
        let anchored = self.source.and_then(|(meshes, bounds)| match wall.anchor {
            Anchor::Free => None,
            Anchor::Bounds => Some(if wall.steps == 0 { bounds.min[axis] } else { bounds.max[axis] }),
            Anchor::Triangle(index) => Some(mesh::first_corner(meshes, index as usize).surely_some()?[axis]),
        });
        let steps = (self.grid.window().min[axis] << STEP_BITS) + wall.steps + past;
        let (origin, steps) = anchored.map_or((self.lattice.origin[axis], steps), |at| (at, past));
        S::from_steps(steps, origin, self.lattice.spacing, STEP_BITS)
    }

    /// Where each wall lies, in the unit of the node grid.
    pub fn walls_among_nodes(&self, scratch: &mut Scratch<'a>) -> Result<[&'a [i32]; 3], Error> {
        let mut all: [&[i32]; 3] = [&[]; 3];
        for axis in 0..3 {
            let positions = scratch.take(self.walls.0[axis].len(), 0).or_internal()?;
            for (position, &wall) in positions.iter_mut().zip(self.walls.0[axis].iter()) {
                *position = self.position(axis, wall, 0).to_fixed(NODE_BITS).or_internal()? as i32;
            }
            all[axis] = positions;
        }
        Ok(all)
    }
}
