//! The motion module.
