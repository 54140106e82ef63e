//! One body at one time, straight from the clip.

use super::playback::Playback;
use super::velocity::{Instant, Velocity};
use crate::Error;
use crate::motion::decode::clip::Clip;
use crate::motion::format::segment::Segment;

/// Where a body is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose<S> {
    /// From the clip's origin.
    pub position: [S; 3],
    /// A unit quaternion, `x, y, z, w`. Its sign may flip from one time to the next.
    pub rotation: [S; 4],
    /// Whether the body exists at this time. If not, it has the zero position and the identity rotation.
    pub present: bool,
}

impl Clip<'_> {
    /// One body's pose at any time. Times outside the clip give its first or last pose.
    ///
    /// Fails with [`Error::BadIndex`] if there is no such body. A [`Cursor`](crate::motion::Cursor) gives the same
    /// bits, and is much faster for all bodies at times that lie close together.
    pub fn sample<S: Playback>(&self, body: u32, time: i64) -> Result<Pose<S>, Error> {
        S::check_plays(self.plays_fixed())?;
        let (time, mut segments) = (self.clamp(time), [Segment::EMPTY; 2]);
        let present = self.read_body(body, time, &mut segments)?;
        let (position, rotation) = S::pose(&segments, time, &self.scales);
        Ok(Pose { position, rotation, present })
    }

    /// One body's velocity at any time; zero outside the clip. It fails as [`sample`](Self::sample) does.
    pub fn velocity<S: Playback>(&self, body: u32, time: i64) -> Result<Velocity<S>, Error> {
        S::check_plays(self.plays_fixed())?;
        let (instant, mut segments) = (Instant::new(self, time), [Segment::EMPTY; 2]);
        self.read_body(body, instant.time, &mut segments)?;
        Ok(instant.velocity(&segments, &self.scales))
    }
}
