//! From the lattice back to the caller's coordinates.

use core::any::TypeId;

use super::geometry::{Point, STEP_BITS};
use super::input::{Domain, Lattice, Options};
use super::mesh::Triangle;
use crate::base::index::Indexed;
use crate::{Error, Q16, Scalar};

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
    let domain = Domain::whole(options)?;
    Lattice::new(options)?;
    let positions = positions.get_mut(..vertices.len()).ok_or(Error::OutputTooSmall { needed: vertices.len() })?;
    for (position, vertex) in positions.iter_mut().zip(vertices) {
        if !domain.holds(Point::new(vertex[0], vertex[1])) {
            return Err(Error::OutOfRange);
        }
        for axis in 0..2 {
            position[axis] = distinct_coordinate(vertex[axis], options.origin[axis], options.cell_size[axis])?;
        }
    }
    check_windings(positions, triangles, options.cell_size)
}

/// The coordinate that is so many steps from the origin, if it differs from those a step to either side.
fn distinct_coordinate<S: Scalar>(steps: i32, origin: S, cell_size: S) -> Result<S, Error> {
    let mut three = [origin; 3];
    for (coordinate, steps) in three.iter_mut().zip(steps - 1..) {
        *coordinate = S::from_steps(steps, origin, cell_size, STEP_BITS);
    }
    let [before, here, after] = three;
    if before < here && here < after { Ok(here) } else { Err(Error::PrecisionLost) }
}

/// Fails unless every triangle is still counter-clockwise, in exact arithmetic on its rounded corners.
fn check_windings<S: Scalar>(positions: &[[S; 2]], triangles: &[Triangle], cell_size: [S; 2]) -> Result<(), Error> {
    let bits = cell_size.map(whole_bits);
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

/// The bits of fraction that make every position whole, and less than 2^56: for floats, those that give the cell size
/// 32 bits.
fn whole_bits<S: Scalar>(cell_size: S) -> i32 {
    if TypeId::of::<S>() == TypeId::of::<Q16>() {
        return 16;
    }
    (-125..=126).rev().find(|&bits| whole(cell_size, bits) < 1 << 32).unwrap_or(-126)
}

/// The value as an integer with so many bits of fraction, or the largest integer if it is too large for that.
fn whole<S: Scalar>(value: S, fraction_bits: i32) -> i64 {
    value.to_fixed(fraction_bits).unwrap_or(i64::MAX)
}

/// One of the two products in the cross product of the sides that leave `a`.
#[inline(never)] // A product of 128 bits is long code on small processors.
fn half_of_cross(a: &[i64; 2], b: &[i64; 2], c: &[i64; 2]) -> i128 {
    i128::from(b[0].wrapping_sub(a[0])) * i128::from(c[1].wrapping_sub(a[1]))
}
