//! The first stage: from the caller's lines to straight stretches on the lattice, within the domain.
//!
//! Lines are checked without being joined up. A region is closed if as many of its borders start at each point as end
//! there, and a hash table counts that.
//!
//! `read` is the way in. It snaps each `line` to the `lattice`, notes its `sides`, and hands each `stretch` of it
//! to `crop`. That keeps what lies in the `domain`, which is what the `options` come to, and notes a tile's
//! `surroundings`.

mod crop;
mod domain;
mod lattice;
mod line;
mod options;
mod read;
mod sides;
mod stretch;
mod surroundings;

pub(super) use crop::{Cropped, WEST_OF_DOMAIN, WEST_OF_GRID};
pub(super) use domain::Domain;
pub(super) use lattice::Lattice;
pub use line::{Line, MAX_REGION};
pub use options::Options;
pub(super) use read::Input;
pub(super) use sides::{Claim, SIDE, Sides, is_left_open, side_claim, side_region};
pub(super) use stretch::{Border, Stretch, try_each_corner};
pub(super) use surroundings::Surroundings;
