//! Rigid-body motion: recorded frame by frame with a guaranteed error, and played back in place.
//!
//! An [`Encoder`] replaces each body's frames by a few polynomial segments on an integer lattice, and keeps a segment
//! only once it has been tried, rounded, against every frame. A [`Clip`] samples any body at any time, and a [`Cursor`]
//! plays all bodies. While a game runs, a [`Sender`] makes packets of the frames so far, and a [`Receiver`] plays those
//! and keeps the last seconds.
//!
//! The stages, each a folder or a file of the source:
//!
//! 1. `format` says what a clip's bytes mean. Both directions read it, and neither reads the other.
//! 2. `write` lays out keys as a clip, and `encode` finds the keys for frames.
//! 3. `decode` checks a clip, and finds a track's segment for any time.
//! 4. `play` turns segments into poses and velocities.
//! 5. `trim` cuts a clip down, and `stream` sends and receives.

mod decode;
mod encode;
mod format;
mod play;
mod stream;
mod trim;
mod write;

pub use decode::clip::Clip;
pub use encode::encoder::Encoder;
pub use encode::frame::{ABSENT, Frame, FrameError, TELEPORTED, TOUCHING};
pub use encode::options::EncoderOptions;
pub use encode::sizes::{encoder_output_size, encoder_scratch_size};
pub use format::label::{Label, MAX_NAME_BYTES};
pub use format::layout::MAX_BODIES;
pub use play::cursor::{Cursor, cursor_scratch_size};
pub use play::playback::Playback;
pub use play::sample::Pose;
pub use play::velocity::Velocity;
pub use stream::packet::{MAX_PACKET_FRAMES, packet_size};
pub use stream::receive::receiver::{Receiver, ReceiverOptions, StreamInfo, receiver_scratch_size};
pub use stream::receive::ring::ring_scratch_size;
pub use stream::send::sender::{Sender, SenderOptions, sender_scratch_size};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/motion.md")]
#[doc = include_str!("../../../docs/motion-stream.md")]
struct Manual;
