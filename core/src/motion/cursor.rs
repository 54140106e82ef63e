//! Plays all bodies at once, keeping each one's current segments.

use core::mem::MaybeUninit;

use super::clip::Clip;
use super::lanes::{Group, Instructions, LANES, Row};
use super::play::{Playback, Scales, Velocity};
use super::segment::Segment;
use super::track::Source;
use crate::scratch::{Scratch, ScratchSize};
use crate::{Error, StridedMut};

/// The lanes compare only the low 32 bits of a time, which is safe for a step of fewer ticks than this.
const MAX_LEAP: u64 = 1 << 30;

/// The bytes of scratch that a [`Cursor`] over this many bodies needs.
pub const fn cursor_scratch_size(bodies: u32) -> usize {
    ScratchSize::new().add::<u8>(size_of::<Row>()).add::<Group>((bodies as usize).div_ceil(LANES)).bytes()
}

/// A playhead over all bodies of a clip.
///
/// Any time may follow any other, and gives the same bits as [`Clip::sample`]. Small steps forward are cheapest.
#[derive(Debug)]
pub struct Cursor<'a> {
    pub(super) clip: Clip<'a>,
    pub(super) source: Source<'a>,
    pub(super) groups: &'a mut [Group],
    pub(super) instructions: Instructions,
    chunk_start: i64,
    time: i64,
}

impl<'a> Cursor<'a> {
    /// A cursor that keeps its state in `scratch`, of [`cursor_scratch_size`] bytes.
    pub fn new(clip: &Clip<'a>, scratch: &'a mut [MaybeUninit<u8>]) -> Result<Self, Error> {
        let needed = cursor_scratch_size(clip.bodies);
        // A row that straddles two cache lines loads at half the speed.
        let skip = scratch.as_ptr().addr().wrapping_neg() % size_of::<Row>();
        let scratch = scratch.get_mut(..needed).and_then(|bytes| bytes.get_mut(skip..));
        let scratch = scratch.ok_or(Error::ScratchTooSmall { needed })?;
        let groups = Scratch::new(scratch).take((clip.bodies as usize).div_ceil(LANES), Group::EMPTY)?;
        let mut bodies = clip.bodies;
        for group in &mut *groups {
            let lanes = bodies.min(LANES as u32);
            (group.used, bodies) = (((1 << lanes) - 1) * (1 << LANES | 1), bodies - lanes);
        }
        let (time, instructions) = (clip.start_time(), Instructions::best(clip.bodies));
        Ok(Self { clip: *clip, source: clip.source(time), groups, instructions, chunk_start: time, time })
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
        self.for_each_body(time, &mut |body, segments, scales| {
            let velocity = if moving { Velocity::of(segments, time, scales) } else { Velocity::default() };
            linear.set(body, velocity.linear);
            angular.set(body, velocity.angular);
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
    pub(super) fn move_to(&mut self, time: i64) {
        if time < self.chunk_start || time >= self.source.end || time.abs_diff(self.time) >= MAX_LEAP {
            self.leap(time);
        }
        self.time = time;
    }

    #[cold]
    fn leap(&mut self, time: i64) {
        self.source = self.clip.source(time);
        self.chunk_start = self.source.chunk.start();
        self.groups.iter_mut().for_each(Group::forget);
    }

    pub(super) fn refresh(&mut self, time: i64) {
        self.move_to(time);
        for (index, group) in self.groups.iter_mut().enumerate() {
            group.load(group.stale(time), &self.source, index, time);
        }
    }

    /// Visits each body's two segments at `time`, which lies in the clip.
    pub(super) fn for_each_body(&mut self, time: i64, visit: &mut dyn FnMut(usize, &[Segment; 2], &Scales)) {
        self.refresh(time);
        for body in 0..self.clip.bodies as usize {
            if let Some(group) = self.groups.get(body / LANES) {
                visit(body, &[group.segments[0].get(body), group.segments[1].get(body)], &self.clip.scales);
            }
        }
    }
}
