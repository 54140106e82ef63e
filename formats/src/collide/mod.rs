//! What `gabion collide` reads beside meshes: boxes and convex parts from JSON, and scripts of queries and moves.

mod script;
mod solids;

pub use script::{Action, Order, parse_script};
pub use solids::Solids;
