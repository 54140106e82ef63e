//! One chunk of 16³ voxels: its bricks for the octree, and its free space as boxes.

use super::tree::{Content, FULL, Output};
use crate::base::words::join;
use crate::nav::blob::graph::{CHUNK, Shape, shape};
use crate::nav::geometry::{Point, each, lowest_bit};

/// Rows along x, indexed `[z][y]`, with a bit for each voxel.
pub(super) type Rows = [[u16; 16]; 16];

/// The brick at `origin` of a chunk whose `free` voxels are given, in a world whose last voxel is `last`.
#[inline(never)]
pub(super) fn brick(free: &Rows, origin: &Point, last: &Point) -> Content {
    let [x, y, z] = each(origin, |at| at & 12);
    let inside = (2 << ((last[0] - origin[0]).min(3) & 3)) - 1;
    let (mut halves, mut any_free) = ([0u32; 2], 0);
    for row in 0..16 {
        let (dy, dz) = (row & 3, row >> 2);
        let open = u32::from(free[(z + dz) as usize][(y + dy) as usize] >> x) & inside;
        let blocked = if origin[1] + dy <= last[1] && origin[2] + dz <= last[2] { inside ^ open } else { 0 };
        // Eight cubes of 2³ in the octree's order, a byte each.
        halves[dz as usize >> 1] |= (blocked & 3 | (blocked & 12) << 6) << ((dy & 1) * 2 + (dz & 1) * 4 + (dy & 2) * 8);
        any_free |= open;
    }
    if any_free == 0 { FULL } else { join(halves[0], halves[1]) }
}

/// Takes all the free voxels of the chunk at `origin` out as boxes, in rising z.
#[inline(never)]
pub(super) fn drain_cells(free: &mut Rows, origin: &Point, output: &mut Output<'_>) {
    for row in 0..(CHUNK * CHUNK) as usize {
        while free.as_flattened()[row] != 0 {
            output.push_cell(take_box(free.as_flattened_mut(), origin, row));
        }
    }
}

/// Takes out the largest box that starts at the first free voxel of row `first`.
fn take_box(rows: &mut [u16], origin: &Point, first: usize) -> Shape {
    let row = |rows: &[u16], depth: usize, height: usize| {
        rows.get(first + depth + 16 * height).map_or(0, |&row| u32::from(row))
    };
    let (x, y, z) = (lowest_bit(row(rows, 0, 0)) & 15, first & 15, first >> 4);
    // For each depth in y, how wide a box can be that reaches up to the current layer.
    let mut widths = [16u8; 16];
    let (mut best, mut size, mut height) = (0, [1; 3], 0);
    while widths[0] != 0 {
        let (mut width, mut depth) = (16, 0);
        while width != 0 && depth < 16 - y {
            width = width.min(widths[depth].into()).min(lowest_bit(!(row(rows, depth, height) >> x)) as usize);
            widths[depth] = width as u8;
            depth += 1;
            if width * depth * (height + 1) > best {
                (best, size) = (width * depth * (height + 1), [width, depth, height + 1]);
            }
        }
        height += 1;
    }
    let [width, depth, height] = size;
    for layer in 0..height {
        for index in first + 16 * layer..first + 16 * layer + depth {
            if let Some(row) = rows.get_mut(index) {
                *row &= !(((1u32 << (width & 31)) - 1) << x) as u16;
            }
        }
    }
    let lo = [origin[0] + x as i32, origin[1] + y as i32, origin[2] + z as i32];
    shape(&lo, &[width as i32 - 1, depth as i32 - 1, height as i32 - 1], 0)
}
