//! What a playhead keeps of its bodies: each track's current segment, and the reader that gives the next.
//!
//! The fast code keeps sixteen bodies in a group, laid out for vector registers. The small code keeps one, in less
//! memory. Both groups have the same calls.

#[cfg(fast_paths)]
mod readers;
#[cfg(fast_paths)]
pub(super) mod rows;
#[cfg(not(fast_paths))]
mod single;
#[cfg(fast_paths)]
pub(super) mod sixteen;

#[cfg(not(fast_paths))]
pub(super) use single::{ALIGNMENT, Group, LANES};
#[cfg(fast_paths)]
pub(super) use {rows::ALIGNMENT, rows::LANES, sixteen::Group};
