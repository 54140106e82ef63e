//! Chooses the arithmetic for each number type that a clip plays in.

use super::playhead::{Buffers, Playhead};
use super::{fixed, float};
use crate::motion::format::scales::Scales;
use crate::motion::format::segment::Segment;
use crate::{Error, Q16, Scalar};

/// The number types that a clip plays in: `f32` and [`Q16`]. No other type can implement it.
pub trait Playback: Scalar + Player {}

impl Playback for f32 {}
impl Playback for Q16 {}

/// How a number type evaluates segments. Other crates cannot name this trait, and it is no part of the interface.
#[doc(hidden)]
pub trait Player: Copy {
    /// Refuses a recording whose bounds this type cannot keep.
    fn check_plays(plays_fixed: bool) -> Result<(), Error>;

    /// A body's position and rotation, from its two segments.
    fn pose(segments: &[Segment; 2], time: i64, scales: &Scales) -> ([Self; 3], [Self; 4]);

    /// Writes every body's pose. `time` lies in the clip, and the buffers are long enough.
    fn play(playhead: &mut Playhead<'_>, time: i64, buffers: Buffers<'_, Self>) {
        playhead.write_poses(time, buffers, Self::pose);
    }
}

impl Player for f32 {
    fn check_plays(_: bool) -> Result<(), Error> {
        Ok(())
    }

    fn pose(segments: &[Segment; 2], time: i64, scales: &Scales) -> ([Self; 3], [Self; 4]) {
        float::pose(segments, time, scales)
    }

    #[cfg(fast_paths)]
    fn play(playhead: &mut Playhead<'_>, time: i64, buffers: Buffers<'_, Self>) {
        super::lanes::play(playhead, time, buffers);
    }
}

impl Player for Q16 {
    fn check_plays(plays_fixed: bool) -> Result<(), Error> {
        if plays_fixed { Ok(()) } else { Err(Error::BoundTooTight) }
    }

    fn pose(segments: &[Segment; 2], time: i64, scales: &Scales) -> ([Self; 3], [Self; 4]) {
        fixed::pose(segments, time, scales)
    }

    /// A loop with its own copy of the arithmetic, which then takes its numbers straight from the lanes.
    #[cfg(fast_paths)]
    fn play(playhead: &mut Playhead<'_>, time: i64, buffers: Buffers<'_, Self>) {
        playhead.write_poses(time, buffers, fixed::pose);
    }
}
