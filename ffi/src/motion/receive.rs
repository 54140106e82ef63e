//! Receiving.

use core::ffi::c_void;
use core::ptr::null_mut;

use gabion_core::Q16;
use gabion_core::motion::{self, Playback, Receiver, ReceiverOptions, StreamInfo};

use super::cursor::buffer;
use super::label::{gabion_motion_label, write_label};
use crate::edge::{self, Outcome};
use crate::opaque::{place, size_with_parts};
use crate::options::{self, Growable};
use crate::status::gabion_status::{self, GABION_EMPTY};
use crate::types::gabion_q16;

/// Plays the packets of one sender, and keeps the last seconds in a ring.
///
/// It lives in the scratch that it was made with, and needs no freeing.
#[derive(Debug)]
pub struct gabion_motion_receiver(Receiver<'static>);

/// What a receiver has room for.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_motion_receiver_options {
    pub size: u32,
    /// Names are cut to this many bytes, up to `GABION_MOTION_MAX_NAME_BYTES`. Default 0: numbers only.
    pub name_bytes: u32,
    /// How far back from the latest frame it can play, or give a clip. Default 1000.
    pub history_milliseconds: u32,
    /// The memory for the packets of that time. If they take more, it reaches less far back. The default, 0, stands for
    /// 256 bytes a body and 1 KiB more, which is about a second of bodies that all tumble and collide.
    pub history_bytes: u32,
}

/// What a receiver knows of its stream. Set `size` to its `sizeof` before you ask.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_motion_stream_info {
    pub size: u32,
    /// The most bodies that a frame has had.
    pub bodies: u32,
    pub ticks_per_second: u32,
    /// The bounds that it is sent with; the second is in degrees.
    pub position_error: f32,
    pub rotation_error: f32,
    pub tag: u32,
    /// 0 once the bounds hold in floats only. The `_q16` call then gives `GABION_BOUND_TOO_TIGHT`.
    pub plays_fixed: u32,
    /// The ticks of the earliest frame that is still kept, and of the latest.
    pub start_time: i64,
    pub end_time: i64,
    /// The point in the world from which positions are measured.
    pub origin: [i64; 3],
}

impl From<StreamInfo> for gabion_motion_stream_info {
    fn from(info: StreamInfo) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            bodies: info.bodies,
            ticks_per_second: info.ticks_per_second,
            position_error: info.position_error,
            rotation_error: info.rotation_error,
            tag: info.tag,
            plays_fixed: info.plays_fixed.into(),
            start_time: info.start_time,
            end_time: info.end_time,
            origin: info.origin,
        }
    }
}

unsafe impl Growable for gabion_motion_receiver_options {
    fn defaults() -> Self {
        let ReceiverOptions { name_bytes, history_milliseconds, .. } = ReceiverOptions::new(1);
        Self { size: size_of::<Self>() as u32, name_bytes, history_milliseconds, history_bytes: 0 }
    }
}

unsafe fn read_room(bodies: u32, options: *const gabion_motion_receiver_options) -> Outcome<ReceiverOptions> {
    let (given, mut options) = (unsafe { options::read(options) }?, ReceiverOptions::new(bodies));
    (options.name_bytes, options.history_milliseconds) = (given.name_bytes, given.history_milliseconds);
    if given.history_bytes != 0 {
        options.history_bytes = given.history_bytes;
    }
    Ok(options)
}

/// Sets the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_receiver_options_init(
    options: *mut gabion_motion_receiver_options,
    size: usize,
) -> gabion_status {
    unsafe { options::init(options, size) }
}

/// The bytes of scratch that a receiver of at most this many bodies needs, however long it runs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_receiver_scratch_size(
    bodies: u32,
    options: *const gabion_motion_receiver_options,
) -> usize {
    let parts = unsafe { read_room(bodies, options) }.map(|options| motion::receiver_scratch_size(&options));
    parts.map_or(0, size_with_parts::<gabion_motion_receiver>)
}

/// Makes a receiver of at most `bodies` bodies, which waits for a sync packet. `options` may be null.
///
/// It lives in `scratch`, which must stay in place. One thread at a time may use it, also to play or to read a label.
/// `GABION_EMPTY`: `bodies` is 0. `GABION_OUT_OF_RANGE`: that or an option is past its limit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_receiver_init(
    bodies: u32,
    options: *const gabion_motion_receiver_options,
    scratch: *mut c_void,
    scratch_size: usize,
    receiver: *mut *mut gabion_motion_receiver,
) -> gabion_status {
    edge::call(|| unsafe {
        let (receiver, room) = (edge::output(receiver)?.write(null_mut()), read_room(bodies, options)?);
        *receiver = place(scratch, scratch_size, |rest| Ok(gabion_motion_receiver(Receiver::new(&room, rest)?)))?;
        Ok(())
    })
}

/// The size of the packet that `bytes` start with, or 0 while they are too few to tell. 68 bytes are always enough.
///
/// It cuts a file or a TCP connection into packets. It checks nothing, so set a limit before you allocate by it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_packet_size(bytes: *const c_void, size: usize) -> usize {
    unsafe { edge::slice(bytes.cast(), size) }.ok().and_then(motion::packet_size).unwrap_or(0)
}

/// Takes one whole packet, of any alignment, and copies it. One that is refused changes nothing, and may be given again.
///
/// - `GABION_PACKET_MISSING`: it is early, and needs those before it, or a sync packet.
/// - `GABION_PACKET_REPEATED`: it is late; the receiver is past it.
/// - `GABION_DAMAGED`, `GABION_UNSUPPORTED_VERSION`: it is changed or cut, or of a newer format.
/// - `GABION_WRONG_STATE`: it is of another stream, which needs another receiver.
/// - `GABION_FULL`: it has more bodies than there is room for.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_receive(
    receiver: *mut gabion_motion_receiver,
    packet: *const c_void,
    size: usize,
) -> gabion_status {
    edge::call(|| unsafe { Ok(edge::in_out(receiver)?.0.receive(edge::slice(packet.cast(), size)?)?) })
}

/// Says what is known of the stream. `GABION_EMPTY`: there has been no frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_receiver_describe(
    receiver: *const gabion_motion_receiver,
    info: *mut gabion_motion_stream_info,
) -> gabion_status {
    edge::call(|| unsafe { options::write(info, edge::input(receiver)?.0.info().ok_or(GABION_EMPTY)?.into()) })
}

unsafe fn play<S: Playback>(
    receiver: *mut gabion_motion_receiver,
    time: i64,
    (positions, position_stride): (*mut [S; 3], usize),
    (rotations, rotation_stride): (*mut [S; 4], usize),
    capacity: usize,
    shown_time: *mut i64,
) -> gabion_status {
    edge::call(|| unsafe {
        let (receiver, positions) = (&mut edge::in_out(receiver)?.0, buffer(positions, capacity, position_stride)?);
        let shown = receiver.poses(time, positions, buffer(rotations, capacity, rotation_stride)?)?;
        edge::write_optional(shown_time, shown);
        Ok(())
    })
}

/// Writes each body's position and rotation at `time`, in ticks, into buffers as for `gabion_motion_play_f32`.
///
/// `shown_time`, which may be null, gets the tick that the poses are for. That is `time` only if they are good for it.
/// After the latest frame, or among frames that were lost, they are those of the last frame before; for a time that is
/// no longer kept, those of the earliest. A step back to an earlier frame reads the ring from its start, so play a
/// `gabion_motion_receiver_clip` to go back and forth.
///
/// The buffers need room for the stream's `bodies`. Those that do not exist get the zero position and the identity.
/// `GABION_EMPTY`: there has been no frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_receiver_play_f32(
    receiver: *mut gabion_motion_receiver,
    time: i64,
    positions: *mut f32,
    position_stride: usize,
    rotations: *mut f32,
    rotation_stride: usize,
    capacity: usize,
    shown_time: *mut i64,
) -> gabion_status {
    let (positions, rotations) = ((positions.cast(), position_stride), (rotations.cast(), rotation_stride));
    unsafe { play::<f32>(receiver, time, positions, rotations, capacity, shown_time) }
}

/// `gabion_motion_receiver_play_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_receiver_play_q16(
    receiver: *mut gabion_motion_receiver,
    time: i64,
    positions: *mut gabion_q16,
    position_stride: usize,
    rotations: *mut gabion_q16,
    rotation_stride: usize,
    capacity: usize,
    shown_time: *mut i64,
) -> gabion_status {
    let (positions, rotations) = ((positions.cast(), position_stride), (rotations.cast(), rotation_stride));
    unsafe { play::<Q16>(receiver, time, positions, rotations, capacity, shown_time) }
}

/// Writes a byte for each body: 1 if it exists at `time`, and 0 if not. It is as `gabion_motion_receiver_play_f32`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_receiver_play_presence(
    receiver: *mut gabion_motion_receiver,
    time: i64,
    present: *mut u8,
    stride: usize,
    capacity: usize,
) -> gabion_status {
    edge::call(|| unsafe { Ok(edge::in_out(receiver)?.0.presence(time, buffer(present, capacity, stride)?)?) })
}

/// The label that a body has at `time`, in ticks. It costs as playing that time does.
///
/// The name points into the receiver, and lasts until the next call that takes that as non-const. `GABION_NOT_FOUND`:
/// there is no such body, or it has no label by then.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_receiver_label_at(
    receiver: *mut gabion_motion_receiver,
    body: u32,
    time: i64,
    label: *mut gabion_motion_label,
) -> gabion_status {
    edge::call(|| unsafe { write_label(edge::in_out(receiver)?.0.label(body, time), label) })
}

/// The bytes of scratch that `gabion_motion_receiver_clip` needs for a stream of at most this many bodies.
#[unsafe(no_mangle)]
pub extern "C" fn gabion_motion_receiver_clip_scratch_size(bodies: u32) -> usize {
    motion::ring_scratch_size(bodies)
}

/// Writes a clip of the frames that are still kept and whose ticks lie from `first_time` to `last_time`, both included.
///
/// It has `*count` bytes, and plays with the receiver's bits, so the bounds hold against what was sent. Receiving can go
/// on. `scratch` is not the receiver's own. `GABION_EMPTY`: there is no such frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_receiver_clip(
    receiver: *mut gabion_motion_receiver,
    first_time: i64,
    last_time: i64,
    scratch: *mut c_void,
    scratch_size: usize,
    output: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe {
        let (receiver, count) = (&mut edge::in_out(receiver)?.0, edge::output(count)?);
        let (scratch, output) = (edge::scratch(scratch, scratch_size)?, edge::slice_mut(output, capacity)?);
        edge::counted(receiver.clip(first_time..=last_time, scratch, output), count)
    })
}
