//! The limits and structs of the fence calls.

use core::ffi::c_void;

use gabion_core::fence::{self, Fence, Flags};

use crate::types::gabion_q16;

/// No block coordinate may be further from 0. Block (x, y, z) is the unit cube from that corner, and y is up.
/// In the fence calls, an `int32_t` pointer to a block or a pole points to those three numbers.
pub const GABION_FENCE_MAX_COORDINATE: i32 = 1_000_000_000;
/// The longest traversal or ray cast, in blocks along each axis.
pub const GABION_FENCE_MAX_RAY: i32 = 16384;
/// The longest span and the longest reach of a pick, in blocks along each axis.
pub const GABION_FENCE_MAX_SPAN: i32 = 1024;
/// The most cables in a span.
pub const GABION_FENCE_MAX_LEVELS: usize = 16;
/// The most collision boxes for one piece.
pub const GABION_FENCE_MAX_SLICES: usize = 256;
/// The most vertices in the mesh of a piece.
pub const GABION_FENCE_MAX_MESH_VERTICES: usize = 32;
/// The most indices in the mesh of a piece.
pub const GABION_FENCE_MAX_MESH_INDICES: usize = 60;

/// A piece's flag: it is missing, and has no boxes, no mesh and no sparks.
pub const GABION_FENCE_BROKEN: u32 = 1;
/// A piece's flag: unbroken cable joins it to a powered pole.
pub const GABION_FENCE_LIVE: u32 = 2;
/// A piece's flag: the piece before is broken, so the first half of this one bends.
pub const GABION_FENCE_BENT_ENTRY: u32 = 4;
/// A piece's flag: the piece after is broken, so the second half of this one bends.
pub const GABION_FENCE_BENT_EXIT: u32 = 8;

const _: () = {
    assert!(GABION_FENCE_MAX_COORDINATE == fence::MAX_COORDINATE && GABION_FENCE_MAX_RAY == fence::MAX_RAY);
    assert!(GABION_FENCE_MAX_SPAN == fence::MAX_SPAN && GABION_FENCE_MAX_LEVELS == fence::MAX_LEVELS);
    assert!(GABION_FENCE_MAX_SLICES == fence::MAX_SLICES && GABION_FENCE_MAX_MESH_INDICES == fence::MAX_MESH_INDICES);
    assert!(GABION_FENCE_MAX_MESH_VERTICES == fence::MAX_MESH_VERTICES);
    assert!(GABION_FENCE_BROKEN == Flags::BROKEN.0 && GABION_FENCE_LIVE == Flags::LIVE.0);
    assert!(GABION_FENCE_BENT_ENTRY == Flags::BENT_ENTRY.0 && GABION_FENCE_BENT_EXIT == Flags::BENT_EXIT.0);
};

/// Poles, spans, breaks and power, in the caller's memory. It serves both number types.
///
/// A pole is named by its block and a span by its two poles, in either order. Any number of threads may make the calls
/// that take a const fence, while none makes another. The calls that take no fence are always thread-safe.
#[derive(Debug)]
pub struct gabion_fence(pub(crate) Fence<'static>);

/// Says whether a block is in the way: not 0 if it is. It must not unwind, nor call into the fence that asks.
pub type gabion_fence_block_test = Option<unsafe extern "C" fn(user: *mut c_void, block: *const i32) -> u32>;

/// How much a fence holds, or can hold: each at most 2^24.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_fence_capacity {
    pub poles: u32,
    pub spans: u32,
    /// Broken pieces.
    pub breaks: u32,
}

/// The two poles of a span, in the order in which it was added.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_fence_span {
    pub from: [i32; 3],
    pub to: [i32; 3],
}

/// A point of the world: `block + offset`, snapped to 1/65536. It is as precise far out as it is at the origin.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_fence_position_f32 {
    pub block: [i32; 3],
    /// From the block's low corner, in blocks. It may lead out of the block, by less than 32768.
    pub offset: [f32; 3],
}

/// `gabion_fence_position_f32` in fixed point.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_fence_position_q16 {
    pub block: [i32; 3],
    pub offset: [gabion_q16; 3],
}

/// The part of a line that lies in one block.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_fence_crossing_f32 {
    pub block: [i32; 3],
    /// Where the line enters or starts: from the block's low corner, 0 to 1, rounded down to 1/65536.
    pub entry: [f32; 3],
    /// Where it leaves or ends. Equal to `entry` if it only touches the block.
    pub exit: [f32; 3],
}

/// `gabion_fence_crossing_f32` in fixed point.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_fence_crossing_q16 {
    pub block: [i32; 3],
    pub entry: [gabion_q16; 3],
    pub exit: [gabion_q16; 3],
}

/// Where a ray cast stopped.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_fence_ray_hit_f32 {
    /// The first solid block, and the point at which the ray entered it.
    pub at: gabion_fence_position_f32,
    /// The outward normal of the face that was hit; zero if the ray started in the block.
    pub normal: [i32; 3],
}

/// `gabion_fence_ray_hit_f32` in fixed point.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_fence_ray_hit_q16 {
    pub at: gabion_fence_position_q16,
    pub normal: [i32; 3],
}

/// A straight cable with a square cross-section.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_fence_cable_f32 {
    /// In a fence, an end's `block` is the pole and its `offset` is (0.5, height, 0.5).
    pub from: gabion_fence_position_f32,
    pub to: gabion_fence_position_f32,
    /// In blocks: above 0, at most 1.
    pub width: f32,
    /// Varies the texture's start, the bends and the sparks.
    pub seed: u32,
}

/// `gabion_fence_cable_f32` in fixed point.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_fence_cable_q16 {
    pub from: gabion_fence_position_q16,
    pub to: gabion_fence_position_q16,
    pub width: gabion_q16,
    pub seed: u32,
}

/// One cable in one block. It is plain data: a game that keeps its own fences can store pieces, or make them up.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_fence_piece_f32 {
    pub cable: gabion_fence_cable_f32,
    /// Which of its fence's heights the cable hangs at.
    pub level: u32,
    pub block: [i32; 3],
    /// Where the cable's axis enters the block: from the block's low corner, 0 to 1.
    pub entry: [f32; 3],
    pub exit: [f32; 3],
    /// `GABION_FENCE_BROKEN`, `_LIVE`, `_BENT_ENTRY` and `_BENT_EXIT`.
    pub flags: u32,
}

/// `gabion_fence_piece_f32` in fixed point.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_fence_piece_q16 {
    pub cable: gabion_fence_cable_q16,
    pub level: u32,
    pub block: [i32; 3],
    pub entry: [gabion_q16; 3],
    pub exit: [gabion_q16; 3],
    pub flags: u32,
}

/// A vertex of a cable's mesh.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_fence_vertex_f32 {
    /// From the block's low corner.
    pub position: [f32; 3],
    pub normal: [f32; 3],
    /// In blocks from a seeded start, for a repeating texture: u along the cable, v around it.
    pub uv: [f32; 2],
}

/// `gabion_fence_vertex_f32` in fixed point.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_fence_vertex_q16 {
    pub position: [gabion_q16; 3],
    pub normal: [gabion_q16; 3],
    pub uv: [gabion_q16; 2],
}

/// One burst of sparks.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_fence_spark_f32 {
    /// When it comes, in the caller's ticks.
    pub time: u64,
    /// The tip of the bent end.
    pub at: gabion_fence_position_f32,
    /// Where the end points, of unit length.
    pub direction: [f32; 3],
    /// How many to throw, from 4 to 11.
    pub particles: u32,
}

/// `gabion_fence_spark_f32` in fixed point.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_fence_spark_q16 {
    pub time: u64,
    pub at: gabion_fence_position_q16,
    pub direction: [gabion_q16; 3],
    pub particles: u32,
}

/// What there is to know about a pole.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_fence_pole_f32 {
    /// See `gabion_fence_pole_rotation_f32`.
    pub rotation_degrees: f32,
    /// 1 if it is turned by 180 degrees.
    pub flipped: u32,
    /// 1 if it is a source of power.
    pub powered: u32,
    /// Bit n is set if power reaches it on level n.
    pub live_levels: u32,
}

/// `gabion_fence_pole_f32` in fixed point.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_fence_pole_q16 {
    pub rotation_degrees: gabion_q16,
    pub flipped: u32,
    pub powered: u32,
    pub live_levels: u32,
}

/// What a pick hit.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_fence_hit_f32 {
    pub piece: gabion_fence_piece_f32,
    /// From the ray's origin, in blocks; 0 if that is inside the cable.
    pub distance: f32,
    /// From the low corner of the piece's block.
    pub point: [f32; 3],
}

/// `gabion_fence_hit_f32` in fixed point.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_fence_hit_q16 {
    pub piece: gabion_fence_piece_q16,
    pub distance: gabion_q16,
    pub point: [gabion_q16; 3],
}
