//! Motion through the public interface, measured against the frames that went in.

mod bounds;
mod cases;
#[path = "../checksum/mod.rs"]
mod checksum;
mod clip_bytes;
mod damage;
mod link;
mod lives;
mod playback;
mod refusals;
mod ring;
mod scene;
mod sender;
mod stream;
mod trim;
