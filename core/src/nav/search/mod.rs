//! Paths, by A* over boxes of free space, and the queries that need such a search.
//!
//! A route enters each box at the point of the shared face that best suits a flight to the goal, not at its centre. So
//! its cost is close to that of the final path however large the boxes are, and they can be few.
//!
//! `path`, `snap` and `wander` are the ways in. Each drives a `pathfinder`, which takes these steps:
//!
//! 1. `astar` expands the most promising `node` of its `frontier`. The `terrain` gives it the boxes beside that one,
//!    and `doorway` the points at which to enter them.
//! 2. `route` follows the boxes back to the start, and lists the points.
//! 3. `smooth` pulls them taut.

mod astar;
mod corridor;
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
