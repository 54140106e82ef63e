//! The nav module against brute force on a plain grid.

mod bake;
mod cases;
#[path = "../checksum/mod.rs"]
mod checksum;
mod damage;
mod edits;
mod fields;
mod following;
mod memory;
mod mirror;
mod model;
mod paths;
mod queries;
mod snap;
mod stored;
mod tiles;
mod zones;
