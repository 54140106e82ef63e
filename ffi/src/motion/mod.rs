//! The C calls of the motion module.

pub mod label;

pub mod record;

pub mod clip;

pub mod cursor;

pub mod clip_labels;

pub mod trim;

pub mod send;

pub mod receive;
