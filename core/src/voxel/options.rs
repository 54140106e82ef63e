//! What a caller asks for, and what comes back.

/// Which voxels to set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// Those whose centres are inside. Parts may be open or overlap, and faces may be repeated or flipped.
    #[default]
    Solid,
    /// Those whose centres have an odd number of triangles above them, towards +y. The quickest, for closed meshes.
    Parity,
    /// Those that a triangle touches, or misses by less than 1/128 of a voxel.
    Surface,
}

/// Which parts [`Mode::Solid`] keeps, one voxel thick, though they hold no voxel's centre.
///
/// This alone looks at neighbours: a window gives the bits of the whole grid only from two voxels inside
/// its cuts. Everything else gives the same bits for any split.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Thin {
    /// None.
    None,
    /// Single-sided sheets.
    #[default]
    Sheets,
    /// Sheets and thin closed parts, such as a railing. For collision.
    All,
}

/// How to voxelize.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Which voxels to set.
    pub mode: Mode,
    /// Used by [`Mode::Solid`] alone.
    pub thin: Thin,
}

impl From<Mode> for Options {
    fn from(mode: Mode) -> Self {
        Self { mode, ..Self::default() }
    }
}

/// What [`Mode::Solid`] met. The other modes do not look, and report nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// Edges with a face on one side only.
    pub open_edges: u32,
    /// Faces with the same corners as an earlier one.
    pub duplicate_faces: u32,
    /// Faces that were turned to agree with the rest of their part.
    pub flipped_faces: u32,
    /// Open parts whose rim is long for their size.
    pub sheets: u32,
    /// Whether closed parts pass through each other in this window.
    pub overlapping_parts: bool,
    /// Voxels of this window that were set to keep thin parts.
    pub thin_voxels: u64,
}
