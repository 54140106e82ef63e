//! Motion through the public interface, measured against the frames that went in.

mod bounds;
mod cases;
mod damage;
mod playback;
mod refusals;
mod scene;
mod stream;
