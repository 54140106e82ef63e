//! The C calls of the motion module.

pub mod record;

pub mod clip;

pub mod cursor;
