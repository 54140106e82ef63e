//! Lays out a clip, for whatever has found its keys: an encoder, a trim or a ring.
//!
//! [`key`]s make up phrases, which may be [`loose`]. Whole phrases wait in the [`pool`], with the frames' [`times`] and
//! the labels. The pool is laid out as a [`chunk`], and [`clip`] links that to the chunks before.

mod chunk;
pub(super) mod clip;
pub(super) mod key;
pub(super) mod loose;
pub(super) mod pool;
pub(super) mod times;
