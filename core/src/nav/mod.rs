//! The nav module.
