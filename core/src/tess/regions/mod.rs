//! The fourth stage: which region a place lies in, from the borders crossed on the way there.
//!
//! Crossing a ring toggles it. Crossing a polyline adds one to the region on its far side and takes one from that on
//! its near side. Both commute, so a place has the same sum, its standing, by whatever way it is reached, even where
//! the input overlaps or contradicts itself.
//!
//! The standings start from the south edge of the domain. The last stage carries them north as it fills the leaves.
//!
//! `standing` keeps the sums, `verdict` says which region one comes to, and `south_edge` has those to start from.

mod south_edge;
mod standing;
mod verdict;

pub(super) use south_edge::SouthEdge;
pub(super) use standing::{Standing, Standings};
pub(super) use verdict::{Flaw, Verdict};
