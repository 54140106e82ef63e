//! The frames of one track that have no key yet, and the summary that lets a segment outgrow them.
//!
//! Only the last [`WINDOW`] frames are kept. When one curve covers them all, they are *folded*: replaced by that curve
//! and by the least room that it left at any of them. A later curve that stays within that room of the summary keeps
//! the bound at every folded frame, and a cubic's distance from a cubic is known from a few points.

use super::balls::{Follower, Recorded, Sample};
use super::fit::{self, Frames, Moments, Polynomial};
use super::key::Key;
use super::precision::Precision;
use super::vector::{Vector, add, dot, from_lattice, length, lesser, sub, to_lattice};
use crate::motion::decode::segment::{HOLD, Terms};
use crate::motion::format::layout::Channel;

/// Frames kept for each body: the frame of the last key, and those after it.
pub(super) const WINDOW: usize = 64;
/// The evenly spaced points that stand for the folded frames, both ends included.
const NODES: usize = GAPS as usize + 1;
const GAPS: u32 = 12;
/// How much larger a cubic can be anywhere than at the nodes: 1 / (1 − 12 / GAPS²), by Markov's inequality.
const NODE_SLACK: f64 = 1.1;

pub(super) fn slot(frame: u32) -> usize {
    frame as usize % WINDOW
}

/// Frames that have left the window while their segment is still open.
#[derive(Clone, Copy)]
pub(super) struct Fold {
    /// A key that covers them, in case no longer one is found.
    pub key: Key,
    summary: Summary,
    duration: f64,
    room: f64,
    /// Where the body really was when the segment started.
    recorded_start: Vector,
    follower: Follower,
}

/// A cubic that need not start where the segment does.
#[derive(Clone, Copy)]
struct Summary {
    start: Vector,
    curve: Polynomial,
}

impl Summary {
    fn at(&self, time: f64) -> Vector {
        add(self.start, self.curve.at(time))
    }
}

/// Where the open segment starts, and what has been recorded since.
#[derive(Clone, Copy)]
pub(super) struct Pending<'a> {
    pub channel: Channel,
    pub precision: &'a Precision,
    pub poses: &'a [Recorded; WINDOW],
    pub times: &'a [i64; WINDOW],
    pub start: [i32; 4],
    pub start_time: i64,
    /// The frame before the first that is pending.
    pub after: u32,
    pub count: u32,
}

/// Room for the samples of one window, and for their running sums.
pub(super) struct Workspace<'a> {
    pub samples: &'a mut [Sample],
    pub sums: &'a mut [Moments],
}

impl Workspace<'_> {
    pub const LENGTH: usize = NODES + WINDOW;
}

/// Turns pending frames into samples, no further than the search asks.
pub(super) struct Window<'a, 'w> {
    pending: Pending<'a>,
    work: &'a mut Workspace<'w>,
    follower: Follower,
    folded: u32,
    nodes: usize,
    sampled: usize,
    summed: usize,
}

impl<'a, 'w> Window<'a, 'w> {
    #[inline(never)]
    pub fn new(&pending: &Pending<'a>, fold: Option<&Fold>, work: &'a mut Workspace<'w>) -> Self {
        let Some(fold) = fold else {
            let follower = Follower::new(pending.start);
            return Self { pending, work, follower, folded: 0, nodes: 0, sampled: 0, summed: 0 };
        };
        let (radius, weight) = (fold.room / NODE_SLACK, f64::from(fold.key.frames) / NODES as f64);
        for (sample, node) in work.samples.iter_mut().zip(0..=GAPS) {
            let time = fold.duration * f64::from(node) / f64::from(GAPS);
            *sample = Sample { time, centre: fold.summary.at(time), radius, weight };
        }
        Self {
            pending,
            work,
            follower: fold.follower,
            folded: fold.key.frames,
            nodes: NODES,
            sampled: NODES,
            summed: 0,
        }
    }

    /// The nodes, then the samples of `count` frames.
    fn samples(&mut self, count: u32) -> &[Sample] {
        let end = self.nodes.wrapping_add(count as usize);
        let Pending { channel, precision, poses, times, start_time, after, .. } = self.pending;
        for sample in self.work.samples.get_mut(self.sampled..end).unwrap_or_default() {
            self.sampled = self.sampled.wrapping_add(1);
            let slot = slot(after.wrapping_add(self.sampled.wrapping_sub(self.nodes) as u32));
            let (centre, radius) = self.follower.follow(channel, &poses[slot], precision);
            *sample = Sample { time: times[slot].wrapping_sub(start_time) as f64, centre, radius, weight: 1.0 };
        }
        self.work.samples.get(..end).unwrap_or_default()
    }

    #[inline]
    fn sums(&mut self, count: u32) -> Option<(&[Sample], &mut Moments)> {
        let end = self.samples(count).len();
        let Workspace { samples, sums } = &mut *self.work;
        let (samples, sums) = (samples.get(..end)?, sums.get_mut(..end)?);
        if self.summed < end {
            add_up(samples, sums, self.summed);
            self.summed = end;
        }
        Some((samples, sums.last_mut()?))
    }

    /// The key to the lattice point nearest the next frame, which the choice of lattice always keeps within the bound.
    pub fn single_step(&mut self) -> Key {
        let travel = self.samples(1).last().map_or([0; 3], |sample| to_lattice(sample.centre));
        Key { frames: 1, terms: [travel, [0; 3], [0; 3]] }
    }

    /// Adds the whole window, which `key` covers, to the `fold` that it was made with.
    pub fn fold(&mut self, key: &Key, fold: &mut Option<Fold>) {
        let recorded_start = fold.as_ref().map_or_else(|| self.recorded_start(), |earlier| earlier.recorded_start);
        self.fold_as_key(key, &recorded_start, fold);
        // A body at rest is summed up by its start, so that nothing creeps. Otherwise rounding need not cost room.
        if let Some(fold) = fold.as_mut().filter(|_| key.terms != HOLD) {
            self.unround(fold);
        }
    }

    #[inline(never)]
    fn recorded_start(&self) -> Vector {
        let Pending { channel, precision, poses, start, after, .. } = self.pending;
        Follower::new(start).follow(channel, &poses[slot(after)], precision).0
    }

    #[inline(never)]
    fn fold_as_key(&mut self, key: &Key, &recorded_start: &Vector, fold: &mut Option<Fold>) {
        let (count, nodes) = (self.pending.count, self.nodes);
        let duration = self.samples(count).last().map_or(1.0, |last| last.time);
        let summary = Summary { start: [0.0; 3], curve: Polynomial::new(key.terms.map(from_lattice), duration) };
        let room = least_room(&summary, self.samples(count), nodes);
        *fold = Some(Fold { key: *key, summary, duration, room, recorded_start, follower: self.follower });
    }

    /// Takes the best cubic from where the body really started, if that leaves more room. It uses up the sums.
    #[inline(never)]
    fn unround(&mut self, fold: &mut Fold) {
        let (start, nodes) = (fold.recorded_start, self.nodes);
        let Some((samples @ [.., last], sums)) = self.sums(self.pending.count) else { return };
        sums.measure_from(start);
        let last = Sample { centre: sub(last.centre, start), ..*last };
        let exact = Summary { start, curve: Polynomial::new(fit::solve(sums, &last, 3, |term| term), last.time) };
        let room = least_room(&exact, samples, nodes);
        if room > fold.room {
            (fold.summary, fold.room) = (exact, room);
        }
    }
}

/// Carries the running sums on from sample number `first`.
#[inline(never)]
fn add_up(samples: &[Sample], sums: &mut [Moments], first: usize) {
    let mut total = sums.get(first.wrapping_sub(1)).copied().unwrap_or_default();
    for (sums, sample) in sums.iter_mut().zip(samples).skip(first) {
        total.add(sample);
        *sums = total;
    }
}

/// The least distance by which `curve` stays inside the balls of all frames, folded ones included.
#[inline(never)]
fn least_room(curve: &Summary, samples: &[Sample], nodes: usize) -> f64 {
    let mut least = f64::INFINITY;
    for (index, sample) in samples.iter().enumerate() {
        let room = sample.radius - length(sub(curve.at(sample.time), sample.centre));
        let room = if index < nodes { room * NODE_SLACK } else { room };
        if room.is_nan() {
            return -1.0;
        }
        least = lesser(least, room);
    }
    least
}

impl Frames for Window<'_, '_> {
    fn count(&self) -> u32 {
        self.pending.count
    }

    fn folded(&self) -> u32 {
        self.folded
    }

    fn try_curve(&mut self, count: u32, degree: usize) -> Option<Terms> {
        let max_travel = self.pending.precision.max_travel(self.pending.channel);
        let (samples, sums) = self.sums(count)?;
        fit::try_curve(samples, sums, degree, max_travel)
    }

    fn still(&mut self) -> Option<u32> {
        let holds_start =
            |ball: &Sample| ball.radius >= 0.0 && dot(ball.centre, ball.centre) <= ball.radius * ball.radius;
        if !self.samples(0).iter().all(holds_start) {
            return None;
        }
        Some(
            (0..self.count())
                .find(|&known| !self.samples(known + 1).last().is_some_and(holds_start))
                .unwrap_or(self.count()),
        )
    }
}
