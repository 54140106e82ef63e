//! The boxes module.
