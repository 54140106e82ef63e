//! The voxels that a bake reads: one grid for the whole world, or a tile of it at a time.

use super::brush::{Brush, Stroke};
use super::options::Tile;
use super::sector::{SIDE, Sector};
use crate::Error;
use crate::base::FAST_PATHS;
use crate::base::invariant::Invariant;
use crate::nav::blob::octree::root_level;
use crate::nav::geometry::{Bounds, Point, add, sub};
use crate::voxel::{BitGrid, Window};

/// The level of a cube that is as wide as a word of a grid.
const WORD_LEVEL: u32 = u64::BITS.ilog2();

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

impl Source<'_> {
    fn words(&self) -> &[u64] {
        match self {
            Self::Whole(words) => words,
            Self::Tiles { words, .. } => words,
        }
    }
}

/// A source, and the part of it that is at hand.
pub(super) struct Reader<'a, 'b> {
    source: &'a mut Source<'b>,
    /// The voxels in the source's words.
    loaded: Bounds,
}

impl<'a, 'b> Reader<'a, 'b> {
    pub fn new(source: &'a mut Source<'b>, world: &Bounds) -> Self {
        if let Source::Tiles { level, .. } = source {
            *level = root_level(world).min(*level);
        }
        Self { source, loaded: *world }
    }
}

impl Brush for Reader<'_, '_> {
    /// Brings in the voxels that a cube needs.
    fn survey(&mut self, voxels: &Bounds, cube_level: u32) -> Result<Stroke, Error> {
        if let Source::Tiles { fill, words, level, first } = self.source {
            if cube_level > *level {
                return Ok(Stroke::Mixed);
            }
            if cube_level == *level {
                self.loaded = *voxels;
                let window = Window { min: add(first, &voxels.lo), size: voxels.size() };
                match fill(&mut BitGrid::new(window, &mut **words).or_internal()?)? {
                    Tile::Written => {}
                    Tile::Empty => return Ok(Stroke::Carve),
                    Tile::Full => return Ok(Stroke::Fill),
                }
            }
        }
        let is_quick = FAST_PATHS && cube_level <= WORD_LEVEL;
        Ok(if is_quick { Rows::new(self.source.words(), &self.loaded, voxels).stroke() } else { Stroke::Mixed })
    }

    fn paint(&mut self, voxels: &Bounds, sector: &mut Sector) {
        let rows = Rows::new(self.source.words(), &self.loaded, voxels);
        debug_assert!(rows.depth <= SIDE && rows.height <= SIDE);
        for (z, layer) in sector.iter_mut().enumerate().take(rows.height) {
            for (y, free) in layer.iter_mut().enumerate().take(rows.depth) {
                *free = (!rows.word(y, z) >> rows.shift & rows.inside) as u16;
            }
        }
    }
}

/// The rows of a box of a grid that lies within one word along x.
struct Rows<'a> {
    words: &'a [u64],
    /// The index of the word of the box's first row, and how far it is to the next row and to the next layer.
    first: usize,
    row_stride: usize,
    layer_stride: usize,
    /// The bit at which a row starts.
    shift: u32,
    /// A bit for each voxel of a row.
    inside: u64,
    depth: usize,
    height: usize,
}

impl<'a> Rows<'a> {
    /// The rows of `voxels`, in the `words` that hold the voxels `loaded`.
    fn new(words: &'a [u64], loaded: &Bounds, voxels: &Bounds) -> Self {
        let (window, [width, depth, height]) = (Window::of_size(loaded.size()), voxels.size());
        let [x, y, z] = sub(&voxels.lo, &loaded.lo);
        let shift = x as u32 % u64::BITS;
        debug_assert!(loaded.intersection(voxels) == *voxels && shift + width <= u64::BITS);
        Self {
            words,
            first: window.row_start(y as usize, z as usize) + (x >> WORD_LEVEL) as usize,
            row_stride: window.row_words(),
            layer_stride: window.row_start(0, 1),
            shift,
            inside: u64::MAX >> (u64::BITS - width),
            depth: depth as usize,
            height: height as usize,
        }
    }

    /// The word that holds a row.
    fn word(&self, y: usize, z: usize) -> u64 {
        self.words.get(self.first + z * self.layer_stride + y * self.row_stride).copied().surely()
    }

    /// Stops at the first layer by which it has seen both kinds of voxel.
    fn stroke(&self) -> Stroke {
        let (mut blocked, mut free) = (0, 0);
        for z in 0..self.height {
            for y in 0..self.depth {
                let row = self.word(y, z) >> self.shift;
                (blocked, free) = (blocked | row & self.inside, free | !row & self.inside);
            }
            if blocked != 0 && free != 0 {
                return Stroke::Mixed;
            }
        }
        if blocked == 0 { Stroke::Carve } else { Stroke::Fill }
    }
}
