//! The search.

mod carve;
mod climb;
mod cover;
mod flats;
mod gaps;
mod goal;
mod mend;
mod moves;
mod phases;
mod pull;
mod rows;
mod seeds;
mod state;

pub(super) use goal::Goal;
pub(super) use phases::{distance, fit};
pub(super) use state::Search;
