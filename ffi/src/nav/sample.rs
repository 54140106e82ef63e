//! Points along a path.

use gabion_core::{Q16, Scalar, nav};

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
    unsafe { sample::<f32>(points.cast(), point_count, distances, count, samples.cast(), false) }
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
    unsafe { sample::<Q16>(points.cast(), point_count, distances.cast(), count, samples.cast(), false) }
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
    unsafe { sample::<f32>(points.cast(), point_count, fractions, count, samples.cast(), true) }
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
    unsafe { sample::<Q16>(points.cast(), point_count, fractions.cast(), count, samples.cast(), true) }
}

unsafe fn path_length<S: Scalar>(points: *const S, count: usize, length: *mut S) -> Outcome {
    let (points, length) = unsafe { (edge::points(points, count)?, edge::output(length)?) };
    length.write(nav::path_length(points)?);
    Ok(())
}

unsafe fn sample<S: Scalar>(
    points: *const S,
    point_count: usize,
    places: *const S,
    count: usize,
    samples: *mut S,
    are_fractions: bool,
) -> gabion_status {
    edge::call(|| {
        let (points, places, samples) = unsafe {
            (edge::points(points, point_count)?, edge::slice(places, count)?, edge::points_mut(samples, count)?)
        };
        let sample = if are_fractions { nav::sample_by_fraction } else { nav::sample_by_distance };
        Ok(sample(points, places, samples)?)
    })
}
