//! Sending.

use core::ffi::c_void;
use core::ptr::null_mut;

use gabion_core::motion::{self, Sender, SenderOptions};

use super::label::{gabion_motion_label, read_labels};
use super::record::{
    gabion_motion_fault, gabion_motion_frame_f32, gabion_motion_options, read_frame, read_options, report,
};
use crate::edge::{self, Outcome};
use crate::opaque::{place, size_with_parts};
use crate::options::{self, Growable};
use crate::status::gabion_status;

/// The most frames in a packet.
pub const GABION_MOTION_MAX_PACKET_FRAMES: u32 = 65_536;

const _: () = assert!(GABION_MOTION_MAX_PACKET_FRAMES == motion::MAX_PACKET_FRAMES);

/// Makes packets for any number of receivers. It lives in the scratch that it was made with, and needs no freeing.
#[derive(Debug)]
pub struct gabion_motion_sender(Sender<'static>);

/// What a sender has room for. None of it changes a byte that is sent.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_motion_sender_options {
    pub size: u32,
    /// The most frames in a packet, from 1 to `GABION_MOTION_MAX_PACKET_FRAMES`. Default 16.
    pub packet_frames: u32,
    /// The most labels in a packet. The default, 0, stands for two a body. Fewer than one a body count as that.
    pub packet_labels: u32,
    /// The longest name in a label, up to `GABION_MOTION_MAX_NAME_BYTES`. Default 0: numbers only.
    pub name_bytes: u32,
}

unsafe impl Growable for gabion_motion_sender_options {
    fn defaults() -> Self {
        let SenderOptions { packet_frames, name_bytes, .. } = SenderOptions::new(1);
        Self { size: size_of::<Self>() as u32, packet_frames, packet_labels: 0, name_bytes }
    }
}

unsafe fn read_room(bodies: u32, options: *const gabion_motion_sender_options) -> Outcome<SenderOptions> {
    let (given, mut options) = (unsafe { options::read(options) }?, SenderOptions::new(bodies));
    (options.packet_frames, options.name_bytes) = (given.packet_frames, given.name_bytes);
    if given.packet_labels != 0 {
        options.packet_labels = given.packet_labels;
    }
    Ok(options)
}

/// Sets the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_sender_options_init(
    options: *mut gabion_motion_sender_options,
    size: usize,
) -> gabion_status {
    unsafe { options::init(options, size) }
}

/// The bytes of scratch that a sender of at most this many bodies needs, however long it runs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_sender_scratch_size(
    bodies: u32,
    options: *const gabion_motion_sender_options,
) -> usize {
    let parts = unsafe { read_room(bodies, options) }.map(|options| motion::sender_scratch_size(&options));
    parts.map_or(0, size_with_parts::<gabion_motion_sender>)
}

/// Makes a sender of at most `bodies` bodies, which keeps the bounds of `recording`. Either options may be null.
///
/// It lives in `scratch`, which must stay in place. One thread at a time may use it, or any number that only make sync
/// packets. `GABION_EMPTY`: `bodies` is 0. `GABION_OUT_OF_RANGE`: that or an option is outside its limits.
/// `GABION_BOUND_TOO_TIGHT`: no number type can keep a bound.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_sender_init_f32(
    bodies: u32,
    options: *const gabion_motion_sender_options,
    recording: *const gabion_motion_options,
    scratch: *mut c_void,
    scratch_size: usize,
    sender: *mut *mut gabion_motion_sender,
) -> gabion_status {
    edge::call(|| unsafe {
        let sender = edge::output(sender)?.write(null_mut());
        let (room, recording) = (read_room(bodies, options)?, read_options(recording)?);
        *sender = place(scratch, scratch_size, |rest| Ok(gabion_motion_sender(Sender::new(&room, &recording, rest)?)))?;
        Ok(())
    })
}

/// Copies a frame of `bodies` bodies and its labels, if any, into the open packet. Further bodies are absent.
///
/// It refuses what `gabion_motion_push_labelled_f32` does, and a name past `name_bytes`; more bodies than there is room
/// for are `GABION_INVALID_OPTION`. It then changes nothing. `GABION_FULL`: the packet has `packet_frames` frames, or
/// would have more than `packet_labels` labels; close it, and push again. `GABION_MOTION_TOUCHING` has no effect.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_sender_push_f32(
    sender: *mut gabion_motion_sender,
    frame: *const gabion_motion_frame_f32,
    bodies: u32,
    labels: *const gabion_motion_label,
    label_count: usize,
    fault: *mut gabion_motion_fault,
) -> gabion_status {
    edge::call(|| unsafe {
        let (frame, labels) = (read_frame(frame, bodies)?, read_labels(labels, label_count)?);
        Ok(edge::in_out(sender)?.0.push_labelled(&frame, labels).map_err(|error| report(error, fault))?)
    })
}

/// Closes the packet of the frames since the last, and writes its `*count` bytes: none if there is no such frame.
///
/// Once a receiver has it, every frame so far is within the bounds. After `GABION_OUTPUT_TOO_SMALL` the packet is still
/// open; repeat the call with room for `*count` bytes. `GABION_OUT_OF_RANGE`: it would pass 128 MiB.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_sender_packet_f32(
    sender: *mut gabion_motion_sender,
    output: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe {
        let (sender, count) = (&mut edge::in_out(sender)?.0, edge::output(count)?);
        edge::counted(sender.packet(edge::slice_mut(output, capacity)?), count)
    })
}

/// Writes a sync packet of `*count` bytes, which holds all bodies as the last packet left them.
///
/// A receiver can start there, or mend a loss. The sender does not change, so other receivers need not get it. One that
/// is made before the first packet is the stream's header.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_sender_sync_f32(
    sender: *const gabion_motion_sender,
    output: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe {
        let (sender, count) = (&edge::input(sender)?.0, edge::output(count)?);
        edge::counted(sender.sync(edge::slice_mut(output, capacity)?), count)
    })
}

/// How many poses the sender has left out so far, under the option `drop_bad_poses`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_motion_sender_dropped_poses(
    sender: *const gabion_motion_sender,
    count: *mut u64,
) -> gabion_status {
    edge::call(|| unsafe {
        edge::output(count)?.write(edge::input(sender)?.0.dropped_poses());
        Ok(())
    })
}
