//! Questions about a grid and about a finished mesh.

use super::code::Cell;
use super::frame::{Frame, Snap};
use super::geometry::{Point, STEP_BITS};
use super::list::Indexed;
use super::{Options, Triangle};
use crate::{Error, Scalar};

/// The finest cell at a point. A wall belongs to the cell north or east of it, if there is one.
///
/// # Errors
/// [`Error::Outside`] for a point off the grid, and those of bad options or coordinates.
pub fn cell_at<S: Scalar>(point: [S; 2], options: &Options<S>) -> Result<Cell, Error> {
    finest_cell(&Frame::new(options)?, Snap::new(options)?.point(point)?)
}

fn finest_cell(frame: &Frame, at: Point) -> Result<Cell, Error> {
    let cell = frame.cell_at(at);
    Cell::new(cell.x as u32, cell.y as u32, frame.depth).filter(|_| frame.holds(at)).ok_or(Error::Outside)
}

/// The region at a point of a mesh that was made with these options, or 0. On a border it is one of those that meet.
///
/// The triangles must be in the order in which they were written. The search is binary.
///
/// # Errors
/// Those of [`cell_at`], and [`Error::BadIndex`] if a triangle names a vertex that is not there.
pub fn region_at<S: Scalar>(
    vertices: &[[i32; 2]],
    triangles: &[Triangle],
    point: [S; 2],
    options: &Options<S>,
) -> Result<u32, Error> {
    region_on_lattice(vertices, triangles, Snap::new(options)?.point(point)?, &Frame::new(options)?)
}

fn region_on_lattice(vertices: &[[i32; 2]], triangles: &[Triangle], at: Point, frame: &Frame) -> Result<u32, Error> {
    let code = finest_cell(frame, at)?.code;
    let before = triangles.get(..triangles.partition_point(|triangle| triangle.cell.code <= code)).unwrap_or_default();
    let cell = before.last().map(|triangle| triangle.cell);
    for triangle in before.iter().rev().take_while(|triangle| Some(triangle.cell) == cell) {
        let [a, b, c] = &corners(vertices, triangle, |steps, _| steps.into())?;
        let at = &[at.x.into(), at.y.into()];
        if turn(a, b, at).is_ge() && turn(b, c, at).is_ge() && turn(c, a, at).is_ge() {
            return Ok(triangle.region);
        }
    }
    Ok(0)
}

/// The corners of a triangle as whole numbers, which `whole` makes of a coordinate and its axis.
#[inline]
fn corners<T: Copy>(
    vertices: &[[T; 2]],
    triangle: &Triangle,
    whole: impl Fn(T, usize) -> i64,
) -> Result<[[i64; 2]; 3], Error> {
    let mut corners = [[0; 2]; 3];
    for (corner, &index) in corners.iter_mut().zip(&triangle.vertices) {
        let [x, y] = vertices.at(index).ok_or(Error::BadIndex)?;
        *corner = [whole(x, 0), whole(y, 1)];
    }
    Ok(corners)
}

/// `Greater` for a counter-clockwise triangle. It is exact for any coordinates, which here are the caller's.
#[inline(never)]
fn turn(a: &[i64; 2], b: &[i64; 2], c: &[i64; 2]) -> core::cmp::Ordering {
    let product =
        |p: &[i64; 2], q: &[i64; 2]| i128::from(p[0].wrapping_sub(a[0])) * i128::from(q[1].wrapping_sub(a[1]));
    product(b, c).cmp(&product(c, b))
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
            let at = |steps| S::from_steps(steps, options.origin[axis], options.cell_size[axis], STEP_BITS);
            let [before, here, after] = [-1, 0, 1].map(|offset| at(vertex[axis] + offset));
            if !(before < here && here < after) {
                return Err(Error::PrecisionLost);
            }
            position[axis] = here;
        }
    }
    // A power of two that gives the cell size 32 bits makes every position whole, and less than 2^56.
    let fits = |size: S, bits: &i32| size.to_fixed(*bits).is_some_and(|size| size < 1 << 32);
    let bits = options.cell_size.map(|size| (-126..127).rev().find(|bits| fits(size, bits)).unwrap_or(0));
    for triangle in triangles {
        let [a, b, c] = &corners(positions, triangle, |value, axis| value.to_fixed(bits[axis & 1]).unwrap_or(0))?;
        if turn(a, b, c).is_le() {
            return Err(Error::PrecisionLost);
        }
    }
    Ok(())
}
