//! Keeps a whole fence in the caller's memory: poles, spans, breaks and power.
//!
//! Pieces are not stored. A span is little more than its two poles, and its cables are walked again whenever a place
//! near it is asked about.
//!
//! - What is kept: `options`, `slots`, `break_code`, `tiles` and `chains`. `state` lays it out, and `lookup` reads it.
//! - Edits: `poles` (with `rotation`), `spans` and `breaks`. Each ends by bringing the `power` up to date.
//! - Queries: `query` finds the pieces, for `pick` and `touch` too.
//! - Saved fences: `format`, `save` and `load`.

mod break_code;
mod breaks;
mod chains;
mod format;
mod load;
mod lookup;
pub(super) mod options;
pub(super) mod pick;
pub(super) mod poles;
mod power;
mod query;
pub(super) mod rotation;
mod save;
pub(super) mod slots;
mod spans;
pub(super) mod state;
mod tiles;
mod touch;
