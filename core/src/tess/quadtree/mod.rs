//! The second stage: a quadtree that is fine at the corners of the input, and coarse away from them.
//!
//! A cell is split while a corner lies in it, other than at one of its own corners. So a leaf larger than a finest cell
//! is only ever crossed from wall to wall, and the work follows the borders and not the area.
//!
//! Positions here count finest cells. A cell's scale is the logarithm of its side.
//!
//! `refine` is the way in. It splits the `tree` of `node`s along a tile's `seams`, at the corners and, by `traverse`,
//! along the borders; `grade` splits it for size and balance. Both ask `relief` where the ground needs more.

mod grade;
mod node;
mod refine;
mod relief;
mod seams;
mod traverse;
mod tree;

pub(super) use node::{Child, EAST_HALF, NORTH_HALF, Node, ROOT, UNSPLIT};
pub(super) use refine::build;
pub(super) use traverse::{exit, first_cell};
pub(super) use tree::{Lineage, Tree};
