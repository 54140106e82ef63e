//! A scene that steps through stored packets, a frame at a time.

use super::history::{Packets, Place};
use crate::base::invariant::Invariant;
use crate::motion::format::bits::BitReader;
use crate::motion::format::label::Label;
use crate::motion::stream::change::{Change, Roll, read_count, read_label};
use crate::motion::stream::correction::Moment;
use crate::motion::stream::packet::{Head, Progress, content, is_sync};
use crate::motion::stream::scene::{Body, Scene};

/// Where a replay stands.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Position {
    /// Only its bodies and times are kept up.
    pub progress: Progress,
    /// Whether there has been a frame.
    pub has_begun: bool,
    /// The packet of the next frame.
    pub place: Place,
    /// Of that packet, once it has been entered: the frames to come, its pace, and the bits of its next time and change.
    frames_left: u32,
    pace: u32,
    time_bit: usize,
    change_bit: usize,
}

/// The next frame, not yet taken.
#[derive(Debug)]
pub(super) struct Step<'p> {
    pub moment: Moment,
    /// Whether it is a whole scene, so that the frames before it are lost.
    pub is_sync: bool,
    bits: BitReader<'p>,
    /// All of it but the bit of the next change.
    after: Position,
}

impl Position {
    pub fn is_within_packet(&self) -> bool {
        self.frames_left > 0
    }

    #[inline(never)]
    pub fn next_step<'p>(&self, packets: &Packets<'p>, rotation_step: u32) -> Option<Step<'p>> {
        let ((packet, next_place), mut after) = (packets.get(self.place)?, *self);
        let (is_sync, mut bits) = (is_sync(packet), content(packet));
        if is_sync {
            (after.progress, bits) = Progress::of_sync(packet);
        } else {
            if !self.is_within_packet() {
                after.enter(&mut bits);
            }
            bits.at = after.time_bit;
            after.progress.read_time(&mut bits);
            (after.time_bit, bits.at, after.frames_left) = (bits.at, after.change_bit, after.frames_left - 1);
        }
        (after.has_begun, after.place) = (true, if after.is_within_packet() { self.place } else { next_place });
        let moment = Moment { before: self.progress.time, time: after.progress.time, pace: after.pace, rotation_step };
        Some(Step { moment, is_sync, bits, after })
    }

    fn enter(&mut self, bits: &mut BitReader<'_>) {
        let head = Head::read(bits);
        self.progress.bodies = self.progress.bodies.saturating_add(head.new_bodies);
        (self.frames_left, self.pace, self.time_bit) = (head.frames, head.pace, bits.at);
        (0..head.frames).for_each(|_| _ = bits.number());
        self.change_bit = bits.at;
    }
}

impl Step<'_> {
    /// Visits each body that changes, and how. A sync packet has no changes.
    pub fn for_each_change(&mut self, bodies: &mut [Body], mut visit: impl FnMut(u32, &mut Body, &Change, &Moment)) {
        debug_assert!(!self.is_sync);
        let mut roll = Roll::read_count(self.after.progress.bodies, &mut self.bits);
        while let Some((number, kind)) = roll.read(&mut self.bits)
            && let Some(body) = bodies.get_mut(number as usize).surely_some()
        {
            visit(number, body, &Change::read(kind, body, &self.moment, &mut self.bits), &self.moment);
        }
    }
}

/// What is told of each frame that a replay takes.
pub(super) trait Witness {
    /// `body` is as the frame before left it.
    fn before_change(&mut self, _number: u32, _body: &Body, _change: &Change) {}

    fn after_change(&mut self, _number: u32, _body: &Body, _change: &Change) {}

    fn label(&mut self, _label: &Label<'_>) {}
}

impl Witness for () {}

#[derive(Debug)]
pub(super) struct Replay<'a> {
    pub scene: Scene<'a>,
    pub position: Position,
}

impl Replay<'_> {
    #[inline(never)]
    pub fn take(&mut self, step: &mut Step<'_>, witness: &mut impl Witness) {
        let Progress { bodies, time, .. } = step.after.progress;
        if step.is_sync {
            self.scene.read(bodies, time, &mut step.bits);
        } else {
            step.for_each_change(self.scene.bodies, |number, body, change, moment| {
                witness.before_change(number, body, change);
                change.apply(body, moment);
                witness.after_change(number, body, change);
            });
            for _ in 0..read_count(bodies, &mut step.bits) {
                let label = read_label(&mut step.bits);
                if label.body < bodies {
                    self.scene.set_label(&label);
                    self.scene.label(label.body).iter().for_each(|as_kept| witness.label(as_kept));
                }
            }
        }
        self.position = Position { change_bit: step.bits.at, ..step.after };
    }

    /// Takes frames for as long as `is_wanted` says so of where it stands and of the next one's tick.
    pub fn take_while(
        &mut self,
        packets: &Packets<'_>,
        rotation_step: u32,
        is_wanted: &dyn Fn(&Position, i64) -> bool,
    ) {
        while let Some(step) = &mut self.position.next_step(packets, rotation_step)
            && is_wanted(&self.position, step.moment.time)
        {
            self.take(step, &mut ());
        }
    }
}
