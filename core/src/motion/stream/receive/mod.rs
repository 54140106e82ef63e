//! Takes packets, plays them, and gives the last of them as a clip.
//!
//! The [`receiver`] only checks a packet, and keeps its bytes in the [`history`]. A [`replay`] is a scene that steps
//! through those. There are two: one stays just before the oldest packet, and takes each that is dropped; the other
//! follows the time that is played, and starts again from the first when that goes back. For a clip, [`ring`] writes
//! down what the second sees.

mod history;
pub(crate) mod receiver;
mod replay;
pub(crate) mod ring;
