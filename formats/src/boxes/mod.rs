//! The boxes files.
