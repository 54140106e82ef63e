//! The C calls of the tess module.
