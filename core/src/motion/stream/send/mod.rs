//! Makes packets of frames.
//!
//! Frames wait in the [`backlog`] until the [`sender`] closes their packet. Then each is gone through in turn. [`misses`]
//! tries every curve against its pose. For one that fails, the [`forecast`] finds the next, from the [`outlook`] on the
//! frames around. Only the trial keeps the bounds: a new curve starts within them, and is tried at the next frame. So a
//! poor forecast costs bytes and nothing else.

mod backlog;
mod forecast;
mod misses;
mod outlook;
pub(crate) mod sender;
