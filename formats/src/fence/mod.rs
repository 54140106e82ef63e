//! The fence files.
