//! Tries curves over the frames of one track that have no key yet.
//!
//! Balls and their running sums are made only as far as the search asks, and are kept for its next question.

use core::mem::MaybeUninit;

use super::backlog::{BACKLOG, Poses, Times, slot};
use super::balls::{Ball, Follower};
use super::fit::{self, Goal, MAX_DEGREE, Moments, Polynomial};
use super::fold::{Fold, STAND_INS, Summary};
use super::precision::Precision;
use super::vector::{Vector, from_lattice, sub, to_lattice};
use crate::Error;
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::base::scratch::Scratch;
use crate::motion::format::advance::{Channel, HOLD, Terms, Value};
use crate::motion::write::key::Key;

/// The stand-ins of a fold, and a whole backlog.
pub(super) const MAX_BALLS: usize = STAND_INS + BACKLOG;

/// Room for one fitter's balls, and for their running sums.
pub(super) struct Workspace<'a> {
    balls: &'a mut [MaybeUninit<Ball>],
    sums: &'a mut [MaybeUninit<Moments>],
}

impl<'a> Workspace<'a> {
    pub fn new(scratch: &mut Scratch<'a>) -> Result<Self, Error> {
        Ok(Self { balls: scratch.take_uninit(MAX_BALLS)?, sums: scratch.take_uninit(MAX_BALLS)? })
    }
}

/// Where the open segment starts, and what has been recorded since.
#[derive(Clone, Copy)]
pub(super) struct Pending<'a> {
    pub channel: Channel,
    pub precision: &'a Precision,
    pub poses: &'a Poses,
    pub times: &'a Times,
    pub start: Value,
    pub start_time: i64,
    /// The frame before the first that is pending.
    pub after: u32,
    pub count: u32,
}

pub(super) struct Fitter<'a> {
    pending: Pending<'a>,
    /// The stand-ins, then a ball for each pending frame so far.
    balls: List<'a, Ball>,
    /// Item `n` sums up the balls from 0 to `n`.
    sums: List<'a, Moments>,
    /// As of the last ball.
    follower: Follower,
    folded: u32,
    stand_ins: usize,
}

impl<'a> Fitter<'a> {
    #[inline(never)]
    pub fn new(&pending: &Pending<'a>, fold: Option<&Fold>, work: &'a mut Workspace<'_>) -> Self {
        debug_assert!((1..=BACKLOG).contains(&(pending.count as usize)));
        let (mut balls, sums) = (List::new(work.balls), List::new(work.sums));
        let Some(fold) = fold else {
            return Self { pending, balls, sums, follower: Follower::new(pending.start), folded: 0, stand_ins: 0 };
        };
        fold.stand_ins().for_each(|ball| balls.push(ball).surely());
        Self { pending, balls, sums, follower: fold.follower, folded: fold.key.frames, stand_ins: STAND_INS }
    }

    pub fn pending_frames(&self) -> u32 {
        self.pending.count
    }

    /// Any key covers these as well.
    pub fn folded_frames(&self) -> u32 {
        self.folded
    }

    /// The curve of `degree` over the folded frames and `count` more, if it keeps the bound.
    pub fn try_curve(&mut self, count: u32, degree: usize) -> Option<Terms> {
        let max_travel = self.pending.precision.max_travel(self.pending.channel);
        let (balls, sums) = self.balls_and_sums(count).surely_some()?;
        fit::try_curve(balls, sums, degree, max_travel)
    }

    /// How many pending frames stay within the bound of the start; none if the folded ones do not.
    pub fn still_frames(&mut self) -> u32 {
        let holds_start = |ball: &Ball| ball.holds([0.0; 3], 0.0);
        if !self.balls(0).iter().all(holds_start) {
            return 0;
        }
        let count = self.pending.count;
        (0..count).find(|&still| !self.balls(still + 1).last().surely_some().is_some_and(holds_start)).unwrap_or(count)
    }

    /// The key to the lattice point nearest the next frame, which the choice of lattice always keeps within the bound.
    pub fn key_to_next_frame(&mut self) -> Key {
        debug_assert_eq!(self.folded, 0);
        let travel = self.balls(1).last().map(|ball| to_lattice(ball.centre)).surely();
        Key { frames: 1, terms: [travel, [0; 3], [0; 3]] }
    }

    /// Adds all pending frames, which `key` covers, to the `fold` that this was made with.
    pub fn fold(&mut self, key: &Key, fold: &mut Option<Fold>) {
        debug_assert_eq!(key.frames, self.folded + self.pending.count);
        let recorded_start = fold.as_ref().map_or_else(|| self.recorded_start(), |earlier| earlier.recorded_start);
        let fold = self.sum_up_by_key(key, &recorded_start, fold);
        // A body at rest is summed up by its start, so that nothing creeps. Otherwise rounding need not cost room.
        if key.terms != HOLD {
            self.sum_up_unrounded(fold);
        }
    }

    #[inline(never)]
    fn recorded_start(&self) -> Vector {
        let Pending { channel, precision, poses, start, after, .. } = self.pending;
        Follower::new(start).follow(channel, &poses[slot(after)], precision).0
    }

    #[inline(never)]
    fn sum_up_by_key<'f>(&mut self, key: &Key, &recorded_start: &Vector, fold: &'f mut Option<Fold>) -> &'f mut Fold {
        let stand_ins = self.stand_ins;
        let balls = self.balls(self.pending.count);
        let duration = balls.last().map(|last| last.time).surely_or(1.0);
        let summary = Summary { start: [0.0; 3], curve: Polynomial::new(key.terms.map(from_lattice), duration) };
        let room = summary.least_room(balls, stand_ins);
        fold.insert(Fold { key: *key, summary, duration, room, recorded_start, follower: self.follower })
    }

    /// Takes the best cubic from where the body really started, if that leaves more room. It uses up the sums.
    #[inline(never)]
    fn sum_up_unrounded(&mut self, fold: &mut Fold) {
        let (start, stand_ins) = (fold.recorded_start, self.stand_ins);
        let Some((balls @ [.., last], sums)) = self.balls_and_sums(self.pending.count).surely_some() else { return };
        sums.measure_from(start);
        let last = Ball { centre: sub(last.centre, start), ..*last };
        let curve = Polynomial::new(fit::solve(sums, &Goal::ending_at(&last), MAX_DEGREE, |term| term), last.time);
        let summary = Summary { start, curve };
        let room = summary.least_room(balls, stand_ins);
        if room > fold.room {
            (fold.summary, fold.room) = (summary, room);
        }
    }

    /// The stand-ins, then the balls of `count` frames.
    fn balls(&mut self, count: u32) -> &[Ball] {
        debug_assert!(count <= self.pending.count);
        let Pending { channel, precision, poses, times, start_time, after, .. } = self.pending;
        for made in (self.balls.len() - self.stand_ins) as u32..count {
            let slot = slot(after + made + 1);
            let (centre, radius) = self.follower.follow(channel, &poses[slot], precision);
            self.balls.push(Ball { time: (times[slot] - start_time) as f64, centre, radius, weight: 1.0 }).surely();
        }
        self.balls.get(..self.stand_ins + count as usize).surely()
    }

    /// Those balls, if there is any, and the sums over them.
    #[inline]
    fn balls_and_sums(&mut self, count: u32) -> Option<(&[Ball], &mut Moments)> {
        let end = self.balls(count).len();
        let balls = self.balls.get(..end)?;
        if self.sums.len() < end {
            add_up(balls, &mut self.sums);
        }
        Some((balls, self.sums.get_mut(..end)?.last_mut()?))
    }
}

/// Carries the running sums on to the last of `balls`.
#[inline(never)]
fn add_up(balls: &[Ball], sums: &mut List<'_, Moments>) {
    let mut total = sums.last().copied().unwrap_or_default();
    for ball in balls.get(sums.len()..).surely() {
        total.add(ball);
        sums.push(total).surely();
    }
}
