//! From frames to bytes.

mod backlog;
mod balls;
mod clip;
pub(crate) mod encoder;
mod fit;
mod key;
pub(crate) mod options;
mod pool;
mod precision;
mod times;
mod track;
mod vector;
