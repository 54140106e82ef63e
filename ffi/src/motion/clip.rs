//! Opening a clip, and sampling one body.

use core::ffi::c_void;

use gabion_core::Q16;
use gabion_core::motion::{Clip, Playback, Pose, Velocity};

use crate::edge::{self, Outcome};
use crate::status::gabion_status::{self, GABION_BAD_INDEX, GABION_WRONG_STATE};
use crate::types::gabion_q16;

/// An open clip. It points into the bytes that it was opened on, may be copied, and needs no freeing.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_motion_clip {
    pub opaque: [u64; 10],
}

/// What a `gabion_motion_clip` holds.
#[repr(C)]
struct OpenClip {
    /// Tells an open clip from one that is zeroed, or whose opening failed.
    mark: u32,
    clip: Clip<'static>,
}

const OPEN: u32 = u32::from_le_bytes(*b"GMOT");
const _: () = assert!(size_of::<OpenClip>() <= size_of::<gabion_motion_clip>());
const _: () = assert!(align_of::<OpenClip>() <= align_of::<gabion_motion_clip>());

pub(super) unsafe fn opened<'a>(clip: *const gabion_motion_clip) -> Outcome<&'a Clip<'static>> {
    let mark = unsafe { edge::input(clip).map(|_| clip.cast::<u32>().read()) }?;
    if mark == OPEN { Ok(unsafe { &(*clip.cast::<OpenClip>()).clip }) } else { Err(GABION_WRONG_STATE) }
}

/// What a clip holds.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_motion_info {
    /// The ticks of the first and the last frame.
    pub start_time: i64,
    pub end_time: i64,
    /// The point in the world from which positions are measured.
    pub origin: [i64; 3],
    pub bodies: u32,
    pub frames: u32,
    pub ticks_per_second: u32,
    /// The bounds that it was recorded with; the second is in degrees.
    pub position_error: f32,
    pub rotation_error: f32,
    pub tag: u32,
    /// 0 if the recording was cut off, and holds only what was flushed.
    pub is_complete: u32,
    /// 0 if the bounds hold in floats only. The `_q16` calls then give `GABION_BOUND_TOO_TIGHT`.
    pub plays_fixed: u32,
}

/// Where a body is.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_motion_pose_f32 {
    /// From the clip's origin.
    pub position: [f32; 3],
    /// A unit quaternion x, y, z, w. Its sign may flip from one time to the next.
    pub rotation: [f32; 4],
    /// 0 if the body does not exist at this time. It then has the zero position and the identity rotation.
    pub present: u32,
}

/// `gabion_motion_pose_f32` in fixed point.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_motion_pose_q16 {
    pub position: [gabion_q16; 3],
    pub rotation: [gabion_q16; 4],
    pub present: u32,
}

/// Checks every byte of a `.gmot` clip, which is then read in place: the bytes must outlive `clip`, unchanged.
///
/// They may have any alignment. Any number of threads may use the clip at once. One that was cut off opens with what
/// was flushed (see `gabion_motion_info`). `GABION_DAMAGED`: a byte is wrong, or nothing whole is left.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_open(
    bytes: *const c_void,
    size: usize,
    clip: *mut gabion_motion_clip,
) -> gabion_status {
    edge::call(|| unsafe {
        edge::output(clip)?.write(gabion_motion_clip { opaque: [0; 10] });
        clip.cast::<OpenClip>().write(OpenClip { mark: OPEN, clip: Clip::open(edge::slice(bytes.cast(), size)?)? });
        Ok(())
    })
}

/// Says what a clip holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_describe(
    clip: *const gabion_motion_clip,
    info: *mut gabion_motion_info,
) -> gabion_status {
    edge::call(|| unsafe {
        let clip = opened(clip)?;
        edge::output(info)?.write(gabion_motion_info {
            start_time: clip.start_time(),
            end_time: clip.end_time(),
            origin: clip.origin(),
            bodies: clip.body_count(),
            frames: clip.frame_count(),
            ticks_per_second: clip.ticks_per_second(),
            position_error: clip.position_error(),
            rotation_error: clip.rotation_error(),
            tag: clip.tag(),
            is_complete: clip.is_complete().into(),
            plays_fixed: clip.plays_fixed().into(),
        });
        Ok(())
    })
}

/// The tick at which a frame was recorded. `GABION_BAD_INDEX`: there is no such frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_frame_time(
    clip: *const gabion_motion_clip,
    frame: u32,
    time: *mut i64,
) -> gabion_status {
    edge::call(|| unsafe {
        edge::output(time)?.write(opened(clip)?.frame_time(frame).ok_or(GABION_BAD_INDEX)?);
        Ok(())
    })
}

/// The layout of both C poses.
#[repr(C)]
struct CPose<S>([S; 3], [S; 4], u32);

unsafe fn sample<S: Playback>(
    clip: *const gabion_motion_clip,
    body: u32,
    time: i64,
    pose: *mut CPose<S>,
) -> gabion_status {
    edge::call(|| unsafe {
        let Pose { position, rotation, present } = opened(clip)?.sample(body, time)?;
        edge::output(pose)?.write(CPose(position, rotation, present.into()));
        Ok(())
    })
}

/// One body's pose at any time, in ticks. Times outside the clip give its first or last pose.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_sample_f32(
    clip: *const gabion_motion_clip,
    body: u32,
    time: i64,
    pose: *mut gabion_motion_pose_f32,
) -> gabion_status {
    unsafe { sample::<f32>(clip, body, time, pose.cast()) }
}

/// `gabion_motion_sample_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_sample_q16(
    clip: *const gabion_motion_clip,
    body: u32,
    time: i64,
    pose: *mut gabion_motion_pose_q16,
) -> gabion_status {
    unsafe { sample::<Q16>(clip, body, time, pose.cast()) }
}

unsafe fn velocity<S: Playback>(
    clip: *const gabion_motion_clip,
    body: u32,
    time: i64,
    linear: *mut [S; 3],
    angular: *mut [S; 3],
) -> gabion_status {
    edge::call(|| unsafe {
        let velocity: Velocity<S> = opened(clip)?.velocity(body, time)?;
        edge::output(linear)?.write(velocity.linear);
        edge::output(angular)?.write(velocity.angular);
        Ok(())
    })
}

/// One body's velocity at any time; zero outside the clip. It is the slope of the stored curve, and has no bound.
///
/// `linear` gets three numbers in units a second, and `angular` three in radians a second about the world's axes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_velocity_f32(
    clip: *const gabion_motion_clip,
    body: u32,
    time: i64,
    linear: *mut f32,
    angular: *mut f32,
) -> gabion_status {
    unsafe { velocity::<f32>(clip, body, time, linear.cast(), angular.cast()) }
}

/// `gabion_motion_velocity_f32` in fixed point. Speeds past 32768 saturate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_velocity_q16(
    clip: *const gabion_motion_clip,
    body: u32,
    time: i64,
    linear: *mut gabion_q16,
    angular: *mut gabion_q16,
) -> gabion_status {
    unsafe { velocity::<Q16>(clip, body, time, linear.cast(), angular.cast()) }
}
