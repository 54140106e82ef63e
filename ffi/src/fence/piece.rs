//! The C calls that give the boxes, mesh and sparks of one piece.

use gabion_core::fence::{MeshSize, Piece, Position, SliceOptions, Spark, Vertex};
use gabion_core::{Aabb, Error, Q16, Scalar};

use super::found;
use super::types::*;
use crate::edge::{self, Outcome};
use crate::options::{self, Growable, frozen_default};
use crate::status::gabion_status;
use crate::types::{gabion_aabb_f32, gabion_aabb_q16, gabion_q16};

/// How a piece is cut into collision boxes.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_fence_slice_options_f32 {
    pub size: u32,
    /// Boxes for each piece, from 1 to `GABION_FENCE_MAX_SLICES`; 16 by default. Unused when there is a tolerance.
    pub count: u32,
    /// 0, the default, or at least 1/256: as few boxes as keep within this many blocks of the thick cable.
    pub tolerance: f32,
    /// Not 0: boxes reach from the block's floor to its ceiling. A tolerance is then horizontal.
    pub wall: u32,
}

/// `gabion_fence_slice_options_f32` in fixed point.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_fence_slice_options_q16 {
    pub size: u32,
    pub count: u32,
    pub tolerance: gabion_q16,
    pub wall: u32,
}

/// Sets the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_slice_options_init_f32(
    options: *mut gabion_fence_slice_options_f32,
    size: usize,
) -> gabion_status {
    unsafe { options::init::<RawSliceOptions<f32>>(options.cast(), size) }
}

frozen_default!(gabion_default_fence_slice_options_f32: gabion_fence_slice_options_f32, gabion_fence_slice_options_init_f32, in_1_0_0 = [u32; 4]);

/// `gabion_fence_slice_options_init_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_slice_options_init_q16(
    options: *mut gabion_fence_slice_options_q16,
    size: usize,
) -> gabion_status {
    unsafe { options::init::<RawSliceOptions<Q16>>(options.cast(), size) }
}

frozen_default!(gabion_default_fence_slice_options_q16: gabion_fence_slice_options_q16, gabion_fence_slice_options_init_q16, in_1_0_0 = [u32; 4]);

/// Writes the collision boxes of a piece, from its entry to its exit; none if it is broken.
///
/// They are measured from the block's low corner, overhang it by at most half the width, and leave no gap. Only the
/// piece's `entry`, `exit`, `flags` and `cable.width` matter; the rest may be zero. If `capacity` is too small, `count`
/// is the number needed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_slices_f32(
    piece: *const gabion_fence_piece_f32,
    options: *const gabion_fence_slice_options_f32,
    boxes: *mut gabion_aabb_f32,
    capacity: usize,
    count: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe { slices::<f32>(piece.cast(), options.cast(), boxes.cast(), capacity, count) })
}

/// `gabion_fence_slices_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_slices_q16(
    piece: *const gabion_fence_piece_q16,
    options: *const gabion_fence_slice_options_q16,
    boxes: *mut gabion_aabb_q16,
    capacity: usize,
    count: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe { slices::<Q16>(piece.cast(), options.cast(), boxes.cast(), capacity, count) })
}

/// Writes the mesh of a piece, with its bent ends; none if it is broken. The pieces of a cable meet without a seam.
///
/// Triangles run counter-clockwise seen from outside, in right-handed axes. The capacities must be at least
/// `GABION_FENCE_MAX_MESH_VERTICES` and `GABION_FENCE_MAX_MESH_INDICES`, whatever the piece.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_mesh_f32(
    piece: *const gabion_fence_piece_f32,
    vertices: *mut gabion_fence_vertex_f32,
    vertex_capacity: usize,
    vertex_count: *mut usize,
    indices: *mut u16,
    index_capacity: usize,
    index_count: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe {
        mesh::<f32>(
            Piece::mesh,
            piece.cast(),
            (vertices.cast(), vertex_capacity, vertex_count),
            (indices, index_capacity, index_count),
        )
    })
}

/// `gabion_fence_mesh_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_mesh_q16(
    piece: *const gabion_fence_piece_q16,
    vertices: *mut gabion_fence_vertex_q16,
    vertex_capacity: usize,
    vertex_count: *mut usize,
    indices: *mut u16,
    index_capacity: usize,
    index_count: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe {
        mesh::<Q16>(
            Piece::mesh,
            piece.cast(),
            (vertices.cast(), vertex_capacity, vertex_count),
            (indices, index_capacity, index_count),
        )
    })
}

/// Writes the axis of a piece as it is drawn, as three points (9 numbers) from its block's low corner: the first end,
/// the middle and the last end. A bent end turns about the middle, and is given by its tip.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_centre_line_f32(
    piece: *const gabion_fence_piece_f32,
    points: *mut f32,
) -> gabion_status {
    edge::call(|| unsafe { centre_line::<f32>(piece.cast(), points.cast()) })
}

/// `gabion_fence_centre_line_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_centre_line_q16(
    piece: *const gabion_fence_piece_q16,
    points: *mut gabion_q16,
) -> gabion_status {
    edge::call(|| unsafe { centre_line::<Q16>(piece.cast(), points.cast()) })
}

/// Writes a piece's first burst of sparks later than `after`. Returns `GABION_NOT_FOUND` unless it is live and bent.
///
/// Time is in ticks of any length, below 2^63. The piece bursts once in every `interval` of them, at a seeded moment
/// that is the same on every machine. To get all bursts, pass each one's time as the next `after`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_next_spark_f32(
    piece: *const gabion_fence_piece_f32,
    after: u64,
    interval: u32,
    spark: *mut gabion_fence_spark_f32,
) -> gabion_status {
    edge::call(|| unsafe {
        write_spark(edge::input(piece.cast::<Piece<f32>>())?.next_spark(after, interval), spark.cast())
    })
}

/// `gabion_fence_next_spark_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_next_spark_q16(
    piece: *const gabion_fence_piece_q16,
    after: u64,
    interval: u32,
    spark: *mut gabion_fence_spark_q16,
) -> gabion_status {
    edge::call(|| unsafe {
        write_spark(edge::input(piece.cast::<Piece<Q16>>())?.next_spark(after, interval), spark.cast())
    })
}

/// `gabion_fence_mesh_f32` with its unit vectors estimated in floating point. Normals, widths and UVs are within 0.5%
/// of the exact ones. It exists only in a library that was built with the `micromath` feature.
#[cfg(feature = "micromath")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_mesh_approx_f32(
    piece: *const gabion_fence_piece_f32,
    vertices: *mut gabion_fence_vertex_f32,
    vertex_capacity: usize,
    vertex_count: *mut usize,
    indices: *mut u16,
    index_capacity: usize,
    index_count: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe {
        mesh::<f32>(
            Piece::mesh_approx,
            piece.cast(),
            (vertices.cast(), vertex_capacity, vertex_count),
            (indices, index_capacity, index_count),
        )
    })
}

/// `gabion_fence_next_spark_f32` with the same timing, and a place and direction within 0.005 of the exact ones.
/// It exists only in a library that was built with the `micromath` feature.
#[cfg(feature = "micromath")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_fence_next_spark_approx_f32(
    piece: *const gabion_fence_piece_f32,
    after: u64,
    interval: u32,
    spark: *mut gabion_fence_spark_f32,
) -> gabion_status {
    edge::call(|| unsafe {
        write_spark(edge::input(piece.cast::<Piece<f32>>())?.next_spark_approx(after, interval), spark.cast())
    })
}

#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) struct RawSliceOptions<S> {
    size: u32,
    count: u32,
    tolerance: S,
    wall: u32,
}

unsafe impl<S: Scalar> Growable for RawSliceOptions<S> {
    fn defaults() -> Self {
        let SliceOptions { count, tolerance, wall, .. } = SliceOptions::default();
        Self { size: size_of::<Self>() as u32, count, tolerance, wall: wall.into() }
    }
}

pub(crate) unsafe fn slice_options<S: Scalar>(given: *const RawSliceOptions<S>) -> Outcome<SliceOptions<S>> {
    let given = unsafe { options::read(given) }?;
    let mut options = SliceOptions::default();
    (options.count, options.tolerance, options.wall) = (given.count, given.tolerance, given.wall != 0);
    Ok(options)
}

unsafe fn slices<S: Scalar>(
    piece: *const Piece<S>,
    options: *const RawSliceOptions<S>,
    boxes: *mut Aabb<S>,
    capacity: usize,
    count: *mut usize,
) -> Outcome {
    let (piece, options, count) = unsafe { (edge::input(piece)?, slice_options(options)?, edge::output(count)?) };
    edge::counted(piece.slices(&options, unsafe { edge::slice_mut(boxes, capacity) }?), count)
}

/// An output's pointer, capacity and count.
type Buffer<T> = (*mut T, usize, *mut usize);

unsafe fn mesh<S: Scalar>(
    build: impl FnOnce(&Piece<S>, &mut [Vertex<S>], &mut [u16]) -> Result<MeshSize, Error>,
    piece: *const Piece<S>,
    vertices: Buffer<Vertex<S>>,
    indices: Buffer<u16>,
) -> Outcome {
    let (vertex_count, index_count) = unsafe { (edge::output(vertices.2)?, edge::output(indices.2)?) };
    let built = unsafe {
        build(edge::input(piece)?, edge::slice_mut(vertices.0, vertices.1)?, edge::slice_mut(indices.0, indices.1)?)
    };
    let size = match built {
        Err(Error::OutputTooSmall { .. }) => {
            MeshSize { vertices: GABION_FENCE_MAX_MESH_VERTICES, indices: GABION_FENCE_MAX_MESH_INDICES }
        }
        _ => built.unwrap_or_default(),
    };
    vertex_count.write(size.vertices);
    index_count.write(size.indices);
    Ok(built.map(drop)?)
}

unsafe fn centre_line<S: Scalar>(piece: *const Piece<S>, points: *mut [[S; 3]; 3]) -> Outcome {
    unsafe { found(Some(edge::input(piece)?.centre_line()?), points) }
}

#[repr(C)]
struct RawSpark<S> {
    time: u64,
    at: Position<S>,
    direction: [S; 3],
    particles: u32,
}

unsafe fn write_spark<S>(next: Result<Option<Spark<S>>, Error>, spark: *mut RawSpark<S>) -> Outcome {
    let raw = next?.map(|Spark { time, at, direction, particles, .. }| RawSpark { time, at, direction, particles });
    unsafe { found(raw, spark) }
}
