//! Making the blob of a world.

use core::ffi::c_void;
use core::ptr::null_mut;

use gabion_core::collide::{Builder, Capacity, Tag};
use gabion_core::{Aabb, Error, Q16, Scalar};

use super::types::gabion_collide_tag;
use crate::edge::{self, Outcome};
use crate::mesh::{RawMesh, gabion_mesh_f32, gabion_mesh_q16};
use crate::opaque::{object_size, place};
use crate::status::gabion_status::{self, GABION_INVALID_OPTION, GABION_WRONG_STATE};
use crate::types::{gabion_aabb_f32, gabion_aabb_q16, gabion_q16};

/// A world in the making. It lives in the scratch that it was begun with, and needs no freeing.
#[derive(Debug)]
pub struct gabion_collide_builder(Option<Builder<'static, 'static>>);

/// The most that you will add to a builder: in all, no more than `GABION_COLLIDE_MAX_SHAPES` shapes.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_collide_capacity {
    pub boxes: u32,
    pub parts: u32,
    /// The points that all the parts together are given by.
    pub part_vertices: u32,
    pub triangles: u32,
}

/// The bytes of scratch that a builder of this capacity needs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_collide_builder_scratch_size(capacity: *const gabion_collide_capacity) -> usize {
    let size = || -> Outcome<usize> { Ok(unsafe { read_capacity(capacity) }?.scratch_size()?) };
    size().map_or(0, |size| size + object_size::<gabion_collide_builder>())
}

/// Bytes that the blob of a world of this capacity will not exceed. 0 if that is 2 GiB or more.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_collide_blob_size(capacity: *const gabion_collide_capacity) -> usize {
    let size = || -> Outcome<usize> { Ok(unsafe { read_capacity(capacity) }?.blob_size()?) };
    size().unwrap_or(0)
}

/// Begins a world, at a bake or while a game runs. After a failure `*builder` is null.
///
/// The builder lives in `scratch` and writes to `blob`. Both may be of any alignment, and must stay in place until
/// `gabion_collide_finish`. One thread at a time may use it. `blob` may be shorter than `gabion_collide_blob_size`
/// says: a call that then finds no room gives `GABION_OUTPUT_TOO_SMALL`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_collide_begin(
    capacity: *const gabion_collide_capacity,
    scratch: *mut c_void,
    scratch_size: usize,
    blob: *mut c_void,
    blob_capacity: usize,
    builder: *mut *mut gabion_collide_builder,
) -> gabion_status {
    edge::call(|| unsafe {
        let builder = edge::output(builder)?.write(null_mut());
        let (capacity, blob) = (read_capacity(capacity)?, edge::slice_mut(blob.cast(), blob_capacity)?);
        // A capacity that is not valid has a scratch size of 0, which must not be taken for the fault.
        capacity.blob_size()?;
        *builder = place(scratch, scratch_size, |rest| {
            Ok(gabion_collide_builder(Some(Builder::new(&capacity, rest, blob)?)))
        })?;
        Ok(())
    })
}

/// Adds axis-aligned boxes, which may be flat.
///
/// Give one tag for each box, or one for them all, or none: each box is then of kind 1 and has its index for a number.
///
/// It stops at the first box that it refuses, keeps those before it, and can go on with others. `added`, unless it is
/// null, gets how many it took, which is then the index of that box. `GABION_INVALID_OPTION`: a `max` is below its
/// `min`. `GABION_FULL`: the capacity is used up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_collide_add_boxes_f32(
    builder: *mut gabion_collide_builder,
    boxes: *const gabion_aabb_f32,
    box_count: usize,
    tags: *const gabion_collide_tag,
    tag_count: usize,
    added: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe { add_boxes::<f32>(builder, boxes.cast(), box_count, (tags, tag_count), added) })
}

/// `gabion_collide_add_boxes_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_collide_add_boxes_q16(
    builder: *mut gabion_collide_builder,
    boxes: *const gabion_aabb_q16,
    box_count: usize,
    tags: *const gabion_collide_tag,
    tag_count: usize,
    added: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe { add_boxes::<Q16>(builder, boxes.cast(), box_count, (tags, tag_count), added) })
}

/// Adds the triangles of a mesh, under its transform. They are met from both sides, and the mesh may be open.
///
/// Tags and `added` count triangles, and are as for `gabion_collide_add_boxes_f32`. A triangle of no area is taken, but
/// not stored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_collide_add_mesh_f32(
    builder: *mut gabion_collide_builder,
    mesh: *const gabion_mesh_f32,
    tags: *const gabion_collide_tag,
    tag_count: usize,
    added: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe { add_mesh::<f32>(builder, mesh.cast(), (tags, tag_count), added) })
}

/// `gabion_collide_add_mesh_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_collide_add_mesh_q16(
    builder: *mut gabion_collide_builder,
    mesh: *const gabion_mesh_q16,
    tags: *const gabion_collide_tag,
    tag_count: usize,
    added: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe { add_mesh::<Q16>(builder, mesh.cast(), (tags, tag_count), added) })
}

/// Adds a part: the convex hull of some points, such as the `vertices` of a `gabion_shapes_part_f32`.
///
/// `stride` is the bytes from one point to the next, or 0 if they are packed. A part that is refused adds nothing.
/// `GABION_EMPTY`: all the points lie in one plane. `GABION_OUT_OF_RANGE`: there are more than
/// `GABION_COLLIDE_MAX_PART_VERTICES`. `GABION_FULL`: the capacity is used up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_collide_add_part_f32(
    builder: *mut gabion_collide_builder,
    points: *const f32,
    point_count: usize,
    stride: usize,
    tag: gabion_collide_tag,
) -> gabion_status {
    edge::call(|| unsafe { add_part::<f32>(builder, points.cast(), point_count, stride, tag) })
}

/// `gabion_collide_add_part_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_collide_add_part_q16(
    builder: *mut gabion_collide_builder,
    points: *const gabion_q16,
    point_count: usize,
    stride: usize,
    tag: gabion_collide_tag,
) -> gabion_status {
    edge::call(|| unsafe { add_part::<Q16>(builder, points.cast(), point_count, stride, tag) })
}

/// Ends the world: the first `*size` bytes of the builder's `blob` are then a `.gcol` blob, to open or to store.
///
/// The builder's calls give `GABION_WRONG_STATE` from then on, and its scratch is yours again. That also holds after
/// `GABION_OUTPUT_TOO_SMALL`: begin again, with a blob of `*size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_collide_finish(
    builder: *mut gabion_collide_builder,
    size: *mut usize,
) -> gabion_status {
    edge::call(|| {
        let (builder, size) = unsafe { (edge::in_out(builder)?, edge::output(size)?) };
        edge::counted(builder.0.take().ok_or(Error::WrongState).and_then(Builder::finish).map(<[u8]>::len), size)
    })
}

unsafe fn read_capacity(capacity: *const gabion_collide_capacity) -> Outcome<Capacity> {
    let &gabion_collide_capacity { boxes, parts, part_vertices, triangles } = unsafe { edge::input(capacity) }?;
    Ok(Capacity { boxes, parts, part_vertices, triangles })
}

unsafe fn unfinished<'a>(builder: *mut gabion_collide_builder) -> Outcome<&'a mut Builder<'static, 'static>> {
    unsafe { edge::in_out(builder) }?.0.as_mut().ok_or(GABION_WRONG_STATE)
}

/// The pointer to some tags, and their count.
type Tags = (*const gabion_collide_tag, usize);

/// Calls `add` with the index and the tag of each of `count` items, and keeps `added` at how many it has taken.
unsafe fn add_each(
    count: usize,
    (tags, tag_count): Tags,
    added: *mut usize,
    mut add: impl FnMut(usize, Tag) -> Result<(), Error>,
) -> Outcome {
    if tag_count > 1 && tag_count != count {
        return Err(GABION_INVALID_OPTION);
    }
    let tags = unsafe { edge::slice(tags, tag_count) }?;
    for index in 0..count {
        add(index, tags.get(index).or(tags.first()).map_or(Tag::numbered(index as u32), |&tag| tag.into()))?;
        unsafe { edge::write_optional(added, index + 1) };
    }
    Ok(())
}

unsafe fn add_boxes<S: Scalar>(
    builder: *mut gabion_collide_builder,
    boxes: *const Aabb<S>,
    count: usize,
    tags: Tags,
    added: *mut usize,
) -> Outcome {
    unsafe { edge::write_optional(added, 0) };
    let (builder, boxes) = unsafe { (unfinished(builder)?, edge::slice(boxes, count)?) };
    unsafe { add_each(count, tags, added, |index, tag| builder.add_box(boxes.get(index).ok_or(Error::Internal)?, tag)) }
}

unsafe fn add_mesh<S: Scalar>(
    builder: *mut gabion_collide_builder,
    mesh: *const RawMesh<S>,
    tags: Tags,
    added: *mut usize,
) -> Outcome {
    unsafe { edge::write_optional(added, 0) };
    let (builder, mesh) = unsafe { (unfinished(builder)?, edge::input(mesh)?.checked()?) };
    let add = |triangle, tag| builder.add_triangle(&mesh.corners(triangle)?, tag);
    unsafe { add_each(mesh.triangle_count(), tags, added, add) }
}

unsafe fn add_part<S: Scalar>(
    builder: *mut gabion_collide_builder,
    points: *const [S; 3],
    count: usize,
    stride: usize,
    tag: gabion_collide_tag,
) -> Outcome {
    let (builder, points) = unsafe { (unfinished(builder)?, edge::strided(points, count, stride)?) };
    Ok(builder.add_part(points, tag.into())?)
}
