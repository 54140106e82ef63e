//! Queries that need no search.

pub(super) mod nearest;
pub(super) mod ray;
pub(super) mod sample;
pub(super) mod space;
pub(super) mod sweep;
