//! Chooses a spacing for a mesh, and checks that a grid is within the limits.

use super::voxel_box::MAX_SIDE;
use crate::voxel::{Lattice, Window};
use crate::{Aabb, Error, Scalar};

/// The most voxels of a grid: 512³. A side may have up to 32,766.
pub const MAX_VOXELS: u64 = 1 << 27;

/// The default grid has at most this many voxels, and this many along its longest side. More would show finer parts,
/// for more time and scratch.
const USUAL_VOXELS: u32 = 1 << 20;
const USUAL_RESOLUTION: u32 = 256;

/// The spacing of the default grid for a mesh with these bounds.
pub(crate) fn usual_spacing<S: Scalar>(bounds: &Aabb<S>) -> Result<S, Error> {
    let (_, Window { size: [x, y, z], .. }) = Lattice::with_resolution(bounds, USUAL_RESOLUTION)?;
    let side = |usual: u32, resolution: u32| (usual * resolution).div_ceil(USUAL_RESOLUTION);
    let mut resolution = USUAL_RESOLUTION;
    while side(x, resolution) * side(y, resolution) * side(z, resolution) > USUAL_VOXELS {
        resolution -= 1;
    }
    Ok(Lattice::with_resolution(bounds, resolution)?.0.spacing)
}

/// Refuses a grid that the rest of this stage cannot take.
pub(crate) fn check_layout<S: Scalar>(lattice: &Lattice<S>, window: &Window) -> Result<(), Error> {
    lattice.snapper()?;
    window.word_count()?;
    let voxels = window.size.iter().fold(1, |count, &side| count * u64::from(side));
    let fits = window.size.iter().all(|&side| side <= MAX_SIDE) && voxels <= MAX_VOXELS && type_holds(lattice, window);
    if fits { Ok(()) } else { Err(Error::OutOfRange) }
}

/// Whether the number type holds the window's corners, with a voxel to spare.
fn type_holds<S: Scalar>(lattice: &Lattice<S>, window: &Window) -> bool {
    let (mut low, mut high) = (window.min, window.min);
    for axis in 0..3 {
        (low[axis], high[axis]) = (low[axis] - 1, high[axis] + window.size[axis] as i32 + 1);
    }
    let below_the_limit = |at: S| at.next_up().is_finite() && at.next_up() > at;
    lattice.corner(high).into_iter().all(below_the_limit)
        && lattice.corner(low).into_iter().all(|at| below_the_limit(S::ZERO.minus(at)))
}
