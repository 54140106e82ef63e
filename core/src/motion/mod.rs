//! Rigid-body motion: recorded frame by frame with a guaranteed error, and played back in place.
//!
//! An [`Encoder`] replaces each body's frames by a few polynomial segments on an integer lattice, and keeps a segment
//! only once it has been tried, rounded, against every frame. A [`Clip`] samples any body at any time, and a [`Cursor`]
//! plays all bodies.

mod chunk;
mod clip;
mod cursor;
mod division;
mod encode;
mod float;
#[cfg_attr(not(fast_paths), path = "slots.rs")]
mod lanes;
mod layout;
mod play;
mod segment;
mod track;
mod turn;

pub use clip::Clip;
pub use cursor::{Cursor, cursor_scratch_size};
pub use encode::{
    ABSENT, Encoder, EncoderOptions, Frame, FrameError, TOUCHING, encoder_output_size, encoder_scratch_size,
};
pub use play::{Playback, Pose, Velocity};

/// The most bodies in a clip.
pub const MAX_BODIES: u32 = 100_000;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/motion.md")]
struct Manual;
