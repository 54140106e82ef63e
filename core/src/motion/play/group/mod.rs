//! What a cursor keeps of each body.

pub(crate) mod single;
