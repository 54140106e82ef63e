//! The frames of the open packet and their labels, and a few frames before them.

use crate::Error;
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::motion::encode::backlog::RecordedPose;
use crate::motion::encode::frame::{ABSENT, Frame, TELEPORTED};
use crate::motion::format::label::Label;

/// The frames that are kept after their packet. With more, a curve is fitted more surely, for 29 bytes a body each.
pub(super) const PAST_FRAMES: u32 = 8;

/// A label that waits. Its name follows that of the one before.
#[derive(Clone, Copy)]
struct Waiting {
    frame: u32,
    body: u32,
    id: u64,
    name_length: usize,
}

pub(super) struct Backlog<'a> {
    /// Rings of frames. Poses and flags have a row of `width` bodies for each.
    times: &'a mut [i64],
    poses: &'a mut [RecordedPose],
    flags: &'a mut [u8],
    width: usize,
    labels: List<'a, Waiting>,
    names: List<'a, u8>,
}

impl<'a> Backlog<'a> {
    pub const fn add_to(size: ScratchSize, bodies: usize, frames: u32, labels: usize, name_room: usize) -> ScratchSize {
        let rows = (frames + PAST_FRAMES) as usize;
        let size = size.add::<i64>(rows).add::<RecordedPose>(rows.saturating_mul(bodies));
        size.add::<u8>(rows.saturating_mul(bodies)).add::<Waiting>(labels).add::<u8>(labels.saturating_mul(name_room))
    }

    pub fn new(
        bodies: usize,
        frames: u32,
        labels: usize,
        name_room: usize,
        scratch: &mut Scratch<'a>,
    ) -> Result<Self, Error> {
        let rows = (frames + PAST_FRAMES) as usize;
        Ok(Self {
            times: scratch.take(rows, 0)?,
            poses: scratch.take(rows * bodies, RecordedPose::default())?,
            flags: scratch.take(rows * bodies, ABSENT)?,
            width: bodies,
            labels: scratch.take_list(labels)?,
            names: scratch.take_list(labels * name_room)?,
        })
    }

    fn row(&self, frame: u32) -> usize {
        (frame as usize).checked_rem(self.times.len()).surely()
    }

    pub fn time(&self, frame: u32) -> i64 {
        self.times.get(self.row(frame)).copied().surely()
    }

    /// The poses and flags of all bodies.
    pub fn frame(&self, frame: u32) -> (&[RecordedPose], &[u8]) {
        let row = self.row(frame) * self.width..(self.row(frame) + 1) * self.width;
        (self.poses.get(row.clone()).surely(), self.flags.get(row).surely())
    }

    /// A body's tick, pose and flags.
    pub fn get(&self, frame: u32, body: u32) -> Option<(i64, &RecordedPose, u8)> {
        let row = self.row(frame);
        let index = row * self.width + body as usize;
        Some((*self.times.get(row)?, self.poses.get(index)?, *self.flags.get(index)?))
    }

    /// Keeps frame `number` for the first `bodies`. Those that it lacks are absent.
    pub fn add(&mut self, number: u32, frame: &Frame<'_>, bodies: usize, flags_of: impl Fn(usize) -> u8) {
        let row = self.row(number);
        self.times.get_mut(row).surely_some().into_iter().for_each(|time| *time = frame.time);
        let items = self.poses.iter_mut().skip(row * self.width).zip(self.flags.iter_mut().skip(row * self.width));
        for (body, (pose, flags)) in items.take(bodies).enumerate() {
            if body < frame.positions.len() {
                (*pose, *flags) = (frame.pose_of(body), flags_of(body));
            } else {
                *flags = ABSENT;
            }
        }
    }

    pub fn has_room_for(&self, labels: usize) -> bool {
        self.labels.len() + labels <= self.labels.capacity()
    }

    /// Its body jumps into the frame, which was just added.
    pub fn add_label(&mut self, frame: u32, &Label { body, id, name }: &Label<'_>) {
        self.labels.push(Waiting { frame, body, id, name_length: name.len() }).surely();
        name.iter().try_for_each(|byte| self.names.push(*byte)).surely();
        let index = self.row(frame) * self.width + body as usize;
        self.flags.get_mut(index).surely_some().into_iter().for_each(|flags| *flags |= TELEPORTED);
    }

    /// The labels that wait, in order and each with its frame.
    pub fn labels(&self) -> impl Iterator<Item = (u32, Label<'_>)> + Clone {
        self.labels.iter().scan(&*self.names, |names, &Waiting { frame, body, id, name_length }| {
            Some((frame, Label { body, id, name: names.split_off(..name_length).surely() }))
        })
    }

    pub fn forget_labels(&mut self) {
        self.labels.truncate(0);
        self.names.truncate(0);
    }
}
