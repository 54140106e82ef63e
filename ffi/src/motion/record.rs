//! Recording.

use core::ffi::c_void;
use core::ptr::null_mut;

use gabion_core::Error;
use gabion_core::motion::{self, Encoder, EncoderOptions, Frame};

use crate::edge;
use crate::opaque::{object_size, place};
use crate::options::{self, Growable, frozen_default};
use crate::status::gabion_status;

/// The most bodies in a clip.
pub const GABION_MOTION_MAX_BODIES: u32 = 100_000;
/// A body's flag: it does not exist in this frame, and its pose is not read.
pub const GABION_MOTION_ABSENT: u8 = 1;
/// A body's flag: it touches something in this frame. A key is placed wherever that starts or stops.
pub const GABION_MOTION_TOUCHING: u8 = 2;

const _: () = assert!(GABION_MOTION_MAX_BODIES == motion::MAX_BODIES);
const _: () = assert!(GABION_MOTION_ABSENT == motion::ABSENT && GABION_MOTION_TOUCHING == motion::TOUCHING);

/// A recording in progress. It lives in the scratch that it was begun with, and needs no freeing.
#[derive(Debug)]
pub struct gabion_motion_encoder(Encoder<'static>);

/// How to record a clip.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_motion_options {
    pub size: u32,
    /// The distance that no decoded position may be off by. Default 0.001.
    /// Floats hold it up to 2,900,000 times as far from the origin. Q16.16 needs at least 0.00005.
    pub position_error: f32,
    /// The angle in degrees that no decoded rotation may be off by; at least 0.005. Default 0.1.
    pub rotation_error: f32,
    /// How many ticks make a second. The default, 7,200,000, gives the usual frame rates a whole number of ticks.
    pub ticks_per_second: u32,
    /// The point in the world from which you measure positions. It is only stored. Default zero.
    pub origin: [i64; 3],
    /// Not 0: refuse what would not play in Q16.16. By default such a clip is recorded, and plays in floats only.
    pub require_fixed: u32,
    /// Stored for your own use. Default 0.
    pub tag: u32,
}

/// One moment of a simulation, in your buffers, with an item for each body. Zero it, then set what you have.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_motion_frame_f32 {
    /// In ticks: later than the frame before, and within 2^62 of zero.
    pub time: i64,
    /// The x of the first body; its y and z follow.
    pub positions: *const f32,
    /// Bytes from one position to the next; 0 if they are packed.
    pub position_stride: usize,
    /// Quaternions x, y, z, w, of either sign and of a length from 0.5 to 2.
    pub rotations: *const f32,
    /// Bytes from one rotation to the next; 0 if they are packed.
    pub rotation_stride: usize,
    /// Null, or a byte of `GABION_MOTION_ABSENT` and `GABION_MOTION_TOUCHING` for each body.
    pub flags: *const u8,
}

/// Where the fault of a refused frame lies.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_motion_fault {
    /// The frame's number, from 0.
    pub frame: u32,
    /// The body's number, or `UINT32_MAX` if the fault is no one body's.
    pub body: u32,
}

unsafe impl Growable for gabion_motion_options {
    fn defaults() -> Self {
        let EncoderOptions { position_error, rotation_error, ticks_per_second, origin, require_fixed, tag, .. } =
            EncoderOptions::default();
        let require_fixed = require_fixed.into();
        Self {
            size: size_of::<Self>() as u32,
            position_error,
            rotation_error,
            ticks_per_second,
            origin,
            require_fixed,
            tag,
        }
    }
}

/// Sets the defaults: 1 mm if the unit is the metre, and 0.1 degrees. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_options_init(options: *mut gabion_motion_options, size: usize) -> gabion_status {
    unsafe { options::init(options, size) }
}

frozen_default!(gabion_default_motion_options: gabion_motion_options, gabion_motion_options_init, in_1_0_0 = [u64; 6]);

/// The bytes of scratch that a recording of this many bodies needs, however long it runs.
#[unsafe(no_mangle)]
pub extern "C" fn gabion_motion_encoder_scratch_size(bodies: u32) -> usize {
    motion::encoder_scratch_size(bodies).saturating_add(object_size::<gabion_motion_encoder>())
}

/// The most bytes that one push, flush or finish writes for this many bodies.
#[unsafe(no_mangle)]
pub extern "C" fn gabion_motion_encoder_output_size(bodies: u32) -> usize {
    motion::encoder_output_size(bodies)
}

/// Begins a recording in which no frame will be off by more than the bounds in `options` (null for the defaults).
///
/// The encoder lives in `scratch`, which must stay in place. One thread at a time may use it.
/// `GABION_BOUND_TOO_TIGHT`: no number type can keep a bound.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_begin_f32(
    bodies: u32,
    options: *const gabion_motion_options,
    scratch: *mut c_void,
    scratch_size: usize,
    encoder: *mut *mut gabion_motion_encoder,
) -> gabion_status {
    edge::call(|| unsafe {
        let encoder = edge::output(encoder)?.write(null_mut());
        let given = options::read(options)?;
        let mut options = EncoderOptions::default();
        (options.position_error, options.rotation_error) = (given.position_error, given.rotation_error);
        (options.ticks_per_second, options.origin) = (given.ticks_per_second, given.origin);
        (options.require_fixed, options.tag) = (given.require_fixed != 0, given.tag);
        *encoder =
            place(scratch, scratch_size, |rest| Ok(gabion_motion_encoder(Encoder::new(bodies, &options, rest)?)))?;
        Ok(())
    })
}

/// Records a frame, and writes the next `*count` bytes of the clip to `output`. Mostly there are none.
///
/// A frame that is refused changes nothing, and `fault` (which may be null) names it and its body:
/// `GABION_NOT_FINITE`, `GABION_BAD_ROTATION`, `GABION_TIME_RUNS_BACKWARD`, or `GABION_BOUND_TOO_TIGHT` for a position
/// too far from the origin. After `GABION_OUTPUT_TOO_SMALL`, repeat the call with room for `*count` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_push_f32(
    encoder: *mut gabion_motion_encoder,
    frame: *const gabion_motion_frame_f32,
    output: *mut u8,
    capacity: usize,
    count: *mut usize,
    fault: *mut gabion_motion_fault,
) -> gabion_status {
    edge::call(|| unsafe {
        let (encoder, frame, count) = (&mut edge::in_out(encoder)?.0, edge::input(frame)?, edge::output(count)?);
        let bodies = encoder.body_count() as usize;
        let frame = Frame {
            time: frame.time,
            positions: edge::strided(frame.positions.cast(), bodies, frame.position_stride)?,
            rotations: edge::strided(frame.rotations.cast(), bodies, frame.rotation_stride)?,
            flags: edge::slice(frame.flags, if frame.flags.is_null() { 0 } else { bodies })?,
        };
        let written = encoder.push(&frame, edge::slice_mut(output, capacity)?).map_err(|error| {
            edge::write_optional(
                fault,
                gabion_motion_fault { frame: error.frame, body: error.body.unwrap_or(u32::MAX) },
            );
            error.cause
        });
        edge::counted(written, count)
    })
}

unsafe fn write_out(
    encoder: *mut gabion_motion_encoder,
    output: *mut u8,
    capacity: usize,
    count: *mut usize,
    write: fn(&mut Encoder<'static>, &mut [u8]) -> Result<usize, Error>,
) -> gabion_status {
    edge::call(|| unsafe {
        let (encoder, count) = (&mut edge::in_out(encoder)?.0, edge::output(count)?);
        edge::counted(write(encoder, edge::slice_mut(output, capacity)?), count)
    })
}

/// Writes out every frame so far, so that it survives if the recording is cut off. That costs about 30 bytes a body.
///
/// The output is as for `gabion_motion_push_f32`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_flush_f32(
    encoder: *mut gabion_motion_encoder,
    output: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> gabion_status {
    unsafe { write_out(encoder, output, capacity, count, Encoder::flush) }
}

/// Writes the rest of the clip. The output is as for `gabion_motion_push_f32`.
///
/// `GABION_EMPTY`: there was no frame. Once it has succeeded, the encoder's calls give `GABION_WRONG_STATE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_finish_f32(
    encoder: *mut gabion_motion_encoder,
    output: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> gabion_status {
    unsafe { write_out(encoder, output, capacity, count, Encoder::finish) }
}
