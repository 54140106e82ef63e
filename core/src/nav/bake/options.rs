//! What the caller chooses for a bake, and what it says of each tile.

/// How to bake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BakeOptions {
    /// Voxels along the side of the tile that is held at a time: a power of two from 16 to 1024. It sets the scratch
    /// and, as each tile goes over all triangles, the time; never the result.
    pub tile: u32,
    /// Whether the insides of closed meshes block too, and not only their surfaces.
    pub solid: bool,
}

impl Default for BakeOptions {
    fn default() -> Self {
        Self { tile: 256, solid: false }
    }
}

/// What became of a tile in [`bake_tiles`](crate::nav::bake_tiles).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tile {
    /// The grid now holds its voxels, set where they are blocked.
    Written,
    /// All of it is free; the grid is not read.
    Empty,
    /// All of it is blocked; the grid is not read.
    Full,
}
