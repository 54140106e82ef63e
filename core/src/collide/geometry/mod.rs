//! Integer geometry. The `range` of coordinates is such that a difference fits 32 bits, and a plane's height 64.

pub(super) mod bounds;
pub(super) mod plane;
pub(super) mod pose;
pub(super) mod range;
pub(super) mod ratio;
pub(super) mod sweep;
pub(super) mod vector;
