//! What lies at a point: the cell, or the region of a finished mesh.

use super::geometry::{Cell, MAX_LEVEL, Point, STEP_BITS, orient};
use super::input::{Domain, Lattice, Options};
use super::mesh::Triangle;
use crate::base::invariant::Invariant;
use crate::{Error, Scalar};

/// The bits of the highest coordinate that any mesh has.
const COORDINATE_BITS: u32 = MAX_LEVEL + STEP_BITS + 1;

/// The finest cell at a point. A wall belongs to the cell north or east of it, if there is one.
///
/// # Errors
/// [`Error::Outside`] for a point off the grid, and those of bad options or coordinates.
pub fn cell_at<S: Scalar>(point: [S; 2], options: &Options<S>) -> Result<Cell, Error> {
    locate(point, options).map(|(_, cell)| cell)
}

fn locate<S: Scalar>(point: [S; 2], options: &Options<S>) -> Result<(Point, Cell), Error> {
    let (domain, at) = (Domain::whole(options)?, Lattice::new(options)?.point(point)?);
    let finest = domain.cell_at(at);
    let cell = Cell::new(finest.x as u32, finest.y as u32, domain.depth).filter(|_| domain.holds(at));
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
    region_on_lattice(vertices, triangles, at, cell, options.delaunay)
}

/// Looks among the triangles of the last cell whose code is not past that of the point's finest cell. After flips it
/// goes on to the cells above that.
fn region_on_lattice(
    vertices: &[[i32; 2]],
    mut triangles: &[Triangle],
    at: Point,
    finest: Cell,
    is_flipped: bool,
) -> Result<u32, Error> {
    for cell in core::iter::successors(Some(finest), |cell| cell.parent().filter(|_| is_flipped)) {
        triangles =
            triangles.get(..triangles.partition_point(|triangle| triangle.cell.code <= cell.code)).or_internal()?;
        let code = if is_flipped { cell.code } else { triangles.last().map_or(0, |triangle| triangle.cell.code) };
        while let [earlier @ .., triangle] = triangles
            && triangle.cell.code == code
        {
            if holds(vertices, triangle, at)? {
                return Ok(triangle.region);
            }
            triangles = earlier;
        }
    }
    Ok(0)
}

fn holds(vertices: &[[i32; 2]], triangle: &Triangle, at: Point) -> Result<bool, Error> {
    let corners @ [a, b, c] = triangle.corners(vertices).ok_or(Error::BadIndex)?;
    if corners.iter().any(|corner| (corner.x | corner.y) >> COORDINATE_BITS != 0) {
        return Err(Error::OutOfRange);
    }
    Ok([[a, b], [b, c], [c, a]].iter().all(|&[from, to]| orient(from, to, at) >= 0))
}
