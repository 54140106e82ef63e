//! The fence module.
