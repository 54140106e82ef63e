//! Turns segments into poses and velocities, in `f32` or in Q16.16.
//!
//! A segment lasts many frames, so nearly all the work is evaluating a cubic: in [`float`] or in [`fixed`], between
//! which [`playback`] chooses. [`sample`] does that for one body. A [`cursor`] does it for all: its [`playhead`] keeps
//! every body's current segments in [`group`]s, and reads a key only where one has ended. In the fast code, `lanes`
//! then evaluates a vector register of bodies at a time.

pub(super) mod cursor;

mod fixed;
mod float;
mod group;
#[cfg(fast_paths)]
mod lanes;
pub(super) mod playback;
mod playhead;
pub(super) mod sample;
pub(super) mod velocity;
