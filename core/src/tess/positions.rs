//! From the lattice back to the caller's coordinates.

use core::any::TypeId;

use crate::tess::collections::ranked::Indexed;
use crate::tess::geometry::predicates::{Point, STEP_BITS};
use crate::tess::input::domain::Frame;
use crate::tess::input::lattice::Lattice;
use crate::tess::{Options, Triangle};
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
    let frame = Frame::new(options)?;
    Lattice::new(options)?;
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
    let bits = [whole_bits(options.cell_size[0]), whole_bits(options.cell_size[1])];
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

/// The bits of fraction that make every position whole, and less than 2^56: for floats, those that give the cell size
/// 32 bits.
#[inline]
fn whole_bits<S: Scalar>(cell_size: S) -> i32 {
    if TypeId::of::<S>() == TypeId::of::<Q16>() {
        return 16;
    }
    (-125..=126).rev().find(|&bits| whole(cell_size, bits) < 1 << 32).unwrap_or(-126)
}

#[inline]
fn whole<S: Scalar>(value: S, fraction_bits: i32) -> i64 {
    value.to_fixed(fraction_bits).unwrap_or(i64::MAX)
}

#[inline(never)]
fn half_of_cross(a: &[i64; 2], b: &[i64; 2], c: &[i64; 2]) -> i128 {
    i128::from(b[0].wrapping_sub(a[0])) * i128::from(c[1].wrapping_sub(a[1]))
}
