//! Paths, by a plan over chambers and then A* over boxes of free space, and the queries that need such a search.
//!
//! A route enters each box at the point of the shared face that best suits a flight onward, not at its centre. So its
//! cost is close to that of the final path however large the boxes are, and they can be few.
//!
//! `path`, `field`, `snap` and `wander` are the ways in. Each drives a `pathfinder`, which takes these steps:
//!
//! 1. `plan` searches the chambers, and `corridor` lists those that it chose. A `field` is one plan for many agents.
//! 2. `astar` expands the most promising `node` of its `frontier`, within that corridor. The `terrain` gives it the
//!    boxes beside that one, and `doorway` the points at which to enter them.
//! 3. `route` follows the boxes back to the start, and lists the points.
//! 4. `smooth` pulls them taut.

mod astar;
mod corridor;
mod course;
mod doorway;
mod field;
mod frontier;
mod goals;
mod node;
mod open_list;
mod options;
mod path;
mod pathfinder;
mod plan;
mod route;
mod smooth;
mod snap;
mod terrain;
mod wander;

pub use field::Field;
pub use options::{Cost, PathOptions, Progress};
pub use path::{Path, Search, query_scratch_size};
pub use snap::Snap;
