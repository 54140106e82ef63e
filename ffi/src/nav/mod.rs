//! The C calls of the nav module.

mod agent;
pub mod bake;
pub mod cells;
pub mod edit;
pub mod field;
pub mod live;
pub mod path;
pub mod prepare;
pub mod query;
pub mod sample;
pub mod snap;
mod tags;
pub mod world;
pub mod zones;

pub use agent::{gabion_nav_agent_f32, gabion_nav_agent_q16};
pub use bake::GABION_NAV_MAX_SIDE;
