//! What lies at a point of a grid or of a finished mesh.

use crate::tess::collections::ranked::Indexed;
use crate::tess::geometry::cell::{Cell, MAX_LEVEL};
use crate::tess::geometry::predicates::{Point, STEP_BITS, orient};
use crate::tess::input::domain::Frame;
use crate::tess::input::lattice::Lattice;
use crate::tess::{Options, Triangle};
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
    let (frame, at) = (Frame::new(options)?, Lattice::new(options)?.point(point)?);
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
