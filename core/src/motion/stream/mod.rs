//! Motion as it happens: packets that say only where the receiver would otherwise go wrong.
//!
//! Both ends keep the same [`scene`]: a curve for each track, which runs on past the last frame. While that keeps the
//! bounds the sender says nothing. Where it misses, the sender gives the track a new curve, as a [`correction`] of the
//! old one. A [`packet`] lists these [`change`]s frame by frame, and a sync packet holds the whole scene.
//!
//! Curves are the segments of a clip, in the same integers. So what `receive` keeps becomes a clip without another fit.
//! `docs/formats/gmos.md` is the specification.

mod change;
mod correction;
pub(super) mod packet;
pub(super) mod receive;
mod scene;
pub(super) mod send;
