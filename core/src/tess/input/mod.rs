//! The first stage: from the caller's lines to straight stretches on the lattice, within the domain.
//!
//! Lines are checked without being joined up. A region is closed if as many of its borders start at each point as end
//! there, and a hash table counts that.
//!
//! `read` is the way in. It snaps each `line` to the `lattice`, notes its `sides`, and lists each `stretch` of it.
//! `crop` then cuts those to the `domain`, which is what the `options` come to.

mod crop;
mod domain;
mod lattice;
mod line;
mod options;
mod read;
mod sides;
mod stretch;

pub(super) use crop::crop;
pub(super) use domain::Domain;
pub(super) use lattice::Lattice;
pub use line::{Line, MAX_REGION};
pub use options::Options;
pub(super) use read::Input;
pub(super) use sides::{Claim, SIDE, Sides, is_left_open, side_claim, side_region};
pub(super) use stretch::{Border, Stretch, try_each_corner};
