//! Which tiles a change of the map can reach.

use gabion_core::{Q16, Scalar, tess};

use super::grid::{RawLattice, gabion_tess_lattice_f32, gabion_tess_lattice_q16, gabion_tess_options, read_options};
use crate::edge;
use crate::status::gabion_status;
use crate::types::gabion_q16;

/// A rectangle of tiles, which may be empty.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_tess_tiles {
    /// The column and the row of the south-west one.
    pub first: [u32; 2],
    /// One past those of the north-east one.
    pub end: [u32; 2],
}

unsafe fn tiles_near<S: Scalar>(
    [corner, opposite]: [*const [S; 2]; 2],
    lattice: *const RawLattice<S>,
    options: *const gabion_tess_options,
    tiles: *mut gabion_tess_tiles,
) -> gabion_status {
    edge::call(|| unsafe {
        let [columns, rows] =
            tess::tiles_near(*edge::input(corner)?, *edge::input(opposite)?, &read_options(lattice, options)?)?;
        edge::output(tiles)?
            .write(gabion_tess_tiles { first: [columns.start, rows.start], end: [columns.end, rows.end] });
        Ok(())
    })
}

/// Writes the tiles to make again after borders or heights have changed within a rectangle: those that it touches, and
/// their neighbours. All others would come out the same, and still join these.
///
/// The rectangle lies between any two opposite corners, of two numbers each. It must hold the straight parts of the lines
/// that changed, as they were and as they are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_tess_tiles_near_f32(
    corner: *const f32,
    opposite: *const f32,
    lattice: *const gabion_tess_lattice_f32,
    options: *const gabion_tess_options,
    tiles: *mut gabion_tess_tiles,
) -> gabion_status {
    unsafe { tiles_near::<f32>([corner.cast(), opposite.cast()], lattice.cast(), options, tiles) }
}

/// `gabion_tess_tiles_near_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_tess_tiles_near_q16(
    corner: *const gabion_q16,
    opposite: *const gabion_q16,
    lattice: *const gabion_tess_lattice_q16,
    options: *const gabion_tess_options,
    tiles: *mut gabion_tess_tiles,
) -> gabion_status {
    unsafe { tiles_near::<Q16>([corner.cast(), opposite.cast()], lattice.cast(), options, tiles) }
}
