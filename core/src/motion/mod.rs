//! Rigid-body motion: recorded frame by frame with a guaranteed error, and played back in place.
//!
//! An [`Encoder`] replaces each body's frames by a few polynomial segments on an integer lattice, and keeps a segment
//! only once it has been tried, rounded, against every frame. A [`Clip`] samples any body at any time, and a [`Cursor`]
//! plays all bodies.
//!
//! The stages, each a folder of the source:
//!
//! 1. `format` says what a clip's bytes mean. Both directions read it, and neither reads the other.
//! 2. `encode` turns frames into a clip.
//! 3. `decode` checks a clip, and finds a track's segment for any time.
//! 4. `play` turns segments into poses and velocities.

mod decode;
mod encode;
mod format;
mod play;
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

#[cfg(doctest)]
#[doc = include_str!("../../../docs/motion.md")]
struct Manual;
