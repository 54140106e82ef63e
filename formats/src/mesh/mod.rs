//! The mesh files.
