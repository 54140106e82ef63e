//! Points along a path.

use gabion_core::{Error, Q16, Scalar, nav};

use crate::edge::{self, Outcome};
use crate::status::gabion_status;
use crate::types::gabion_q16;

/// Writes the sum of the segments between `point_count` points of three numbers each. Any points will do.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_path_length_f32(
    points: *const f32,
    point_count: usize,
    length: *mut f32,
) -> gabion_status {
    edge::call(|| unsafe { path_length::<f32>(points.cast(), point_count, length) })
}

/// `gabion_nav_path_length_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_path_length_q16(
    points: *const gabion_q16,
    point_count: usize,
    length: *mut gabion_q16,
) -> gabion_status {
    edge::call(|| unsafe { path_length::<Q16>(points.cast(), point_count, length.cast()) })
}

/// Writes `count` points to `samples`: the one at each of `distances` along a path.
///
/// A distance before the start or past the end gives that end, exactly. Rising distances take one pass over the path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_sample_by_distance_f32(
    points: *const f32,
    point_count: usize,
    distances: *const f32,
    count: usize,
    samples: *mut f32,
) -> gabion_status {
    edge::call(|| unsafe {
        sample::<f32>(nav::sample_by_distance, points.cast(), point_count, distances, count, samples.cast())
    })
}

/// `gabion_nav_sample_by_distance_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_sample_by_distance_q16(
    points: *const gabion_q16,
    point_count: usize,
    distances: *const gabion_q16,
    count: usize,
    samples: *mut gabion_q16,
) -> gabion_status {
    edge::call(|| unsafe {
        sample::<Q16>(nav::sample_by_distance, points.cast(), point_count, distances.cast(), count, samples.cast())
    })
}

/// Like `gabion_nav_sample_by_distance_f32`, with 0 for the path's start and 1 for its end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_sample_by_fraction_f32(
    points: *const f32,
    point_count: usize,
    fractions: *const f32,
    count: usize,
    samples: *mut f32,
) -> gabion_status {
    edge::call(|| unsafe {
        sample::<f32>(nav::sample_by_fraction, points.cast(), point_count, fractions, count, samples.cast())
    })
}

/// `gabion_nav_sample_by_fraction_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_sample_by_fraction_q16(
    points: *const gabion_q16,
    point_count: usize,
    fractions: *const gabion_q16,
    count: usize,
    samples: *mut gabion_q16,
) -> gabion_status {
    edge::call(|| unsafe {
        sample::<Q16>(nav::sample_by_fraction, points.cast(), point_count, fractions.cast(), count, samples.cast())
    })
}

unsafe fn path_length<S: Scalar>(points: *const [S; 3], count: usize, length: *mut S) -> Outcome {
    let (points, length) = unsafe { (edge::slice(points, count)?, edge::output(length)?) };
    length.write(nav::path_length(points)?);
    Ok(())
}

unsafe fn sample<S: Scalar>(
    sampler: impl FnOnce(&[[S; 3]], &[S], &mut [[S; 3]]) -> Result<(), Error>,
    points: *const [S; 3],
    point_count: usize,
    places: *const S,
    count: usize,
    samples: *mut [S; 3],
) -> Outcome {
    Ok(unsafe {
        sampler(edge::slice(points, point_count)?, edge::slice(places, count)?, edge::slice_mut(samples, count)?)
    }?)
}
