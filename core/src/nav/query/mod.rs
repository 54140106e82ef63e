//! What can be asked of a world without a search: where an agent fits, and what it hits.
//!
//! All of it rests on one exact test in integers: which blocked cube does a moving sphere touch? `sweep` tests one
//! cube, and `contact` walks the octree with it. `ray` asks that directly. `space` asks it for one `agent`, of points
//! and of whole boxes, for `nearest` and for the search. `fare` prices a flight through zones, and `cells`
//! lists the free space. `sample` needs no world: it places points along a path.

pub(super) mod agent;
mod cells;
mod contact;
mod fare;
mod nearest;
pub(super) mod ray;
pub(super) mod sample;
pub(super) mod space;
mod sweep;
