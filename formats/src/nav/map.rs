//! `.3dmap`: a line `voxel X Y Z`, then a line `x y z` for each blocked voxel; after `rev_voxel`, for each free one.

use gabion_core::Scalar;
use gabion_core::nav::{self, BakeOptions, MAX_SIDE, Tile};
use gabion_core::voxel::{BitGrid, Lattice, Window};

use super::{Line, lines};
use crate::{Error, Result, text};

/// The side of the tiles that a map is baked in.
const TILE: u32 = 128;

/// A map as its list of voxels, so that its memory follows the file's size and not the header's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    size: [u32; 3],
    lists_free: bool,
    /// Sorted by tile.
    listed: Vec<[u32; 3]>,
}

fn tile_of(voxel: &[u32; 3]) -> u32 {
    voxel.iter().fold(0, |index, at| index * (MAX_SIDE / TILE) + at / TILE)
}

impl Map {
    /// A map of this size, up to [`MAX_SIDE`], in which these voxels of it are blocked.
    pub fn new(size: [u32; 3], mut blocked: Vec<[u32; 3]>) -> Self {
        blocked.sort_unstable_by_key(tile_of);
        Self { size, lists_free: false, listed: blocked }
    }

    /// Reads a `.3dmap` file from memory.
    ///
    /// # Errors
    /// With its line, if a line is malformed, a side is past [`MAX_SIDE`] or a voxel is outside the map.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let text = text::decode(bytes);
        let mut lines = lines(&text);
        let (size, lists_free) = parse_header(&lines.next().ok_or_else(|| Error::at_line(1, "the file is empty"))?)?;
        let listed = lines.map(|line| parse_voxel(&line, size)).collect::<Result<_>>()?;
        Ok(Self { lists_free, ..Self::new(size, listed) })
    }

    /// Voxels along x, y and z.
    pub fn size(&self) -> [u32; 3] {
        self.size
    }

    /// Calls `set` with each listed voxel and whether it is blocked. Every other voxel is as `self.background()`.
    pub fn for_each_listed(&self, mut set: impl FnMut([u32; 3], bool)) {
        self.listed.iter().for_each(|&voxel| set(voxel, !self.lists_free));
    }

    /// Whether the voxels that are not listed are blocked.
    pub fn background(&self) -> bool {
        self.lists_free
    }

    /// Bakes the map with voxels of one unit, as [`nav::bake_tiles`] does.
    ///
    /// # Errors
    /// Those of [`nav::bake_tiles`].
    pub fn bake<S: Scalar>(&self, blob: &mut [u8]) -> std::result::Result<usize, gabion_core::Error> {
        let (window, lattice) = (Window::of_size(self.size), Lattice { origin: [S::ZERO; 3], spacing: S::ONE });
        let mut options = BakeOptions::default();
        options.tile = TILE;
        let mut scratch = Box::new_uninit_slice(nav::bake_tiles_scratch_size(&window, &options));
        nav::bake_tiles(&mut |grid| Ok(self.fill(grid)), &lattice, &window, &options, &mut scratch, blob)
    }

    fn fill(&self, grid: &mut BitGrid<&mut [u64]>) -> Tile {
        let tile = tile_of(&grid.window().min.map(|at| at as u32));
        let later = &self.listed[self.listed.partition_point(|voxel| tile_of(voxel) < tile)..];
        let own = &later[..later.partition_point(|voxel| tile_of(voxel) == tile)];
        if own.is_empty() {
            return if self.lists_free { Tile::Full } else { Tile::Empty };
        }
        grid.words_mut().fill(if self.lists_free { !0 } else { 0 });
        own.iter().for_each(|voxel| grid.set(voxel.map(|at| at % TILE), !self.lists_free));
        Tile::Written
    }
}

fn parse_header(line: &Line<'_>) -> Result<([u32; 3], bool)> {
    let what = format!("\"voxel\" or \"rev_voxel\" and three sides from 1 to {MAX_SIDE}");
    let mut words = line.text.split_whitespace();
    let kind = words.next().unwrap_or_default().to_ascii_lowercase();
    let size: [u32; 3] = line.whole_numbers(&mut words, &what)?;
    let is_valid = matches!(&*kind, "voxel" | "rev_voxel")
        && size.iter().all(|side| (1..=MAX_SIDE).contains(side))
        && words.next().is_none();
    if is_valid { Ok((size, kind == "rev_voxel")) } else { Err(line.expected(what)) }
}

fn parse_voxel(line: &Line<'_>, size: [u32; 3]) -> Result<[u32; 3]> {
    const WHAT: &str = "a voxel as three whole numbers from 0";
    let mut words = line.text.split_whitespace();
    let voxel: [u32; 3] = line.whole_numbers(&mut words, WHAT)?;
    if words.next().is_some() {
        return Err(line.expected(WHAT));
    }
    if voxel.iter().zip(size).any(|(&at, side)| at >= side) {
        let [x, y, z] = size;
        return Err(line.expected(format_args!("a voxel inside the map of {x} × {y} × {z}")));
    }
    Ok(voxel)
}
