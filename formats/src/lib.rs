//! Readers and writers of the files that the `gabion` command works with.
//!
//! This crate serves that command, and is no stable interface of its own.

mod error;
mod json;
mod lines;
mod operands;
mod pieces;
pub mod text;

pub mod binvox;
pub mod boxes;
pub mod collide;
pub mod fence;
pub mod glb;
pub mod mesh;
pub mod motion;
pub mod nav;
pub mod shapes;
pub mod tess;

pub use error::{Error, Result};
