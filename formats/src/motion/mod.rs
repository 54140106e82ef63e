//! Recordings of rigid bodies, and the files of the tool that came with the paper of Jeruzalski et al.

pub mod animation;
pub mod contacts;
pub mod csv;
pub mod dmat;
pub mod gltf;
mod jumps;
pub mod key_fit;
pub mod keys;
mod names;
mod quaternion;
mod recording;
mod roster;
pub mod settings;
mod spool;
mod table;
mod time_column;

pub use jumps::Jumps;
pub use names::listed;
pub use recording::{Order, Pose, Recording};
pub use roster::Identity;
pub use spool::Spool;
