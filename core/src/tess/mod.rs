//! The tess module.
