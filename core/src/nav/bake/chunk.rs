//! One chunk of 16³ voxels: its bricks for the octree, and its free space as boxes.

use crate::nav::geometry::{Point, each};
use crate::nav::graph::{CHUNK, Cell, cell};

/// Rows along x, indexed `[z][y]`, with a bit for each voxel.
pub(super) type Rows = [[u16; 16]; 16];

pub(super) struct Chunk<'a> {
    /// Set where a voxel is inside the world and free.
    pub free: &'a mut Rows,
    pub origin: Point,
}

/// The place in a brick's word of each row's first voxel, for y or z in 0..4, and of a row's four voxels.
const Y_SHIFT: [u8; 4] = [0, 2, 16, 18];
const Z_SHIFT: [u8; 4] = [0, 4, 32, 36];
fn spread_x(bits: u16) -> u64 {
    u64::from(bits & 3 | (bits & 12) << 6)
}

/// The bits of a brick's word that lie in a world which ends `room` voxels from the brick's corner.
pub(super) fn brick_inside(room: Point) -> u64 {
    static FIRST: [[u64; 4]; 3] = [
        [0x0055_0055_0055_0055, 0x00ff_00ff_00ff_00ff, 0x55ff_55ff_55ff_55ff, !0],
        [0x0000_3333_0000_3333, 0x0000_ffff_0000_ffff, 0x3333_ffff_3333_ffff, !0],
        [0x0000_0000_0f0f_0f0f, 0x0000_0000_ffff_ffff, 0x0f0f_0f0f_ffff_ffff, !0],
    ];
    (0..3).fold(!0, |inside, axis| inside & FIRST[axis][(room[axis].min(4) - 1) as usize & 3])
}

impl Chunk<'_> {
    /// The free voxels of the brick at `origin`, as eight cubes of 2³ in the octree's order.
    pub fn brick(&self, origin: Point) -> u64 {
        let [x, y, z] = [origin[0] as usize & 12, origin[1] as usize & 12, origin[2] as usize & 12];
        let mut word = 0;
        for row in 0..16 {
            let (dy, dz) = (row % 4, row / 4);
            word |= spread_x(self.free[z + dz][y + dy] >> x) << (Y_SHIFT[dy] + Z_SHIFT[dz]);
        }
        word
    }

    /// Takes all the free voxels out as boxes, in rising z.
    #[inline(never)]
    pub fn drain_cells(&mut self, emit: &mut dyn FnMut(Cell)) {
        for z in 0..CHUNK as usize {
            for y in 0..CHUNK as usize {
                while self.free[z][y] != 0 {
                    emit(self.take_box(y, z));
                }
            }
        }
    }

    /// Takes out the largest box that starts at the first free voxel of this row.
    fn take_box(&mut self, y: usize, z: usize) -> Cell {
        let x = self.free[z & 15][y & 15].trailing_zeros() & 15;
        // For each depth in y, how wide a box can be that reaches up to the current layer.
        let mut widths = [16u8; 16];
        let (mut best, mut size) = (0, [1; 3]);
        for (layer, height) in self.free.iter().skip(z).zip(1..) {
            let mut width = 16;
            for ((row, limit), depth) in layer.iter().skip(y).zip(&mut widths).zip(1..) {
                width = width.min(*limit).min((row >> x).trailing_ones() as u8);
                *limit = width;
                if width == 0 {
                    break;
                }
                let volume = i32::from(width) * depth * height;
                if volume > best {
                    (best, size) = (volume, [i32::from(width), depth, height]);
                }
            }
            if widths[0] == 0 {
                break;
            }
        }
        let kept = !((((1u32 << (size[0] & 31)) - 1) << x) as u16);
        for layer in self.free.iter_mut().skip(z).take(size[2] as usize) {
            layer.iter_mut().skip(y).take(size[1] as usize).for_each(|row| *row &= kept);
        }
        let [ox, oy, oz] = self.origin;
        cell([ox + x as i32, oy + y as i32, oz + z as i32], each(size, |side| side - 1), 0)
    }
}
