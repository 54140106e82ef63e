//! The C calls of the nav module.
