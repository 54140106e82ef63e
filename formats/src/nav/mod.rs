//! The nav files.
