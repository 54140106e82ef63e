//! What the sender knows of a track around a frame that its curve has missed, as balls around the new start.

use super::backlog::{Backlog, PAST_FRAMES};
use crate::Error;
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::motion::encode::backlog::RecordedPose;
use crate::motion::encode::balls::{Ball, Follower};
use crate::motion::encode::fit::Moments;
use crate::motion::encode::frame::{ABSENT, TELEPORTED};
use crate::motion::encode::precision::Precision;
use crate::motion::encode::vector::{Vector, length, sub, to_lattice};
use crate::motion::format::advance::Channel;
use crate::motion::format::loose::bridge_end;
use crate::motion::format::segment::Segment;
use crate::motion::stream::correction::Moment;

/// The most frames after its first that a curve is fitted to. More would only slow down long packets.
const AHEAD_FRAMES: u32 = 64;
const MAX_BALLS: usize = (AHEAD_FRAMES + PAST_FRAMES) as usize;

/// A track whose curve has missed a frame.
#[derive(Clone, Copy)]
pub(super) struct Miss<'m> {
    pub body: u32,
    pub channel: Channel,
    pub frame: u32,
    /// The last frame of the packet.
    pub last_frame: u32,
    pub old: &'m Segment,
    pub moment: &'m Moment,
    pub precision: &'m Precision,
}

/// One is kept, and filled again for each miss.
pub(super) struct Outlook<'a> {
    /// The bridge to the lattice point nearest the pose, where the new curve starts.
    pub travel: [i32; 3],
    /// From there to the pose. A curve is fitted to run beside the poses by this much, so that its slope is true.
    pub offset: Vector,
    pub radius: f64,
    /// The frames ahead, then those before, the nearest first. They are measured from the pose.
    pub balls: List<'a, Ball>,
    /// Item `n` sums up the balls from 0 to `n`.
    pub sums: List<'a, Moments>,
    pub ahead: usize,
    /// Whether the body vanishes or jumps after the frames ahead.
    pub ends: bool,
}

impl<'a> Outlook<'a> {
    pub const fn add_to(size: ScratchSize) -> ScratchSize {
        size.add::<Ball>(MAX_BALLS).add::<Moments>(MAX_BALLS)
    }

    pub fn new(scratch: &mut Scratch<'a>) -> Result<Self, Error> {
        let (balls, sums) = (scratch.take_list(MAX_BALLS)?, scratch.take_list(MAX_BALLS)?);
        Ok(Self { travel: [0; 3], offset: [0.0; 3], radius: 0.0, balls, sums, ahead: 0, ends: false })
    }

    #[inline(never)]
    pub fn fill(&mut self, miss: &Miss<'_>, backlog: &Backlog<'_>) {
        let Miss { body, channel, frame, last_frame, old, moment, precision } = *miss;
        let Some((_, pose, flags)) = backlog.get(frame, body).surely_some() else { return };
        let from = old.value_at(channel, moment.before, moment.rotation_step);
        self.travel = to_lattice(Follower::new(from).follow(channel, pose, precision).0);
        let mut backward = Follower::new(bridge_end(channel, &from, &self.travel, moment.rotation_step));
        (self.offset, self.radius) = backward.follow(channel, pose, precision);
        debug_assert!(length(self.offset) <= self.radius);

        self.balls.truncate(0);
        self.sums.truncate(0);
        let (mut forward, mut later) = (backward, (frame..last_frame).take(AHEAD_FRAMES as usize));
        self.ends = later.any(|before| match backlog.get(before + 1, body).surely_some() {
            Some((time, pose, flags)) if flags & (ABSENT | TELEPORTED) == 0 => {
                self.add(miss, &mut forward, time, pose);
                false
            }
            _ => true,
        });
        self.ahead = self.balls.len();

        let mut later_flags = flags;
        for (time, pose, flags) in (0..frame).rev().take(PAST_FRAMES as usize).map_while(|at| backlog.get(at, body)) {
            if core::mem::replace(&mut later_flags, flags) & TELEPORTED != 0 || flags & ABSENT != 0 {
                break;
            }
            self.add(miss, &mut backward, time, pose);
        }
    }

    fn add(&mut self, miss: &Miss<'_>, follower: &mut Follower, time: i64, pose: &RecordedPose) {
        let (centre, radius) = follower.follow(miss.channel, pose, miss.precision);
        let ball =
            Ball { time: (time - miss.moment.time) as f64, centre: sub(centre, self.offset), radius, weight: 1.0 };
        let mut total = self.sums.last().copied().unwrap_or_default();
        total.add(&ball);
        self.balls.push(ball).and(self.sums.push(total)).surely();
    }

    /// The ticks from the start to the last of `count` frames ahead.
    pub fn ticks_to(&self, count: usize) -> f64 {
        count.checked_sub(1).and_then(|last| self.balls.get(last)).map_or(0.0, |ball| ball.time)
    }
}
