//! The nav module against brute force on a plain grid.

mod bake;
mod cases;
mod damage;
mod edits;
mod memory;
mod mirror;
mod model;
mod paths;
mod queries;
mod snap;
