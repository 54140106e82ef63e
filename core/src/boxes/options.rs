//! What a caller asks for, and what comes back.

use crate::{Aabb, Scalar, voxel};

/// The most boxes of one job.
pub const MAX_BOXES: usize = 1 << 14;

/// How boxes are found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Searches for the boxes with the highest IoU. They may overlap.
    #[default]
    Fit,
    /// Boxgen's algorithm: grows one box after another while it stays full enough.
    Grow,
}

/// How boxes are given to Luanti's nodes. One unit is one node, and the parent is at the origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grouping {
    /// No nodes: a box may have any size.
    #[default]
    None,
    /// A parent and as few children as can be, none of them in a room or a doorway if that can be helped.
    Nodes,
    /// A parent and children whose centres are inside the object or, for parts that none reaches, that touch it.
    ChildrenInside,
    /// The parent alone. What it cannot reach gets no box.
    SingleNode,
}

/// How to find boxes. Start from the default.
///
/// With neither `max_boxes` nor `target_iou`, [`Method::Fit`] adds boxes while they pay, and then covers thin parts. It
/// leaves passages open, and no leak in a wall, a ramp or a roof. With nodes, a player can walk up a slope.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options<S> {
    /// The default is [`Method::Fit`].
    pub method: Method,
    /// The default is [`Grouping::None`].
    pub grouping: Grouping,
    /// The side of a voxel; at most 0.4 with nodes. `None` is 0.1 for [`Method::Grow`], and follows the mesh's size for
    /// [`Method::Fit`]. A grid brings its own.
    pub spacing: Option<S>,
    /// For [`Method::Fit`]: use at most this many boxes.
    pub max_boxes: Option<u32>,
    /// For [`Method::Fit`]: use as few boxes as reach this IoU, from above 0 up to 1.
    pub target_iou: Option<S>,
    /// For [`Method::Fit`]: cover all of the mesh.
    pub enclose: bool,
    /// For [`Method::Fit`]: how long to search, in proportion, from 0 to 10,000. The default is 30.
    pub effort: u32,
    /// For [`Method::Grow`]: the least share of a box that is solid. The default is 0.7.
    pub min_fill: S,
    /// For [`Method::Grow`]: a box must be larger than this. The default is 0.01.
    pub min_volume: S,
    /// For [`Method::Grow`]: the least share of a new layer that is solid. The default is 0.05.
    pub min_quality: S,
}

impl<S: Scalar> Default for Options<S> {
    fn default() -> Self {
        Self {
            method: Method::Fit,
            grouping: Grouping::None,
            spacing: None,
            max_boxes: None,
            target_iou: None,
            enclose: false,
            effort: 30,
            min_fill: hundredths(70),
            min_volume: hundredths(1),
            min_quality: hundredths(5),
        }
    }
}

pub(super) fn hundredths<S: Scalar>(count: u32) -> S {
    S::from_fixed(((i64::from(count) << 40) as u64 / 100) as i64, 40)
}

/// A box in the mesh's coordinates.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CollisionBox<S> {
    /// Each side of it is longer than zero.
    pub bounds: Aabb<S>,
    /// The node that holds it; the origin without nodes. A node's boxes come together, and the parent's first.
    pub node: [i32; 3],
}

/// What a fit came to. Shares are counted on its voxels. [`Method::Fit`] then takes off an estimate of how far those
/// are from the mesh, so its IoU stays low where the spacing is too coarse.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Report<S> {
    /// How many boxes were written.
    pub boxes: usize,
    /// The parent and its children; 0 without nodes.
    pub nodes: u32,
    /// Children whose centres are not inside the object.
    pub children_outside: u32,
    /// The volume that solid and boxes share, over the volume of their union.
    pub iou: S,
    /// The share of the solid that is in a box.
    pub covered: S,
    /// The boxes' volume outside the solid, over the solid's.
    pub excess: S,
    /// The side of a voxel.
    pub spacing: S,
    /// What the voxelizer met.
    pub mesh: voxel::Report,
}
