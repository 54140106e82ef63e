//! From segments to poses.

pub(crate) mod cursor;
pub(crate) mod division;
pub(crate) mod float;
#[cfg(not(fast_paths))]
mod group;
#[cfg(fast_paths)]
pub(crate) mod lanes;
pub(crate) mod playback;
#[cfg(not(fast_paths))]
pub(crate) use group::single as lanes;
