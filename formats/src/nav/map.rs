//! `.3dmap`: a line `voxel X Y Z`, then a line `x y z` for each blocked voxel; after `rev_voxel`, for each free one.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use gabion_core::Scalar;
use gabion_core::nav::{self, BakeOptions, MAX_SIDE, Tile};
use gabion_core::voxel::{BitGrid, Lattice, Window};
use rustc_hash::FxHashMap;

use crate::lines::{Line, lines};
use crate::pieces::pieces;
use crate::{Error, Result};

/// The side of the tiles that a map is baked in.
const TILE: u32 = 128;
/// The side of a cube of 64 voxels.
const BRICK: u32 = 4;

/// A map as the bricks that hold its listed voxels, so that its memory follows those and not the header's size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    size: [u32; 3],
    lists_free: bool,
    /// In order.
    bricks: Vec<(BrickKey, u64)>,
}

/// The number of a tile, and of a brick in it.
type BrickKey = (u32, u32);

/// A bit for each voxel that has been listed so far.
#[derive(Default)]
struct Listing(FxHashMap<BrickKey, u64>);

impl Listing {
    fn add(&mut self, voxel: [u32; 3]) {
        let brick = number_of(voxel.map(|at| at / BRICK), TILE / BRICK);
        *self.0.entry((tile_of(voxel), brick)).or_default() |= 1 << number_of(voxel, BRICK);
    }

    fn into_map(self, size: [u32; 3], lists_free: bool) -> Map {
        let mut bricks = Vec::from_iter(self.0);
        bricks.sort_unstable();
        Map { size, lists_free, bricks }
    }
}

/// The number of a place in a cube of `side`.
fn number_of(place: [u32; 3], side: u32) -> u32 {
    place.iter().fold(0, |number, at| number * side + at % side)
}

fn place_of(number: u32, side: u32) -> [u32; 3] {
    [number / side / side, number / side % side, number % side]
}

fn tile_of(voxel: [u32; 3]) -> u32 {
    number_of(voxel.map(|at| at / TILE), MAX_SIDE / TILE)
}

/// The voxels of a brick, counted from its tile's first.
fn voxels_of(brick: u32, bits: u64) -> impl Iterator<Item = [u32; 3]> {
    let corner = place_of(brick, TILE / BRICK);
    let places = (0..u64::BITS).filter(move |bit| bits >> bit & 1 == 1).map(|bit| place_of(bit, BRICK));
    places.map(move |place| [0, 1, 2].map(|axis| corner[axis] * BRICK + place[axis]))
}

impl Map {
    /// A map of this size, up to [`MAX_SIDE`], in which these voxels of it are blocked.
    pub fn new(size: [u32; 3], blocked: Vec<[u32; 3]>) -> Self {
        let mut listing = Listing::default();
        blocked.into_iter().for_each(|voxel| listing.add(voxel));
        listing.into_map(size, false)
    }

    /// Reads a `.3dmap` file a part at a time.
    ///
    /// # Errors
    /// As for [`Map::parse`], or if the file cannot be read.
    pub fn read(path: &Path) -> Result<Self> {
        let file = File::open(path).map_err(Error::new);
        file.and_then(Self::read_from).map_err(|error| error.in_file(path))
    }

    /// Reads a `.3dmap` file from memory.
    ///
    /// # Errors
    /// With its line, if a line is malformed, a side is past [`MAX_SIDE`] or a voxel is outside the map.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        Self::read_from(bytes)
    }

    fn read_from(file: impl Read) -> Result<Self> {
        let (mut header, mut listing, mut first_line) = (None, Listing::default(), 1);
        for text in pieces(file) {
            let text = text?;
            for line in lines(&text, first_line) {
                match header {
                    Some((size, _)) => listing.add(parse_voxel(&line, size)?),
                    None => header = Some(parse_header(&line)?),
                }
            }
            first_line += text.bytes().filter(|&byte| byte == b'\n').count();
        }
        let (size, lists_free) = header.ok_or_else(|| Error::at_line(1, "the file is empty"))?;
        Ok(listing.into_map(size, lists_free))
    }

    /// Voxels along x, y and z.
    pub fn size(&self) -> [u32; 3] {
        self.size
    }

    /// Calls `set` with each listed voxel and whether it is blocked. Every other voxel is as `self.background()`.
    pub fn for_each_listed(&self, mut set: impl FnMut([u32; 3], bool)) {
        for &((tile, brick), bits) in &self.bricks {
            let corner = place_of(tile, MAX_SIDE / TILE);
            for voxel in voxels_of(brick, bits) {
                set([0, 1, 2].map(|axis| corner[axis] * TILE + voxel[axis]), !self.lists_free);
            }
        }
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
        let tile = tile_of(grid.window().min.map(|at| at as u32));
        let later = &self.bricks[self.bricks.partition_point(|&((other, _), _)| other < tile)..];
        let own = &later[..later.partition_point(|&((other, _), _)| other == tile)];
        if own.is_empty() {
            return if self.lists_free { Tile::Full } else { Tile::Empty };
        }
        grid.words_mut().fill(if self.lists_free { !0 } else { 0 });
        own.iter()
            .flat_map(|&((_, brick), bits)| voxels_of(brick, bits))
            .for_each(|voxel| grid.set(voxel, !self.lists_free));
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
