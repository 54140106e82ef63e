//! What the bytes of a clip mean.

pub(crate) mod layout;
pub(crate) mod quaternion;
