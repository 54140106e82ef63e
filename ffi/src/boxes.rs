//! The C calls of the boxes module.
