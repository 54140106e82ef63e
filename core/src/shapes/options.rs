//! What a caller asks for, and what is reported.

use crate::voxel;

/// The most parts of one job.
pub const MAX_PARTS: usize = 4096;

/// The most voxels of the grid: about 406³.
pub const MAX_VOXELS: u64 = 1 << 26;

/// What shape the parts have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Convex hulls.
    #[default]
    Hull,
    /// Boxes, each turned its own way.
    Box,
}

/// How to find parts. Start from the default.
///
/// With none of `max_parts`, `target_iou` and `tolerance`, parts are added while they pay, and then to keep a tolerance
/// of 1/22 of the longest side. A mesh that is mostly sheets is then enclosed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// The default is [`Kind::Hull`].
    pub kind: Kind,
    /// The most faces of a hull, from 4 up. The default is 18. No hull gets more than [`MAX_FACES`](super::MAX_FACES).
    pub max_faces: u32,
    /// Use at most this many parts, even if another goal is then missed.
    pub max_parts: Option<u32>,
    /// Use as few parts as reach this IoU, from above 0 up to 1.
    pub target_iou: Option<f32>,
    /// Use as few parts as keep each of their points within this distance of the solid, and the other way round. It
    /// must span 1.5 voxels, or 2 for a mesh that is open or thinner than one.
    pub tolerance: Option<f32>,
    /// Cover all of the mesh.
    pub enclose: bool,
    /// The side of a voxel. `None` follows the mesh's size and thickness, and the goals.
    pub spacing: Option<f32>,
    /// How long to search, in proportion, from 0 to 10,000. The default is 30.
    pub effort: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            kind: Kind::Hull,
            max_faces: 18,
            max_parts: None,
            target_iou: None,
            tolerance: None,
            enclose: false,
            spacing: None,
            effort: 30,
        }
    }
}

/// The parts as one body of density 1. What several of them hold counts once.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mass {
    /// The volume, which is also the mass.
    pub volume: f32,
    /// The centre of mass.
    pub center: [f32; 3],
    /// The inertia tensor about that centre, along the mesh's axes.
    pub inertia: [[f32; 3]; 3],
}

/// What a fit came to. Shares are counted on its voxels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// How many parts were written.
    pub parts: usize,
    /// The volume that solid and parts share, over the volume of their union.
    pub iou: f32,
    /// The share of the solid that is in a part.
    pub covered: f32,
    /// The parts' volume outside the solid, over the solid's.
    pub excess: f32,
    /// With a tolerance: how far the parts get from the solid, or it from them, to about half a voxel. It is above the
    /// tolerance if the parts were too few.
    pub distance: Option<f32>,
    /// The side of a voxel.
    pub spacing: f32,
    /// The mass of the parts.
    pub mass: Mass,
    /// What the voxelizer met.
    pub mesh: voxel::Report,
}
