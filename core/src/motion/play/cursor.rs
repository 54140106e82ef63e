//! Plays all bodies at once, keeping each one's current segments.

use core::mem::MaybeUninit;

use crate::base::scratch::{Scratch, ScratchSize};
use crate::motion::decode::clip::Clip;
use crate::motion::decode::segment::Segment;
use crate::motion::decode::track::Source;
use crate::motion::play::lanes::{GROUP_ALIGNMENT, Group, LANES};
use crate::motion::play::playback::{Buffers, Playback, Scales, Velocity};
use crate::{Error, StridedMut};

/// The lanes compare only the low 32 bits of a time, which is safe for a step of fewer ticks than this.
const MAX_LEAP: u64 = 1 << 30;

/// The bytes of scratch that a [`Cursor`] over this many bodies needs.
pub const fn cursor_scratch_size(bodies: u32) -> usize {
    ScratchSize::new().add::<u8>(GROUP_ALIGNMENT - 1).add::<Group>((bodies as usize).div_ceil(LANES)).bytes()
}

/// A playhead over all bodies of a clip.
///
/// Any time may follow any other, and gives the same bits as [`Clip::sample`]. Small steps forward are cheapest.
#[derive(Debug)]
// With `groups` between them, the two large fields are copied apart, and firmware needs no `memcpy` for that.
#[repr(C)]
pub struct Cursor<'a> {
    pub(crate) clip: Clip<'a>,
    pub(crate) groups: &'a mut [Group],
    pub(crate) source: Source<'a>,
    time: i64,
}

impl<'a> Cursor<'a> {
    /// A cursor that keeps its state in `scratch`, of [`cursor_scratch_size`] bytes.
    #[inline]
    pub fn new(clip: &Clip<'a>, scratch: &'a mut [MaybeUninit<u8>]) -> Result<Self, Error> {
        let needed = cursor_scratch_size(clip.bodies);
        let skip = scratch.as_ptr().addr().wrapping_neg() & (GROUP_ALIGNMENT - 1);
        let scratch = scratch.get_mut(..needed).and_then(|bytes| bytes.get_mut(skip..));
        let mut scratch = Scratch::new(scratch.ok_or(Error::ScratchTooSmall { needed })?);
        let groups = scratch.take((clip.bodies as usize).div_ceil(LANES), Group::EMPTY)?;
        Ok(Self { clip: *clip, source: Source::EMPTY, groups, time: 0 })
    }

    /// The clip that this plays.
    pub fn clip(&self) -> &Clip<'a> {
        &self.clip
    }

    /// Writes each body's position and rotation at `time`. Times outside the clip give its first or last poses.
    ///
    /// Fails with [`Error::OutputTooSmall`], or with [`Error::BoundTooTight`] if the clip does not play in `S`.
    #[inline]
    pub fn poses<S: Playback>(
        &mut self,
        time: i64,
        positions: StridedMut<'_, [S; 3]>,
        rotations: StridedMut<'_, [S; 4]>,
    ) -> Result<(), Error> {
        self.clip.check_plays::<S>()?;
        self.check_room(positions.len().min(rotations.len()))?;
        S::play(self, self.clip.clamp(time), (positions, rotations));
        Ok(())
    }

    /// Writes each body's [`Velocity`] at `time`. It fails as [`poses`](Self::poses) does.
    pub fn velocities<S: Playback>(
        &mut self,
        time: i64,
        mut linear: StridedMut<'_, [S; 3]>,
        mut angular: StridedMut<'_, [S; 3]>,
    ) -> Result<(), Error> {
        self.clip.check_plays::<S>()?;
        self.check_room(linear.len().min(angular.len()))?;
        let (moving, time) = self.clip.moving_time(time);
        self.for_each_body(time, |body, segments, scales| {
            let velocity = if moving { Velocity::of(segments, time, scales) } else { Velocity::default() };
            set_vector(&mut linear, body, &velocity.linear);
            set_vector(&mut angular, body, &velocity.angular);
        });
        Ok(())
    }

    /// Writes 1 for each body that exists at `time`, and 0 for the others. Fails with [`Error::OutputTooSmall`].
    pub fn presence(&mut self, time: i64, mut present: StridedMut<'_, u8>) -> Result<(), Error> {
        self.check_room(present.len())?;
        self.refresh(self.clip.clamp(time));
        for body in 0..self.clip.bodies as usize {
            present.set(body, self.groups.get(body / LANES).is_some_and(|group| group.is_present(body)).into());
        }
        Ok(())
    }

    #[inline]
    fn check_room(&self, room: usize) -> Result<(), Error> {
        let needed = self.clip.bodies as usize;
        if room < needed { Err(Error::OutputTooSmall { needed }) } else { Ok(()) }
    }

    /// Moves to the chunk of `time`. Segments that do not hold `time` are then seen to be stale.
    #[inline]
    pub(crate) fn move_to(&mut self, time: i64) {
        let step = time.wrapping_sub(self.time).wrapping_add(MAX_LEAP as i64) as u64;
        if time < self.source.start || time >= self.source.end || step >= 2 * MAX_LEAP {
            self.leap(time);
        }
        self.time = time;
    }

    #[cold]
    fn leap(&mut self, time: i64) {
        self.source = self.clip.source(time);
        self.groups.fill(Group::EMPTY);
    }

    #[inline(never)]
    pub(crate) fn refresh(&mut self, time: i64) {
        self.move_to(time);
        for (index, group) in self.groups.iter_mut().enumerate() {
            group.refresh(time, &self.source, index, self.clip.bodies);
        }
    }

    /// Visits each body's two segments at `time`, which lies in the clip.
    #[inline]
    fn for_each_body(&mut self, time: i64, mut visit: impl FnMut(usize, &[Segment; 2], &Scales)) {
        self.refresh(time);
        let mut copy = None;
        for body in 0..self.clip.bodies as usize {
            let Some(group) = self.groups.get(body / LANES) else { return };
            visit(body, group.segments(body, &mut copy), &self.clip.scales);
        }
    }

    /// Writes the poses one body at a time.
    #[inline]
    pub(crate) fn play_each<S: Playback>(&mut self, time: i64, (mut positions, mut rotations): Buffers<'_, S>) {
        self.for_each_body(time, |body, segments, scales| {
            let (position, [x, y, z, w]) = S::pose(segments, time, scales);
            set_vector(&mut positions, body, &position);
            rotations.set(body, [x, y, z, w]);
        });
    }
}

/// Number by number, or a Cortex-M0 links `memcpy` for the unaligned item.
fn set_vector<S: Copy>(buffer: &mut StridedMut<'_, [S; 3]>, body: usize, &[x, y, z]: &[S; 3]) {
    buffer.set(body, [x, y, z]);
}
