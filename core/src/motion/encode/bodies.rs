//! Each body's state, and what its flags do to its two tracks.

use super::backlog::{BACKLOG, Poses, RecordedPose, Times};
use super::fitter::Workspace;
use super::frame::{ABSENT, TELEPORTED, TOUCHING};
use super::precision::Precision;
use super::track::{Context, Opening, TrackWriter};
use crate::Error;
use crate::base::invariant::Invariant;
use crate::base::scratch::Scratch;
use crate::motion::format::advance::Channel;
use crate::motion::write::pool::Pool;

/// What the tracks of all bodies work with.
pub(super) struct Shared<'a> {
    pub precision: Precision,
    pub times: &'a mut Times,
    pub work: Workspace<'a>,
    pub pool: Pool<'a>,
}

/// The state of all bodies. Each part is an array of its own, so that none passes through a small stack whole.
pub(super) struct Bodies<'a> {
    poses: &'a mut [Poses],
    tracks: &'a mut [[TrackWriter; 2]],
    flags: &'a mut [u8],
}

impl<'a> Bodies<'a> {
    pub fn new(count: usize, scratch: &mut Scratch<'a>) -> Result<Self, Error> {
        Ok(Self {
            poses: scratch.take(count * BACKLOG, RecordedPose::default())?.as_chunks_mut().0,
            tracks: scratch.take(2 * count, TrackWriter::EMPTY)?.as_chunks_mut().0,
            flags: scratch.take(count, 0)?,
        })
    }

    pub fn len(&self) -> usize {
        self.flags.len()
    }

    /// Makes a body jump into the next frame.
    pub fn part_from_past(&mut self, body: u32) {
        if let Some(flags) = self.flags.get_mut(body as usize).surely_some() {
            *flags |= TELEPORTED;
        }
    }

    pub fn each(&mut self) -> impl Iterator<Item = Body<'_>> {
        let parts = self.poses.iter_mut().zip(&mut *self.tracks).zip(&mut *self.flags).enumerate();
        parts.map(|(number, ((poses, tracks), flags))| Body { number: number as u32, poses, tracks, flags })
    }
}

pub(super) struct Body<'b> {
    pub number: u32,
    pub poses: &'b mut Poses,
    tracks: &'b mut [TrackWriter; 2],
    /// As of the last frame, but [`TELEPORTED`] is for the next.
    flags: &'b mut u8,
}

impl Body<'_> {
    /// Takes the `flags` of `frame`, whose pose is already in the backlog.
    #[inline]
    pub fn take_frame(&mut self, shared: &mut Shared<'_>, frame: u32, flags: u8) {
        let (changed, jumps) = (*self.flags ^ flags, (*self.flags | flags) & TELEPORTED != 0 && flags & ABSENT == 0);
        let flags = flags & !TELEPORTED;
        if frame == 0 || changed & ABSENT != 0 || jumps {
            if let Some(before) = frame.checked_sub(1) {
                self.close(shared, before);
            }
            *self.flags = flags;
            self.open(shared, frame, Opening::Fresh);
        } else if flags & ABSENT == 0 {
            *self.flags = flags;
            self.each_track(shared, |track, context| {
                if changed & TOUCHING != 0 {
                    track.place_key(context, frame, false);
                }
                while track.is_backlog_full(frame) {
                    track.advance(context, frame);
                }
            });
        }
    }

    /// Starts a phrase at `frame` on both tracks.
    #[inline(never)]
    pub fn open(&mut self, shared: &mut Shared<'_>, frame: u32, opening: Opening) {
        let is_absent = *self.flags & ABSENT != 0;
        self.each_track(
            shared,
            |track, context| {
                if is_absent { track.open_absent(frame) } else { track.open(context, frame, opening) }
            },
        );
    }

    /// Ends the phrase at `frame` on both tracks.
    #[inline(never)]
    pub fn close(&mut self, shared: &mut Shared<'_>, frame: u32) {
        let is_absent = *self.flags & ABSENT != 0;
        self.each_track(shared, |track, context| {
            if !is_absent {
                track.place_key(context, frame, true);
            }
            track.close(context);
        });
    }

    fn each_track<'w>(&mut self, shared: &mut Shared<'w>, mut act: impl FnMut(&mut TrackWriter, &mut Context<'_, 'w>)) {
        let Shared { precision, times, work, pool } = shared;
        let (poses, channel) = (&*self.poses, Channel::Position);
        let mut context = Context { precision, times, poses, work, pool, body: self.number, channel };
        for track in &mut *self.tracks {
            act(track, &mut context);
            context.channel = Channel::Rotation;
        }
    }
}
