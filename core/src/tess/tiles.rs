//! Which tiles a change of the map can reach.

use core::ops::Range;

use super::geometry::STEP_BITS;
use super::input::{Domain, Lattice, Options};
use crate::math::int::clamp;
use crate::{Error, Scalar};

/// The columns and the rows of the tiles to make again after borders or heights have changed within a rectangle.
///
/// The rectangle, between any two opposite corners, must hold the straight parts of the lines that changed, as they
/// were and as they are. The tiles are those that it touches and their neighbours. All others would come out the
/// same, and still join these.
///
/// # Errors
/// Those of bad options or coordinates.
pub fn tiles_near<S: Scalar>(corner: [S; 2], opposite: [S; 2], options: &Options<S>) -> Result<[Range<u32>; 2], Error> {
    let (grid, lattice) = (Domain::whole(options)?, Lattice::new(options)?);
    let (a, b, depth) = (lattice.point(corner)?, lattice.point(opposite)?, grid.tile_depth(options));
    let near = |a: i32, b: i32, cells: i32| {
        let tile_at = |steps: i32| steps >> (depth + STEP_BITS);
        let within = |tile: i32| clamp(tile, 0, ((cells - 1) >> depth) + 1) as u32;
        within(tile_at(a.min(b) - 1) - 1)..within(tile_at(a.max(b)) + 2)
    };
    Ok([near(a.x, b.x, grid.cells.x), near(a.y, b.y, grid.cells.y)])
}
