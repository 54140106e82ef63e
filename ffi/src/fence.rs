//! The C calls of the fence module.
