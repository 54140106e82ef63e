//! Giving each triangle a cell that holds it again, and restoring the order of the codes.
//!
//! A triangle that has left its leaf gets the nearest ancestor that holds it. That code is no higher than the leaf's, so
//! one pass from the end sorts the mesh: a triangle waits until the pass has come to its code.

use crate::Error;
use crate::base::index::Indexed;
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::tess::geometry::{Cell, STEP_BITS};
use crate::tess::mesh::Triangle;

/// `waiting` is working room, which is kept in the order of codes.
#[inline(never)]
pub(super) fn reorder(
    vertices: &[[i32; 2]],
    triangles: &mut [Triangle],
    depth: u32,
    mut waiting: List<'_, Triangle>,
) -> Result<(), Error> {
    let mut written = triangles.len() as u32;
    for index in (0..written).rev() {
        let triangle = triangles.at(index).or_internal()?;
        insert(&mut waiting, Triangle { cell: cell_round(&triangle, vertices, depth)?, ..triangle })?;
        let highest_to_come = triangles.at(index.wrapping_sub(1)).map_or(0, |next| next.cell.code);
        while let Some(&last) = waiting.last().filter(|last| last.cell.code >= highest_to_come) {
            written -= 1;
            *triangles.at_mut(written).or_internal()? = last;
            waiting.pop();
        }
    }
    Ok(())
}

/// The smallest cell that holds a triangle and its leaf.
fn cell_round(triangle: &Triangle, vertices: &[[i32; 2]], depth: u32) -> Result<Cell, Error> {
    let (leaf, [a, b, c]) = (triangle.cell, triangle.corners(vertices).or_internal()?);
    let (leaf_bits, [column, row]) = (depth - leaf.level + STEP_BITS, leaf.position());
    let strays = |index: u32, [a, b, c]: [i32; 3]| {
        let (low, high) = (a.min(b).min(c) as u32, a.max(b).max(c) as u32 - 1);
        (index ^ low >> leaf_bits) | (index ^ high >> leaf_bits)
    };
    let levels_up = u32::BITS - (strays(column, [a.x, b.x, c.x]) | strays(row, [a.y, b.y, c.y])).leading_zeros();
    (0..levels_up).try_fold(leaf, |cell, _| cell.parent()).or_internal()
}

fn insert(sorted: &mut List<'_, Triangle>, triangle: Triangle) -> Result<(), Error> {
    let mut place = sorted.add(triangle).or_internal()?;
    while let Some(before) = sorted.at(place.wrapping_sub(1)).filter(|before| before.cell.code > triangle.cell.code) {
        *sorted.at_mut(place).or_internal()? = before;
        place -= 1;
    }
    *sorted.at_mut(place).or_internal()? = triangle;
    Ok(())
}
