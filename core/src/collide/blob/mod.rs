//! The baked data, as `docs/formats/gcol.md` lays it out: a `header`, a `record` for each shape, and the `node`s of a tree.
//! A convex `part` has the longest record. All of them hold `points`.
//!
//! A `world` is checked once and then read in place. The check proves what keeps a query short and its arithmetic in
//! range. It does not prove that a node holds its shapes or that a part is convex, so no later stage may assert that.

pub(super) mod header;
pub(super) mod node;
pub(super) mod part;
pub(super) mod points;
pub(super) mod record;
pub(super) mod world;
