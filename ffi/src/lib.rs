//! The C interface of Gabion: it checks pointers, calls the core, and does nothing else.
//!
//! `include/gabion.h` is generated from this crate and `gabion.h.in`, and the doc comments here are its text. Every
//! call is unsafe in the same way: a pointer that is not null must point to as many valid items as its count says.
#![no_std]
#![allow(non_camel_case_types, reason = "the names are those of the C header")]
#![allow(clippy::missing_safety_doc, reason = "the crate's doc states it once")]
#![allow(clippy::undocumented_unsafe_blocks, reason = "every block passes the caller's promise on to `edge`")]
#![allow(clippy::too_many_arguments, reason = "C passes a buffer as two or three")]
#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

#[cfg(any(feature = "voxel", feature = "collide", feature = "tess", feature = "fence", feature = "motion"))]
mod edge;
pub mod fixed;
pub mod mesh;
#[cfg(any(feature = "collide", feature = "nav", feature = "motion"))]
mod opaque;
#[cfg(any(feature = "voxel", feature = "collide", feature = "tess", feature = "fence", feature = "motion"))]
mod options;
pub mod status;
pub mod types;
pub mod version;

#[cfg(feature = "boxes")]
pub mod boxes;
#[cfg(feature = "collide")]
pub mod collide;
#[cfg(feature = "fence")]
pub mod fence;
#[cfg(feature = "motion")]
pub mod motion;
#[cfg(feature = "nav")]
pub mod nav;
#[cfg(feature = "shapes")]
pub mod shapes;
#[cfg(feature = "tess")]
pub mod tess;
#[cfg(feature = "voxel")]
pub mod voxel;
