//! The voxels of one sector as rows of bits, and the way between those and the octree's bricks.

use crate::base::cpu::callback;
use crate::nav::blob::octree::{BRICK_LEVEL, EMPTY, Octree, SECTOR, SECTOR_LEVEL, child_content};
use crate::nav::geometry::{Bounds, Point, child_with, cube_origin, each};

pub(crate) const SIDE: usize = SECTOR as usize;
const BRICK: i32 = 1 << BRICK_LEVEL;

/// Rows along x, indexed `[z][y]`, with a bit set for each voxel that is inside the world and free.
pub(crate) type Sector = [[u16; SIDE]; SIDE];

/// The words of a store that would hold one.
pub(super) const SECTOR_WORDS: usize = size_of::<Sector>() / size_of::<u64>();

/// A row with the bits from `first` to `last` set, as far as it has them.
pub(crate) fn run(first: i32, last: i32) -> u16 {
    let below = |at: i32| (1u32 << at.clamp(0, SECTOR)) - 1;
    (below(last + 1) & !below(first)) as u16
}

/// Changes each row that `voxels` reach into. `change` gets the row, its y and z, and the bits that lie in `voxels`.
pub(crate) fn change_rows(sector: &mut Sector, voxels: &Bounds, mut change: impl FnMut(&mut u16, i32, i32, u16)) {
    debug_assert!(cube_origin(&voxels.lo, SECTOR_LEVEL) == cube_origin(&voxels.hi, SECTOR_LEVEL));
    let inside = run(voxels.lo[0] % SECTOR, voxels.hi[0] % SECTOR);
    for z in voxels.lo[2]..voxels.hi[2] + 1 {
        for y in voxels.lo[1]..voxels.hi[1] + 1 {
            change(&mut sector[z as usize % SIDE][y as usize % SIDE], y, z, inside);
        }
    }
}

pub(crate) fn set_free(sector: &mut Sector, voxels: &Bounds, is_free: bool) {
    change_rows(sector, voxels, |row, _, _, inside| *row = if is_free { *row | inside } else { *row & !inside });
}

/// Reads some `voxels` of an octree into a sector whose lowest corner lies at `origin` there.
#[inline(never)] // Its locals would lie on the stack under a recursion.
pub(crate) fn copy_into(sector: &mut Sector, origin: &Point, tree: &Octree<'_>, voxels: &Bounds) {
    set_free(sector, &voxels.relative_to(origin), true);
    for_each_blocked_run(tree, voxels, origin, &mut |y, z, bits| sector[z % SIDE][y % SIDE] &= !(bits as u16));
}

/// Visits the blocked voxels of a box, a few of a row at a time: its y and z, and their bits, all from `origin`.
pub(super) fn for_each_blocked_run(
    tree: &Octree<'_>,
    voxels: &Bounds,
    origin: &Point,
    visit: &mut callback!(usize, usize, u64),
) {
    let voxels = &voxels.intersection(&tree.voxels);
    for_each_corner(voxels, SECTOR_LEVEL, |sector| {
        let whole = tree.content_at(sector, SECTOR_LEVEL);
        if whole == EMPTY {
            return;
        }
        for_each_corner(&Bounds::cube(sector, SECTOR_LEVEL, voxels), BRICK_LEVEL, |corner| {
            let eighth = child_content(tree.body, whole, child_with(corner, BRICK_LEVEL + 1));
            let brick = child_content(tree.body, eighth, child_with(corner, BRICK_LEVEL));
            if brick != EMPTY {
                visit_brick(brick, corner, voxels, origin, visit);
            }
        });
    });
}

/// Visits the lowest corner of each cube of 2^`level` that reaches into a box. Three loops would take more stack.
#[inline(always)]
fn for_each_corner(voxels: &Bounds, level: u32, mut visit: impl FnMut(&Point)) {
    let (mut corner, mut is_inside) = (cube_origin(&voxels.lo, level), !voxels.is_empty());
    while is_inside {
        visit(&corner);
        is_inside = advance(&mut corner, voxels, 1 << level);
    }
}

fn advance(corner: &mut Point, voxels: &Bounds, side: i32) -> bool {
    (0..3).any(|axis| {
        let is_inside = corner[axis] + side <= voxels.hi[axis];
        corner[axis] = if is_inside { corner[axis] + side } else { voxels.lo[axis] & -side };
        is_inside
    })
}

#[inline(never)] // Inside the loops, it would take twice the stack.
fn visit_brick(brick: u64, corner: &Point, voxels: &Bounds, origin: &Point, visit: &mut callback!(usize, usize, u64)) {
    let along = |axis: usize| corner[axis].max(voxels.lo[axis])..(corner[axis] + BRICK).min(voxels.hi[axis] + 1);
    let (x, inside) = (along(0).start, (1 << (along(0).end - along(0).start)) - 1);
    for z in along(2) {
        for y in along(1) {
            let bits = row_of_brick(brick, y & (BRICK - 1), z & (BRICK - 1)) >> (x & (BRICK - 1)) & inside;
            visit((y - origin[1]) as usize, (z - origin[2]) as usize, u64::from(bits) << (x - origin[0]));
        }
    }
}

/// How many corners the free space has. The cells that cover it are seldom more than half as many.
///
/// Where free voxels meet only at edges, their corners cancel. So it is at least five for each place where a box starts.
pub(super) fn corner_count(sector: &Sector) -> u32 {
    let (mut corners, mut starts, mut layer_below) = (0, 0, &[0; SIDE]);
    for layer in sector {
        let (mut row_before, mut change_before) = (0, 0);
        for (&row, below) in layer.iter().zip(layer_below) {
            let edges = (row ^ below) ^ change_before;
            corners += (edges ^ edges << 1).count_ones();
            starts += (row & !(row << 1 | row_before | below)).count_ones();
            (row_before, change_before) = (row, row ^ below);
        }
        layer_below = layer;
    }
    corners.max(5 * starts)
}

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
    u64::from(in_lower_child | in_upper_child << 8) << first_bit_of_row(y, z)
}

fn row_of_brick(brick: u64, y: i32, z: i32) -> u32 {
    let bits = (brick >> first_bit_of_row(y, z)) as u32;
    bits & 0b11 | bits >> 6 & 0b1100
}

fn first_bit_of_row(y: i32, z: i32) -> i32 {
    let (child, voxel) = ((y >> 1) * 2 + (z >> 1) * 4, (y & 1) * 2 + (z & 1) * 4);
    8 * child + voxel
}
