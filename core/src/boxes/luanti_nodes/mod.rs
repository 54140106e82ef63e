//! Gives boxes to Luanti's nodes: a parent at the origin, and as few children as can be, where they are least in the
//! way.
//!
//! A box that no node reaches could not be given to any, so the nodes are narrowed down before the boxes are found:
//!
//! 1. `places` ranks the nodes, and rules out those in bad places.
//! 2. `few_nodes` may rule out all but a few.
//! 3. Once there are boxes, those whose `risers` would stop a player on a slope are notched.
//! 4. `assign` chooses the children among the nodes that are left.

mod assign;
mod few_nodes;
mod places;
mod risers;

pub(super) use assign::{Assignment, assign, assign_scratch_size};
pub(super) use few_nodes::keep_few_nodes;
pub(super) use places::rank;
pub(super) use risers::lower_risers;
