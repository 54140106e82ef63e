//! The voxels that a bake reads: one grid for the whole world, or a tile of it at a time.

use super::Tile;
use super::chunk::Rows;
use super::tree::Content;
use crate::Error;
use crate::nav::geometry::{Bounds, Point, sub, zip};
use crate::voxel::{BitGrid, Window};

/// log₂ of the voxels in a word.
const WORD_LEVEL: u32 = 6;

/// Fills the grid that it is given.
pub(super) type Fill<'a> = &'a mut dyn FnMut(&mut BitGrid<&mut [u64]>) -> Result<Tile, Error>;

pub(super) enum Source<'a> {
    Whole(BitGrid<&'a [u64]>),
    Tiles {
        fill: Fill<'a>,
        words: &'a mut [u64],
        /// log₂ of a tile's side.
        level: u32,
        /// The world's first voxel on the caller's lattice.
        first: Point,
        /// The tile in `words`, in the world's voxels.
        loaded: Bounds,
    },
}

/// The rows of some voxels that lie within one word along x.
struct Block<'a> {
    /// From the first row on.
    words: &'a [u64],
    row_stride: usize,
    layer_stride: usize,
    shift: u32,
    mask: u64,
    extent: Point,
}

impl Block<'_> {
    #[inline]
    fn row(&self, y: usize, z: usize) -> u64 {
        self.words.get(z * self.layer_stride + y * self.row_stride).map_or(0, |word| word >> self.shift & self.mask)
    }

    /// Whether the voxels are all free or all blocked.
    #[inline(never)]
    fn uniform(&self) -> Option<Content> {
        let (mut any, mut all) = (0, self.mask);
        for z in 0..self.extent[2] as usize {
            for y in 0..self.extent[1] as usize {
                let row = self.row(y, z);
                (any, all) = (any | row, all & row);
            }
            if any != 0 && all != self.mask {
                return None;
            }
        }
        Some(if any == 0 { Content::Empty } else { Content::Full })
    }
}

fn size_of_box(voxels: &Bounds) -> Point {
    zip(voxels.hi, voxels.lo, |hi, lo| hi - lo + 1)
}

impl Source<'_> {
    /// Loads a cube's voxels if it is a tile, and says whether they are all alike where that is quick to see.
    #[inline(never)]
    pub fn survey(&mut self, voxels: &Bounds, cube_level: u32) -> Result<Option<Content>, Error> {
        if let Self::Tiles { fill, words, level, first, loaded } = self {
            if cube_level > *level {
                return Ok(None);
            }
            if cube_level == *level {
                *loaded = *voxels;
                let size = size_of_box(voxels).map(|side| side as u32);
                let window = Window { min: zip(*first, voxels.lo, i32::wrapping_add), size };
                match fill(&mut BitGrid::new(window, &mut **words)?)? {
                    Tile::Empty => return Ok(Some(Content::Empty)),
                    Tile::Full => return Ok(Some(Content::Full)),
                    Tile::Written => {}
                }
            }
        }
        Ok(if cube_level <= WORD_LEVEL { self.block(voxels).uniform() } else { None })
    }

    /// Reads the free voxels of a chunk, after its survey.
    #[inline(never)]
    pub fn read_chunk(&self, voxels: &Bounds, free: &mut Rows) {
        let block = self.block(voxels);
        for (z, layer) in free.iter_mut().enumerate() {
            for (y, row) in layer.iter_mut().enumerate() {
                let is_inside = (y as i32) < block.extent[1] && (z as i32) < block.extent[2];
                *row = if is_inside { (block.row(y, z) ^ block.mask) as u16 } else { 0 };
            }
        }
    }

    fn block(&self, voxels: &Bounds) -> Block<'_> {
        let (words, corner, size) = match self {
            Self::Whole(grid) => (grid.words(), [0; 3], grid.window().size),
            Self::Tiles { words, loaded, .. } => (&**words, loaded.lo, size_of_box(loaded).map(|side| side as u32)),
        };
        let (window, extent) = (Window::of_size(size), size_of_box(voxels));
        let [x, y, z] = sub(voxels.lo, corner);
        Block {
            words: words.get(window.row_start(y as usize, z as usize) + x as usize / 64..).unwrap_or_default(),
            row_stride: window.row_words(),
            layer_stride: window.row_start(0, 1),
            shift: x as u32 % 64,
            mask: u64::MAX >> ((extent[0] as u32).wrapping_neg() % 64),
            extent,
        }
    }
}
