//! The tess files.
