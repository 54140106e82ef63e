//! Plays all bodies at once: checks the caller's buffers, and has a playhead fill them.

use core::mem::MaybeUninit;
use core::ops::Range;

use super::group::{ALIGNMENT, Group, LANES};
use super::playback::Playback;
use super::playhead::Playhead;
use super::velocity::Instant;
use crate::base::invariant::Invariant;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::motion::decode::clip::Clip;
use crate::{Error, StridedMut};

/// The bytes of scratch that a [`Cursor`] over this many bodies needs.
pub const fn cursor_scratch_size(bodies: u32) -> usize {
    ScratchSize::new().add::<u8>(ALIGNMENT - 1).add::<Group>(group_count(bodies)).bytes()
}

const fn group_count(bodies: u32) -> usize {
    (bodies as usize).div_ceil(LANES)
}

/// A playhead over all bodies of a clip, or over a range of them.
///
/// Any time may follow any other, and gives the same bits as [`Clip::sample`]. Small steps forward are cheapest.
#[derive(Debug)]
pub struct Cursor<'a> {
    pub(super) playhead: Playhead<'a>,
}

impl<'a> Cursor<'a> {
    /// A cursor that keeps its state in `scratch`, of [`cursor_scratch_size`] bytes.
    pub fn new(clip: &Clip<'a>, scratch: &'a mut [MaybeUninit<u8>]) -> Result<Self, Error> {
        Self::of_bodies(clip, 0..clip.body_count(), scratch)
    }

    /// A cursor that plays only these bodies, and does no work for the others.
    ///
    /// `scratch` has the [`cursor_scratch_size`] of their number. Each buffer takes that many items, from the first of
    /// them. Fails with [`Error::Empty`] if there are none, or with [`Error::BadIndex`] if the clip lacks one.
    pub fn of_bodies(clip: &Clip<'a>, bodies: Range<u32>, scratch: &'a mut [MaybeUninit<u8>]) -> Result<Self, Error> {
        if bodies.is_empty() {
            return Err(Error::Empty);
        }
        if bodies.end > clip.body_count() {
            return Err(Error::BadIndex);
        }
        let count = bodies.end - bodies.start;
        let needed = cursor_scratch_size(count);
        if scratch.len() < needed {
            return Err(Error::ScratchTooSmall { needed });
        }
        let skip = scratch.as_ptr().addr().wrapping_neg() & (ALIGNMENT - 1);
        let mut scratch = Scratch::new(scratch.get_mut(skip..).or_internal()?);
        let groups = scratch.take(group_count(count), Group::EMPTY).or_internal()?;
        Ok(Self { playhead: Playhead::new(clip, bodies, groups) })
    }

    /// The clip that this plays.
    pub fn clip(&self) -> &Clip<'a> {
        &self.playhead.clip
    }

    /// The bodies that this plays.
    pub fn bodies(&self) -> Range<u32> {
        self.playhead.bodies.clone()
    }

    /// Writes each body's position and rotation at `time`. Times outside the clip give its first or last poses.
    ///
    /// Fails with [`Error::OutputTooSmall`], or with [`Error::BoundTooTight`] if the clip does not play in `S`.
    // With few bodies, a call's own cost shows.
    #[inline]
    pub fn poses<S: Playback>(
        &mut self,
        time: i64,
        positions: StridedMut<'_, [S; 3]>,
        rotations: StridedMut<'_, [S; 4]>,
    ) -> Result<(), Error> {
        S::check_plays(self.clip().plays_fixed())?;
        self.check_room(positions.len().min(rotations.len()))?;
        let time = self.clip().clamp(time);
        S::play(&mut self.playhead, time, (positions, rotations));
        Ok(())
    }

    /// Writes each body's [`Velocity`](crate::motion::Velocity) at `time`. It fails as [`poses`](Self::poses) does.
    pub fn velocities<S: Playback>(
        &mut self,
        time: i64,
        mut linear: StridedMut<'_, [S; 3]>,
        mut angular: StridedMut<'_, [S; 3]>,
    ) -> Result<(), Error> {
        S::check_plays(self.clip().plays_fixed())?;
        self.check_room(linear.len().min(angular.len()))?;
        let instant = Instant::new(self.clip(), time);
        self.playhead.for_each_body(instant.time, |body, segments, scales| {
            let velocity = instant.velocity(segments, scales);
            linear.set(body, velocity.linear);
            angular.set(body, velocity.angular);
        });
        Ok(())
    }

    /// Writes 1 for each body that exists at `time`, and 0 for the others. Fails with [`Error::OutputTooSmall`].
    pub fn presence(&mut self, time: i64, mut present: StridedMut<'_, u8>) -> Result<(), Error> {
        self.check_room(present.len())?;
        self.playhead.refresh(self.clip().clamp(time));
        for body in 0..self.playhead.body_count() {
            let group = self.playhead.groups.get(body / LANES).or_internal()?;
            present.set(body, group.is_present(body).into());
        }
        Ok(())
    }

    fn check_room(&self, room: usize) -> Result<(), Error> {
        let needed = self.playhead.body_count();
        if room < needed { Err(Error::OutputTooSmall { needed }) } else { Ok(()) }
    }
}
