//! Worlds that change while they are flown through.
//!
//! An edit builds the new parts beside the old ones, with the code of `bake`, and only then switches over. So one that
//! finds no room has changed nothing, and an edited world is the same as one that is baked afresh.
//!
//! `live` is the way in. It gives `change` one of the `brushes`, or a new table of `zones`. Once the new charts stand,
//! `regions` mends their numbers, by a `flood` from each chamber that came or went.

mod brushes;
mod change;
mod flood;
mod live;
mod regions;
mod zones;

pub use live::LiveWorld;
