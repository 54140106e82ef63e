//! The C calls of the motion module.
