//! Covers the free stations of a mixed sector with boxes, greedily: the largest that starts at the first one left.

use super::sector::{SIDE, Sector};
use super::store::Draft;
use crate::Error;
use crate::base::invariant::Invariant;
use crate::nav::blob::patch::Patch;
use crate::nav::geometry::{Bounds, zip};

/// Takes all the free stations of a sector out as cells.
pub(super) fn drain_cells(sector: &mut Sector, is_zoned: bool, cells: &mut Draft<'_>) -> Result<(), Error> {
    let rows = sector.as_flattened_mut();
    for first in 0..SIDE * SIDE {
        while rows[first] != 0 {
            let (x, y, z) = (rows[first].trailing_zeros(), first % SIDE, first / SIDE);
            let size @ [size_x, size_y, size_z] = largest_box(rows, first, x);
            clear_box(rows, first, x, size);
            let lo = [x as i32, y as i32, z as i32];
            let hi = zip(&lo, &[size_x as i32, size_y as i32, size_z as i32], |lo, size| lo + size - 1);
            cells.push(Patch::new(&Bounds { lo, hi }, is_zoned).stored())?;
        }
    }
    Ok(())
}

/// The size along x, y and z of the largest free box that starts at voxel `x` of row `first`.
fn largest_box(rows: &[u16], first: usize, x: u32) -> [usize; 3] {
    // Above the sector, nothing is free.
    let run_length = |dy: usize, dz: usize| {
        let row = rows.get(first + dy + SIDE * dz).map_or(0, |&row| u32::from(row));
        (row >> x).trailing_ones() as usize
    };
    // For each size along y, how wide a box can be that reaches up to the current layer.
    let mut longest_x = [SIDE as u8; SIDE];
    let (mut best, mut best_volume, mut size_z) = ([1; 3], 0, 0);
    while longest_x[0] != 0 {
        let (mut size_x, mut size_y) = (SIDE, 0);
        while size_x != 0 && size_y < SIDE - first % SIDE {
            size_x = size_x.min(longest_x[size_y].into()).min(run_length(size_y, size_z));
            longest_x[size_y] = size_x as u8;
            size_y += 1;
            let volume = size_x * size_y * (size_z + 1);
            if volume > best_volume {
                (best, best_volume) = ([size_x, size_y, size_z + 1], volume);
            }
        }
        size_z += 1;
    }
    best
}

fn clear_box(rows: &mut [u16], first: usize, x: u32, [size_x, size_y, size_z]: [usize; 3]) {
    let run = (((1u32 << size_x) - 1) << x) as u16;
    for layer in 0..size_z {
        let start = first + SIDE * layer;
        for row in rows.get_mut(start..start + size_y).surely() {
            debug_assert_eq!(*row & run, run);
            *row &= !run;
        }
    }
}
