//! Rigid-body motion: recorded frame by frame with a guaranteed error, and played back in place.
//!
//! An [`Encoder`] replaces each body's frames by a few polynomial segments on an integer lattice, and keeps a segment
//! only once it has been tried, rounded, against every frame. A [`Clip`] samples any body at any time, and a [`Cursor`]
//! plays all bodies.

mod decode;
mod encode;
mod format;
mod play;

pub use decode::clip::Clip;
pub use encode::encoder::{ABSENT, Encoder, Frame, TOUCHING, encoder_output_size, encoder_scratch_size};
pub use encode::options::{EncoderOptions, FrameError};
pub use play::cursor::{Cursor, cursor_scratch_size};
pub use play::playback::{Playback, Pose, Velocity};

/// The most bodies in a clip.
pub const MAX_BODIES: u32 = 100_000;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/motion.md")]
struct Manual;
