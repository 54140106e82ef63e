//! Questions about a grid and about a finished mesh.

use super::code::{Cell, MAX_LEVEL};
use super::frame::{Frame, Snap};
use super::geometry::{Point, STEP_BITS, orient};
use super::list::Indexed;
use super::{Options, Triangle};
use crate::{Error, Scalar};

/// The finest cell at a point. A wall belongs to the cell north or east of it, if there is one.
///
/// # Errors
/// [`Error::Outside`] for a point off the grid, and those of bad options or coordinates.
pub fn cell_at<S: Scalar>(point: [S; 2], options: &Options<S>) -> Result<Cell, Error> {
    locate(point, options).map(|(_, cell)| cell)
}

#[inline(never)]
fn locate<S: Scalar>(point: [S; 2], options: &Options<S>) -> Result<(Point, Cell), Error> {
    let (frame, at) = (Frame::new(options)?, Snap::new(options)?.point(point)?);
    let finest = frame.cell_at(at);
    let cell = Cell::new(finest.x as u32, finest.y as u32, frame.depth).filter(|_| frame.holds(at));
    Ok((at, cell.ok_or(Error::Outside)?))
}

/// The region at a point of a mesh that was made with these options, or 0. On a border it is one of those that meet.
///
/// The triangles must be in the order in which they were written. The search is binary.
///
/// # Errors
/// Those of [`cell_at`], and [`Error::BadIndex`] or [`Error::OutOfRange`] if the mesh is damaged.
pub fn region_at<S: Scalar>(
    vertices: &[[i32; 2]],
    triangles: &[Triangle],
    point: [S; 2],
    options: &Options<S>,
) -> Result<u32, Error> {
    let (at, cell) = locate(point, options)?;
    region_on_lattice(vertices, triangles, at, cell.code)
}

fn region_on_lattice(vertices: &[[i32; 2]], triangles: &[Triangle], at: Point, code: u32) -> Result<u32, Error> {
    let before = triangles.get(..triangles.partition_point(|triangle| triangle.cell.code <= code)).unwrap_or_default();
    let leaf = before.last().map_or(0, |triangle| triangle.cell.code);
    for triangle in before.iter().rev().take_while(|triangle| triangle.cell.code == leaf) {
        let mut corners = [at; 3];
        for (corner, &index) in corners.iter_mut().zip(&triangle.vertices) {
            let [x, y] = vertices.at(index).ok_or(Error::BadIndex)?;
            if (x | y) >> (MAX_LEVEL + STEP_BITS + 1) != 0 {
                return Err(Error::OutOfRange);
            }
            *corner = Point::new(x, y);
        }
        let [a, b, c] = corners;
        if orient(a, b, at) | orient(b, c, at) | orient(c, a, at) >= 0 {
            return Ok(triangle.region);
        }
    }
    Ok(0)
}

/// Turns a mesh's lattice vertices into coordinates, one for each, if the mesh stays sound in them.
///
/// That is certain when the cell size is a power of two, the origin is a multiple of it, and the type holds 1/256 of a
/// cell everywhere on the grid.
///
/// # Errors
/// [`Error::PrecisionLost`] if the type cannot tell a vertex from the lattice points beside it, or if rounding would
/// flatten or flip a triangle. [`Error::OutputTooSmall`], [`Error::BadIndex`], and those of bad options.
pub fn positions<S: Scalar>(
    vertices: &[[i32; 2]],
    triangles: &[Triangle],
    options: &Options<S>,
    positions: &mut [[S; 2]],
) -> Result<(), Error> {
    let frame = Frame::new(options)?;
    Snap::new(options)?;
    let positions = positions.get_mut(..vertices.len()).ok_or(Error::OutputTooSmall { needed: vertices.len() })?;
    for (position, vertex) in positions.iter_mut().zip(vertices) {
        if !frame.holds(Point::new(vertex[0], vertex[1])) {
            return Err(Error::OutOfRange);
        }
        for axis in 0..2 {
            let at = |offset| coordinate(vertex[axis] + offset, options.origin[axis], options.cell_size[axis]);
            let here = at(0);
            if !(at(-1) < here && here < at(1)) {
                return Err(Error::PrecisionLost);
            }
            position[axis] = here;
        }
    }
    // A power of two that gives the cell size 32 bits makes every position whole, and less than 2^56.
    let mut bits = [126; 2];
    for (bits, &size) in bits.iter_mut().zip(&options.cell_size) {
        while whole(size, *bits) >= 1 << 32 && *bits > -126 {
            *bits -= 1;
        }
    }
    for triangle in triangles {
        let mut corners = [[0; 2]; 3];
        for (corner, &index) in corners.iter_mut().zip(&triangle.vertices) {
            let [x, y] = positions.at(index).ok_or(Error::BadIndex)?;
            *corner = [whole(x, bits[0]), whole(y, bits[1])];
        }
        let [a, b, c] = &corners;
        if half_of_cross(a, b, c) <= half_of_cross(a, c, b) {
            return Err(Error::PrecisionLost);
        }
    }
    Ok(())
}

#[inline(never)]
fn coordinate<S: Scalar>(steps: i32, origin: S, cell_size: S) -> S {
    S::from_steps(steps, origin, cell_size, STEP_BITS)
}

#[inline(never)]
fn whole<S: Scalar>(value: S, fraction_bits: i32) -> i64 {
    value.to_fixed(fraction_bits).unwrap_or(i64::MAX)
}

#[inline(never)]
fn half_of_cross(a: &[i64; 2], b: &[i64; 2], c: &[i64; 2]) -> i128 {
    i128::from(b[0].wrapping_sub(a[0])) * i128::from(c[1].wrapping_sub(a[1]))
}
