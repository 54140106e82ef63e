//! The version of the library.
