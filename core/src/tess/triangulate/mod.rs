//! The last stage: filling each leaf with triangles.
//!
//! Leaves are visited in the order of their codes, so those to the south and west are always finished. They have left
//! their vertices and their standing on the front, and one pass therefore joins the mesh and floods the regions.
//!
//! | A leaf that | is filled by |
//! |---|---|
//! | no border cuts | `uncut.rs`: two triangles, or a fan |
//! | one border crosses from wall to wall, in a chord | `walk.rs`: a walk round its rim |
//! | is cut in any other way | `scan.rs`: a scan from west to east |
//!
//! `balanced` is the fast code for the first two kinds. A joint is a point on a leaf's wall where smaller cells meet.

mod balanced;
mod builder;
mod chord;
mod counting_sort;
mod events;
mod front;
mod leaf_vertices;
mod leaves;
mod passes;
mod placed_cell;
mod scan;
mod scan_line;
mod uncut;
mod walk;

pub(super) use builder::{MeshBuilder, Output};
pub(super) use front::{Front, Slot, WallVertex};
pub(super) use leaf_vertices::{LeafVertices, Vertex};
pub(super) use leaves::Filler;
pub(super) use passes::triangulate;
pub(super) use placed_cell::PlacedCell;
pub(super) use scan::Workspace;
pub(super) use scan_line::Strand;
