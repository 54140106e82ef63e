//! Records a simulation one frame at a time, in a fixed amount of memory for each body.
//!
//! Each frame becomes a ball that a track's curve has to pass through, so positions and rotations are fitted alike, and
//! a curve that passes every ball keeps the bound. A frame goes this way:
//!
//! 1. The [`encoder`] has the [`intake`] check it, and [`bodies`] adds each pose to that body's [`backlog`].
//! 2. When a backlog is full, a [`track`] has [`search`] find the key that covers the most frames for its bits. For
//!    each length that it tries, the [`fitter`] makes [`balls`] of the poses, and has a curve [`fit`] to them.
//! 3. If one curve covers the whole backlog, a [`fold`] sums those frames up, and the segment grows on.
//! 4. Otherwise the key joins the track's phrase, and whole phrases go to the pool of the `write` stage.
//! 5. When that is full, it is written as a chunk.
//!
//! A segment also ends at once, in [`bodies`], where a body appears, vanishes, jumps, or starts or stops touching, and
//! where a chunk ends.
//!
//! [`precision`] shares out the error. Functions with large locals are never inlined, so that those do not add up past
//! 2 KiB of stack.

pub(super) mod backlog;
pub(super) mod balls;
mod bodies;
pub(super) mod encoder;
pub(super) mod fit;
mod fitter;
mod fold;
pub(super) mod frame;
pub(super) mod intake;
pub(super) mod options;
pub(super) mod precision;
pub(super) mod search;
pub(super) mod sizes;
mod track;
pub(super) mod vector;
