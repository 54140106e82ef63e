//! Makes packets of frames.
//!
//! Frames wait in the [`backlog`] until the [`sender`] closes their packet. Then each is gone through in turn: [`misses`]
//! tries every curve against its pose, and for one that fails, [`forecast`] finds the next. Only that trial keeps the
//! bounds. A poor forecast costs bytes and nothing else, since it starts within them and is tried at the next frame.

mod backlog;
mod forecast;
mod misses;
pub(crate) mod sender;
