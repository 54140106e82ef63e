//! The C calls for direction codes.

use gabion_core::tess::{self, Cell};
use gabion_core::{Error, Q16, Scalar};

use super::grid::{RawLattice, gabion_tess_lattice_f32, gabion_tess_lattice_q16, gabion_tess_options, read_options};
use crate::edge;
use crate::status::gabion_status;
use crate::types::gabion_q16;

/// A cell of the quadtree, whose root is the smallest square of a power of two cells, at least 2, that holds the grid.
///
/// Bits 29 and 28 of `code` name a quadrant of the root, the next two a quadrant of that, and so on, with the low bit
/// of each pair for east and the high bit for north. Bits below the cell's level are zero. Bit 30 is set for a cell
/// east or west of the root, and bit 31 for one north or south of it.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_tess_cell {
    /// The direction code. No two cells of one mesh have the same.
    pub code: u32,
    /// 0 for the root, up to 15.
    pub level: u32,
}

impl From<gabion_tess_cell> for Cell {
    fn from(gabion_tess_cell { code, level }: gabion_tess_cell) -> Self {
        Self { code, level }
    }
}

unsafe fn write_cell(cell: Option<Cell>, place: *mut gabion_tess_cell) -> gabion_status {
    edge::call(|| {
        let Cell { code, level } = cell.ok_or(Error::OutOfRange)?;
        unsafe { edge::output(place) }?.write(gabion_tess_cell { code, level });
        Ok(())
    })
}

/// Writes the cell in this column and row of the 2^level that its level has each way, or gives `GABION_OUT_OF_RANGE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_tess_cell_make(
    column: u32,
    row: u32,
    level: u32,
    cell: *mut gabion_tess_cell,
) -> gabion_status {
    unsafe { write_cell(Cell::new(column, row, level), cell) }
}

/// Writes two numbers: a cell's column and row among those of its level. `GABION_OUTSIDE` if it is not in the root.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_tess_cell_position(cell: gabion_tess_cell, position: *mut u32) -> gabion_status {
    edge::call(|| {
        let cell = Some(Cell::from(cell)).filter(|cell| cell.is_inside()).ok_or(Error::Outside)?;
        unsafe { edge::output(position.cast()) }?.write(cell.position());
        Ok(())
    })
}

/// Writes the cell of which `cell` is a quarter. `GABION_OUT_OF_RANGE` for the root.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_tess_cell_parent(
    cell: gabion_tess_cell,
    parent: *mut gabion_tess_cell,
) -> gabion_status {
    unsafe { write_cell(Cell::from(cell).parent(), parent) }
}

/// Writes a quarter: 0 is south-west, 1 south-east, 2 north-west and 3 north-east. `GABION_OUT_OF_RANGE` at level 15.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_tess_cell_child(
    cell: gabion_tess_cell,
    quadrant: u32,
    child: *mut gabion_tess_cell,
) -> gabion_status {
    unsafe { write_cell(Cell::from(cell).child(quadrant), child) }
}

/// The cell of the same size one step away, by the signs of `east` and `north`, in constant time. A step off the root
/// sets bit 30 or 31 of the code; the opposite step returns.
#[unsafe(no_mangle)]
pub extern "C" fn gabion_tess_cell_neighbour(cell: gabion_tess_cell, east: i32, north: i32) -> gabion_tess_cell {
    let Cell { code, level } = Cell::from(cell).neighbour(east, north);
    gabion_tess_cell { code, level }
}

unsafe fn cell_at<S: Scalar>(
    point: *const [S; 2],
    lattice: *const RawLattice<S>,
    options: *const gabion_tess_options,
    cell: *mut gabion_tess_cell,
) -> gabion_status {
    edge::call(|| unsafe {
        edge::output(cell.cast())?.write(tess::cell_at(*edge::input(point)?, &read_options(lattice, options)?)?);
        Ok(())
    })
}

/// Writes the finest cell at a point (two numbers), or gives `GABION_OUTSIDE`. A wall belongs to the cell north or east
/// of it, if there is one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_tess_cell_at_f32(
    point: *const f32,
    lattice: *const gabion_tess_lattice_f32,
    options: *const gabion_tess_options,
    cell: *mut gabion_tess_cell,
) -> gabion_status {
    unsafe { cell_at::<f32>(point.cast(), lattice.cast(), options, cell) }
}

/// `gabion_tess_cell_at_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_tess_cell_at_q16(
    point: *const gabion_q16,
    lattice: *const gabion_tess_lattice_q16,
    options: *const gabion_tess_options,
    cell: *mut gabion_tess_cell,
) -> gabion_status {
    unsafe { cell_at::<Q16>(point.cast(), lattice.cast(), options, cell) }
}
