//! The voxels that a bake reads: one grid for the whole world, or a tile of it at a time.

use super::Tile;
use super::sector::Rows;
use crate::Error;
use crate::base::FAST_PATHS;
use crate::nav::Occupancy;
use crate::nav::blob::graph::CHUNK_LEVEL;
use crate::nav::geometry::{Bounds, Point, sub, zip};
use crate::voxel::{BitGrid, Window};

/// log₂ of the voxels in a word.
const WORD_LEVEL: u32 = 6;

/// Fills the grid that it is given.
pub(super) type Fill<'a> = &'a mut dyn FnMut(&mut BitGrid<&mut [u64]>) -> Result<Tile, Error>;

pub(super) enum Source<'a> {
    Whole(&'a [u64]),
    Tiles {
        fill: Fill<'a>,
        words: &'a mut [u64],
        /// log₂ of a tile's side.
        level: u32,
        /// The world's first voxel on the caller's lattice.
        first: &'a Point,
    },
}

/// A source, and the part of it that is at hand.
pub(super) struct Reader<'a, 'b> {
    pub source: &'a mut Source<'b>,
    /// The voxels in the source's words.
    pub loaded: Bounds,
    /// The chunk that was surveyed last: set where a voxel is inside the world and free.
    pub free: &'a mut Rows,
    /// What a tile was refused with. The rest of the world is then passed over.
    pub outcome: Result<(), Error>,
}

fn size_of_box(voxels: &Bounds) -> [u32; 3] {
    let [x, y, z] = sub(&voxels.hi, &voxels.lo);
    [x as u32 + 1, y as u32 + 1, z as u32 + 1]
}

impl Reader<'_, '_> {
    /// Brings in the voxels that a cube needs, and says what it holds. Where that is not quick to see, it is "mixed".
    #[inline]
    pub fn survey(&mut self, voxels: &Bounds, cube_level: u32) -> Occupancy {
        if self.outcome.is_err() {
            return Occupancy::Full;
        }
        if let Source::Tiles { fill, words, level, first } = self.source {
            if cube_level > *level {
                return Occupancy::Mixed;
            }
            if cube_level == *level {
                self.loaded = *voxels;
                let window = Window { min: zip(first, &voxels.lo, i32::wrapping_add), size: size_of_box(voxels) };
                match BitGrid::new(window, &mut **words).and_then(|mut grid| fill(&mut grid)) {
                    Ok(Tile::Written) => {}
                    Ok(Tile::Empty) => return Occupancy::Empty,
                    outcome => {
                        self.outcome = outcome.map(drop);
                        return Occupancy::Full;
                    }
                }
            }
        }
        match cube_level {
            CHUNK_LEVEL => self.scan::<true>(voxels),
            ..=WORD_LEVEL if FAST_PATHS => self.scan::<false>(voxels),
            _ => Occupancy::Mixed,
        }
    }

    /// What some voxels hold that lie within one word along x. Those of a chunk are kept.
    #[inline(never)]
    fn scan<const IS_CHUNK: bool>(&mut self, voxels: &Bounds) -> Occupancy {
        let words = match self.source {
            Source::Whole(words) => *words,
            Source::Tiles { words, .. } => &**words,
        };
        let (window, [width, depth, height]) = (Window::of_size(size_of_box(&self.loaded)), size_of_box(voxels));
        let [x, y, z] = sub(&voxels.lo, &self.loaded.lo);
        let inside = if IS_CHUNK {
            u64::from(u32::MAX >> (width.wrapping_neg() % 32))
        } else {
            u64::MAX >> (width.wrapping_neg() % 64)
        };
        if IS_CHUNK {
            *self.free = Rows::default();
        }
        let (mut any_free, mut any_blocked) = (0, 0);
        for layer in 0..height as usize {
            let mut index = window.row_start(y as usize, z as usize + layer) + x as usize / 64;
            for row in 0..depth as usize {
                let blocked = words.get(index).map_or(0, |word| word >> (x & 63)) & inside;
                (any_free, any_blocked, index) =
                    (any_free | blocked ^ inside, any_blocked | blocked, index + window.row_words());
                if IS_CHUNK {
                    self.free[layer % 16][row % 16] = (blocked ^ inside) as u16;
                }
            }
            if !IS_CHUNK && any_free != 0 && any_blocked != 0 {
                break;
            }
        }
        match (any_blocked, any_free) {
            (0, _) => Occupancy::Empty,
            (_, 0) => Occupancy::Full,
            _ => Occupancy::Mixed,
        }
    }
}
