//! Where the walls between voxels lie. They start evenly spaced, and `fit` may move some onto the mesh's flat faces.

use super::prepare::Side;
use crate::Error;
use crate::base::invariant::Invariant;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::voxel::Window;
use crate::voxel::lattice::STEPS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Anchor {
    /// Where the lattice has it.
    Free,
    /// On the box around the mesh.
    Bounds,
    /// On the triangle with this number.
    Triangle(u32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Wall {
    /// From the window's low corner.
    pub steps: i32,
    pub anchor: Anchor,
}

impl Wall {
    pub const FIRST: Self = Self { steps: 0, anchor: Anchor::Free };
}

/// Along each axis, one more than there are voxels, in order.
pub(super) struct Walls<'a>(pub [&'a mut [Wall]; 3]);

impl<'a> Walls<'a> {
    pub const fn scratch_size(size: ScratchSize, window: &Window) -> ScratchSize {
        let [x, y, z] = window.size;
        size.add::<Wall>(x as usize + 1).add::<Wall>(y as usize + 1).add::<Wall>(z as usize + 1)
    }

    pub fn even(window: &Window, scratch: &mut Scratch<'a>) -> Result<Self, Error> {
        let mut walls = Self([&mut [], &mut [], &mut []]);
        for (walls, side) in walls.0.iter_mut().zip(window.size) {
            *walls = scratch.take(side as usize + 1, Wall::FIRST).or_internal()?;
            walls.iter_mut().zip(0..).for_each(|(wall, index)| wall.steps = index * STEPS);
        }
        Ok(walls)
    }

    /// The wall at a plane across a side's axis. `None` outside the grid.
    pub fn at(&self, side: Side, plane: i32) -> Option<Wall> {
        self.0[side.axis()].get(plane as usize).copied()
    }
}
