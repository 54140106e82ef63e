//! Straight lines through the blocks.

pub(super) mod lanes;
pub(super) mod position;
pub(super) mod traverse;
pub(super) mod walk;
