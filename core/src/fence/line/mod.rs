//! Walks a straight line through the blocks, exactly.
//!
//! The line's ends are snapped to steps, and from there on nothing drifts: `order` says which face comes next
//! by comparing integers, and `faces` keeps the point on it as a quotient and a remainder. `walk` joins the two, and
//! `traverse` has the public calls.
//!
//! Lines are short, so setting out counts as much as walking. The `inline` attributes here let both be compiled into
//! the caller's loop, in another crate.

mod faces;
mod lanes;
mod order;
pub(super) mod position;
pub(super) mod traverse;
pub(super) mod vector;
pub(super) mod walk;
