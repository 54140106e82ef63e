//! The voxels of one sector, and its bricks.

use crate::nav::blob::octree::{BRICK_LEVEL, SECTOR};
use crate::nav::geometry::{Point, each};

pub(super) const SIDE: usize = SECTOR as usize;
const BRICK: i32 = 1 << BRICK_LEVEL;

/// Rows along x, indexed `[z][y]`, with a bit set for each voxel that is inside the world and free.
pub(super) type Sector = [[u16; SIDE]; SIDE];

/// The word of the brick at `origin`, in a world whose last voxel is `last`. `None` if none of its voxels is free.
pub(super) fn brick(sector: &Sector, origin: &Point, last: &Point) -> Option<u64> {
    debug_assert!((0..3).all(|axis| origin[axis] % BRICK == 0 && origin[axis] <= last[axis]));
    let [x, y, z] = each(origin, |at| at & (SECTOR - BRICK));
    let inside = (2 << (last[0] - origin[0]).min(BRICK - 1)) - 1;
    let (mut word, mut any_free) = (0, 0);
    for row in 0..BRICK * BRICK {
        let (dy, dz) = (row & (BRICK - 1), row >> BRICK_LEVEL);
        let free = u32::from(sector[(z + dz) as usize][(y + dy) as usize] >> x) & inside;
        let blocked = if origin[1] + dy <= last[1] && origin[2] + dz <= last[2] { inside ^ free } else { 0 };
        word |= in_brick_order(blocked, dy, dz);
        any_free |= free;
    }
    (any_free != 0).then_some(word)
}

/// Moves a row of four voxels to its bits in a brick, which has a byte for each of its children.
fn in_brick_order(row: u32, y: i32, z: i32) -> u64 {
    let (in_lower_child, in_upper_child) = (row & 0b11, row >> 2);
    let (child, voxel) = ((y >> 1) * 2 + (z >> 1) * 4, (y & 1) * 2 + (z & 1) * 4);
    u64::from(in_lower_child | in_upper_child << 8) << (8 * child + voxel)
}
