//! From bytes to segments.

pub(crate) mod chunk;
pub(crate) mod clip;
pub(crate) mod segment;
pub(crate) mod track;
