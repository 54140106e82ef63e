//! The fast code for the uncut and the once-crossed leaves of a balanced tree. It gives the plain code's triangles.
//!
//! There a wall has one joint or none, and no pattern tells which. So the work is done for a joint on every wall, and
//! counted only where there is one. Each way to fill gives `false` if it leaves the leaf to the plain code.

mod crossed;
mod pen;
mod place;
mod uncut;

pub(super) use crossed::fill_crossed;
pub(super) use uncut::fill_uncut;
