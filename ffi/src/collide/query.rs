//! Rays, sweeps and overlaps.

use core::ops::ControlFlow::{Break, Continue};

use gabion_core::collide::{Hit, Scene};
use gabion_core::{Error, Q16, Scalar};

use super::body::{gabion_collide_body, scene};
use super::types::gabion_collide_shape;
use crate::edge::{self, Outcome};
use crate::options;
use crate::status::gabion_status;
use crate::types::gabion_q16;

/// What a ray or a swept box meets first. Set `size` to `sizeof hit` before the call.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_collide_hit_f32 {
    pub size: u32,
    /// 1 if it meets anything. If not, `fraction` is 1, `position` is the end of the way, and the rest is zero.
    pub found: u32,
    /// The share of the way that lies before the shape, from 0 to 1.
    pub fraction: f32,
    /// The ray's point or the box's centre there. In Q16.16 it is finer than the fraction makes it.
    pub position: [f32; 3],
    /// The unit normal of the surface, on the side that is met.
    pub normal: [f32; 3],
    /// Of shapes that are met at once, that of the first body which was added to it first.
    pub shape: gabion_collide_shape,
    /// 1 if it began inside that shape.
    pub started_inside: u32,
}

/// `gabion_collide_hit_f32` in fixed point.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_collide_hit_q16 {
    pub size: u32,
    pub found: u32,
    pub fraction: gabion_q16,
    pub position: [gabion_q16; 3],
    pub normal: [gabion_q16; 3],
    pub shape: gabion_collide_shape,
    pub started_inside: u32,
}

/// A triangle of a shape's surface, where its body's pose puts it.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_collide_triangle_f32 {
    pub corners: [[f32; 3]; 3],
    pub shape: gabion_collide_shape,
}

/// `gabion_collide_triangle_f32` in fixed point.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_collide_triangle_q16 {
    pub corners: [[gabion_q16; 3]; 3],
    pub shape: gabion_collide_shape,
}

/// Finds the first surface on the way from one point to another, from either side. A miss is `GABION_OK` too.
///
/// A ray that starts inside a box or a part meets it where it leaves. No ray passes between shapes that share an edge.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_collide_ray_f32(
    bodies: *const gabion_collide_body,
    body_count: usize,
    mask: u32,
    from: *const f32,
    to: *const f32,
    hit: *mut gabion_collide_hit_f32,
) -> gabion_status {
    edge::call(|| unsafe { ray::<f32>(&scene(bodies, body_count, mask)?, from, to, hit.cast()) })
}

/// `gabion_collide_ray_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_collide_ray_q16(
    bodies: *const gabion_collide_body,
    body_count: usize,
    mask: u32,
    from: *const gabion_q16,
    to: *const gabion_q16,
    hit: *mut gabion_collide_hit_q16,
) -> gabion_status {
    edge::call(|| unsafe { ray::<Q16>(&scene(bodies, body_count, mask)?, from.cast(), to.cast(), hit.cast()) })
}

/// Finds the first shape that a box runs into, as its centre goes from one point to another. A miss is `GABION_OK` too.
///
/// A box may slide along a shape that it touches. One that starts inside a shape meets it at once, with a normal
/// against its way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_collide_sweep_f32(
    bodies: *const gabion_collide_body,
    body_count: usize,
    mask: u32,
    from: *const f32,
    to: *const f32,
    half_size: *const f32,
    hit: *mut gabion_collide_hit_f32,
) -> gabion_status {
    edge::call(|| unsafe { sweep::<f32>(&scene(bodies, body_count, mask)?, from, to, half_size, hit.cast()) })
}

/// `gabion_collide_sweep_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_collide_sweep_q16(
    bodies: *const gabion_collide_body,
    body_count: usize,
    mask: u32,
    from: *const gabion_q16,
    to: *const gabion_q16,
    half_size: *const gabion_q16,
    hit: *mut gabion_collide_hit_q16,
) -> gabion_status {
    edge::call(|| unsafe {
        sweep::<Q16>(&scene(bodies, body_count, mask)?, from.cast(), to.cast(), half_size.cast(), hit.cast())
    })
}

/// Writes the shapes that a box overlaps, which may be none.
///
/// Touching is no overlap. A box of no size is a point, which is also in the shapes whose surface it lies on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_collide_overlap_f32(
    bodies: *const gabion_collide_body,
    body_count: usize,
    mask: u32,
    centre: *const f32,
    half_size: *const f32,
    shapes: *mut gabion_collide_shape,
    capacity: usize,
    count: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe {
        overlap::<f32>(&scene(bodies, body_count, mask)?, centre, half_size, shapes, capacity, count)
    })
}

/// `gabion_collide_overlap_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_collide_overlap_q16(
    bodies: *const gabion_collide_body,
    body_count: usize,
    mask: u32,
    centre: *const gabion_q16,
    half_size: *const gabion_q16,
    shapes: *mut gabion_collide_shape,
    capacity: usize,
    count: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe {
        overlap::<Q16>(&scene(bodies, body_count, mask)?, centre.cast(), half_size.cast(), shapes, capacity, count)
    })
}

/// Writes 1 if `gabion_collide_overlap_f32` would find any shape, and 0 if not. It stops at the first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_collide_overlap_any_f32(
    bodies: *const gabion_collide_body,
    body_count: usize,
    mask: u32,
    centre: *const f32,
    half_size: *const f32,
    any: *mut u32,
) -> gabion_status {
    edge::call(|| unsafe { overlap_any::<f32>(&scene(bodies, body_count, mask)?, centre, half_size, any) })
}

/// `gabion_collide_overlap_any_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_collide_overlap_any_q16(
    bodies: *const gabion_collide_body,
    body_count: usize,
    mask: u32,
    centre: *const gabion_q16,
    half_size: *const gabion_q16,
    any: *mut u32,
) -> gabion_status {
    edge::call(|| unsafe {
        overlap_any::<Q16>(&scene(bodies, body_count, mask)?, centre.cast(), half_size.cast(), any)
    })
}

/// Writes the triangles of the shapes in and near a box, to draw them. Those of a box or a part run counter-clockwise,
/// seen from outside, and those of a mesh as they were given.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_collide_surfaces_f32(
    bodies: *const gabion_collide_body,
    body_count: usize,
    mask: u32,
    centre: *const f32,
    half_size: *const f32,
    triangles: *mut gabion_collide_triangle_f32,
    capacity: usize,
    count: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe {
        surfaces::<f32>(&scene(bodies, body_count, mask)?, centre, half_size, triangles.cast(), capacity, count)
    })
}

/// `gabion_collide_surfaces_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_collide_surfaces_q16(
    bodies: *const gabion_collide_body,
    body_count: usize,
    mask: u32,
    centre: *const gabion_q16,
    half_size: *const gabion_q16,
    triangles: *mut gabion_collide_triangle_q16,
    capacity: usize,
    count: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe {
        surfaces::<Q16>(
            &scene(bodies, body_count, mask)?,
            centre.cast(),
            half_size.cast(),
            triangles.cast(),
            capacity,
            count,
        )
    })
}

/// Either of the C hits.
#[repr(C)]
#[derive(Clone, Copy)]
struct RawHit<S> {
    size: u32,
    found: u32,
    fraction: S,
    position: [S; 3],
    normal: [S; 3],
    shape: gabion_collide_shape,
    started_inside: u32,
}

impl<S: Scalar> RawHit<S> {
    fn new(hit: Option<&Hit<S>>, end: &[S; 3]) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            found: hit.is_some().into(),
            fraction: hit.map_or(S::ONE, |hit| hit.fraction),
            position: hit.map_or(*end, |hit| hit.position),
            normal: hit.map_or([S::ZERO; 3], |hit| hit.normal),
            shape: hit.map(|hit| gabion_collide_shape::new(hit.body, hit.tag)).unwrap_or_default(),
            started_inside: hit.is_some_and(|hit| hit.started_inside).into(),
        }
    }
}

/// Either of the C triangles.
#[repr(C)]
#[derive(Clone, Copy)]
struct RawTriangle<S> {
    corners: [[S; 3]; 3],
    shape: gabion_collide_shape,
}

#[inline(never)] // Its copy of the hit is off the stack during the query.
unsafe fn write_hit<S: Scalar>(met: &Result<Option<Hit<S>>, Error>, end: &[S; 3], hit: *mut RawHit<S>) -> Outcome {
    let met = met.as_ref().map_err(|error| *error)?;
    unsafe { options::write(hit, RawHit::new(met.as_ref(), end)) }
}

unsafe fn ray<S: Scalar>(scene: &Scene<'_>, from: *const S, to: *const S, hit: *mut RawHit<S>) -> Outcome {
    let (from, to) = unsafe { (edge::point(from)?, edge::point(to)?) };
    unsafe { write_hit(&scene.ray(*from, *to), to, hit) }
}

unsafe fn sweep<S: Scalar>(
    scene: &Scene<'_>,
    from: *const S,
    to: *const S,
    half_size: *const S,
    hit: *mut RawHit<S>,
) -> Outcome {
    let (from, to, half_size) = unsafe { (edge::point(from)?, edge::point(to)?, edge::point(half_size)?) };
    unsafe { write_hit(&scene.sweep(*from, *to, *half_size), to, hit) }
}

unsafe fn overlap<S: Scalar>(
    scene: &Scene<'_>,
    centre: *const S,
    half_size: *const S,
    shapes: *mut gabion_collide_shape,
    capacity: usize,
    count: *mut usize,
) -> Outcome {
    let (centre, half_size) = unsafe { (edge::point(centre)?, edge::point(half_size)?) };
    let find = |found: &mut edge::Collector<'_, _>| {
        let keep = |body, tag| {
            found.push(&gabion_collide_shape::new(body, tag));
            Continue(())
        };
        scene.overlap(*centre, *half_size, keep).map(drop)
    };
    unsafe { edge::collect(shapes, capacity, count, find) }
}

unsafe fn overlap_any<S: Scalar>(scene: &Scene<'_>, centre: *const S, half_size: *const S, any: *mut u32) -> Outcome {
    let (centre, half_size, any) = unsafe { (edge::point(centre)?, edge::point(half_size)?, edge::output(any)?) };
    any.write(scene.overlap(*centre, *half_size, |_, _| Break(()))?.into());
    Ok(())
}

unsafe fn surfaces<S: Scalar>(
    scene: &Scene<'_>,
    centre: *const S,
    half_size: *const S,
    triangles: *mut RawTriangle<S>,
    capacity: usize,
    count: *mut usize,
) -> Outcome {
    let (centre, half_size) = unsafe { (edge::point(centre)?, edge::point(half_size)?) };
    let find = |found: &mut edge::Collector<'_, _>| {
        scene.surfaces(*centre, *half_size, |corners, body, tag| {
            found.push(&RawTriangle { corners, shape: gabion_collide_shape::new(body, tag) });
        })
    };
    unsafe { edge::collect(triangles, capacity, count, find) }
}
