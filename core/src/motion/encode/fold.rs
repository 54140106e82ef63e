//! The summary that lets a segment outgrow the backlog.
//!
//! When one curve covers the whole backlog, its frames are *folded*: replaced by that curve and by the least room that
//! it left at any of them. A later curve that stays within that room of the summary keeps the bound at every folded
//! frame, and a cubic's distance from a cubic is known from a few points. So a few balls stand in for all those frames.

use super::balls::{Ball, Follower};
use super::fit::Polynomial;
use super::vector::{Vector, add, length, lesser, sub};
use crate::motion::write::key::Key;

/// The gaps between the stand-ins. With more, each fit takes longer, and a fold loses less room.
const GAPS: u32 = 12;
/// The evenly spaced balls that stand in for the folded frames, both ends included.
pub(super) const STAND_INS: usize = GAPS as usize + 1;
/// How much larger a cubic can be anywhere than at the stand-ins: 1 / (1 − 12 / GAPS²), by Markov's inequality.
const SLACK: f64 = 1.1;

/// Frames that have left the backlog while their segment is still open.
#[derive(Clone, Copy)]
pub(super) struct Fold {
    /// A key that covers them, in case no longer one is found.
    pub key: Key,
    pub summary: Summary,
    /// In ticks.
    pub duration: f64,
    /// How far a curve may stray from the summary, in steps.
    pub room: f64,
    /// Where the body really was when the segment started.
    pub recorded_start: Vector,
    /// As of the last of them.
    pub follower: Follower,
}

impl Fold {
    pub fn stand_ins(&self) -> impl Iterator<Item = Ball> {
        let (radius, weight) = (self.room / SLACK, f64::from(self.key.frames) / STAND_INS as f64);
        (0..STAND_INS as u32).map(move |nth| {
            let time = self.duration * f64::from(nth) / f64::from(GAPS);
            Ball { time, centre: self.summary.at(time), radius, weight }
        })
    }
}

/// A cubic that need not start where the segment does.
#[derive(Clone, Copy)]
pub(super) struct Summary {
    pub start: Vector,
    pub curve: Polynomial,
}

impl Summary {
    fn at(&self, time: f64) -> Vector {
        add(self.start, self.curve.at(time))
    }

    /// The least distance by which it stays inside `balls`, or a negative one. The first are `stand_ins`.
    #[inline(never)]
    pub fn least_room(&self, balls: &[Ball], stand_ins: usize) -> f64 {
        let mut least = f64::INFINITY;
        for (index, ball) in balls.iter().enumerate() {
            let room = ball.radius - length(sub(self.at(ball.time), ball.centre));
            let room = if index < stand_ins { room * SLACK } else { room };
            if room.is_nan() {
                return -1.0;
            }
            least = lesser(least, room);
        }
        least
    }
}
