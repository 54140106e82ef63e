//! The state of a search: the parts, what they hold, and what a change to them gains.
//!
//! Solid that the parts hold counts for them, and air against them, at the price of the IoU so far: by Dinkelbach's
//! argument, raising that score raises the IoU.

use heapless::Vec;

use super::carve::Carver;
use super::climb::{Climber, Pace};
use super::cover::Cover;
use super::goal::Goal;
use super::rows::{self, Held, Rows, Scanner};
use super::seeds::Seeds;
use crate::Error;
use crate::base::invariant::Invariant;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::math::hash::Random;
use crate::math::int::clamp;
use crate::shapes::geometry::{Bounds, Convex, Plane, Polytope, Vec3, larger, smaller};
use crate::shapes::prepare::Solid;

/// An estimate counts about so many rows through each part, but no more than so many in all, and at least one row in so
/// many. More are slower, and misjudge fewer moves.
const ROWS_PER_PART: f32 = 90.0;
const MOST_ROWS: f32 = 800.0;
const WIDEST_STRIDE: i32 = 30;

/// Points on a part in each step, and how many times as far as they pull it goes, since they pull too timidly.
const POINTS: f32 = 300.0;
const GAIN: f32 = 1.4;

/// Steps that a part takes in its turn, while a group settles.
const STEPS_PER_TURN: u32 = 3;

/// Parts touch if they are no farther apart.
const TOUCHING: f32 = 1.0;

/// Air gets dear from this share of its limit. Less would leave less to carve, but take more parts.
const DEAR_SHARE: f32 = 0.75;

/// Parts are carved to this share of the limit of air, which leaves room to stretch them. Enclosing needs more.
const CARVED_SHARE: f32 = 0.95;
const ENCLOSING_CARVED_SHARE: f32 = 0.7;

/// Indices of parts that settle together.
pub(super) type Group = Vec<usize, 20>;

pub(crate) struct Search<'a> {
    pub solid: &'a Solid<'a>,
    pub goal: Goal,
    pub cover: Cover<'a>,
    /// The faces of whichever part is being worked on.
    pub polytope: &'a mut Polytope,
    pub(super) scanner: Scanner<'a>,
    pub(super) seeds: Seeds<'a>,
    pub(super) random: Random,
    pub(super) air_price: f32,
    /// How far from the solid a part may get.
    pub(super) air_limit: Option<f32>,
    /// Where closed-in air comes near that limit.
    pub(super) cavities: Bounds,
    /// How far from the parts the solid may get, once they are that near.
    pub(super) reach: Option<f32>,
    /// Grows with the time spent, alike on every machine.
    pub(super) work: u64,
}

impl<'a> Search<'a> {
    pub fn scratch_size(size: ScratchSize, goal: &Goal) -> ScratchSize {
        let size = Scanner::scratch_size(Cover::scratch_size(size, goal.capacity()), goal.capacity());
        Seeds::scratch_size(size, goal.capacity()).add::<Polytope>(1)
    }

    pub fn new(solid: &'a Solid<'a>, goal: Goal, scratch: &mut Scratch<'a>) -> Result<Self, Error> {
        // Room for a tetrahedron around the grid.
        let limits = solid.bounds().grown(2.0 * solid.bounds().size().length());
        Ok(Self {
            solid,
            goal,
            cover: Cover::new(goal.capacity(), scratch)?,
            polytope: scratch.put(Polytope::new(limits)).or_internal()?,
            scanner: Scanner::new(goal.capacity(), scratch)?,
            seeds: Seeds::new(goal.capacity(), scratch)?,
            random: Random::new(1),
            air_price: 1.0,
            air_limit: None,
            cavities: Bounds::NONE,
            reach: None,
            work: 0,
        })
    }

    pub(super) fn work(&self) -> u64 {
        self.work + self.scanner.work
    }

    /// Counts one row in so many that a part still has enough of them.
    pub(super) fn some_rows(&mut self, within: Bounds) -> Rows {
        let side = libm::cbrtf(self.solid.volume / (self.cover.count() + 1) as f32);
        let Vec3([_, rows, layers]) = within.size();
        let stride = larger(smaller(side * side, rows * layers) / ROWS_PER_PART, rows * layers / MOST_ROWS);
        let stride = clamp(stride as i32, 1, WIDEST_STRIDE);
        Rows { within, stride, phase: self.random.below(stride as u32) as i32 }
    }

    pub fn held(&mut self) -> Held {
        self.held_in(Rows::all(self.cover.bounds()))
    }

    pub(super) fn held_in(&mut self, rows: Rows) -> Held {
        rows::count(&mut self.scanner, &self.cover, self.solid, rows)
    }

    pub fn iou(&mut self) -> f32 {
        self.held().iou(self.solid)
    }

    pub(super) fn reaches_target(&mut self) -> bool {
        self.goal.iou.is_none_or(|target| self.iou() >= target)
    }

    /// What the parts hold of some rows, less what they held before the trial.
    pub(super) fn won_in(&mut self, rows: Rows) -> Held {
        self.cover.flip();
        let before = self.held_in(rows);
        self.cover.flip();
        let after = self.held_in(rows);
        Held { solid: after.solid - before.solid, air: after.air - before.air }
    }

    /// An estimate of that for all the rows.
    pub(super) fn won(&mut self) -> Held {
        let rows = self.some_rows(self.cover.changed());
        self.won_in(rows)
    }

    /// An estimate of what the trial has added to the score.
    pub(super) fn gain(&mut self) -> f32 {
        self.won().score(self.air_price)
    }

    /// What the score would lose without this part.
    pub(super) fn worth(&mut self, index: usize) -> f32 {
        self.cover.start_trial();
        self.cover.remove(index);
        let gain = self.gain();
        self.cover.end_trial(false);
        -gain
    }

    pub(super) fn pace(&self, steps: u32) -> Pace {
        Pace { kind: self.goal.kind, steps, points: POINTS, gain: GAIN, air_price: self.air_price, kept: None }
    }

    /// `index` is the part's place in the cover, if it has one.
    pub(super) fn climber(&mut self, index: Option<usize>) -> Climber<'_> {
        let dear_from = self.air_limit.map_or(f32::MAX, |limit| limit * DEAR_SHARE);
        let Self { solid, goal, cover, polytope, random, work, .. } = self;
        Climber { field: &solid.field, goal, cover, index, dear_from, polytope, random, work }
    }

    /// Whether a part is sound, and within the limit of air. The polytope is then its own.
    pub(super) fn allows(&mut self, part: &mut Convex) -> bool {
        match self.air_limit {
            Some(limit) => self.carver().allows(part, limit),
            None => self.polytope.build(part).is_some(),
        }
    }

    /// Brings a part within the limit of air.
    pub(super) fn carve(&mut self, part: &Convex) -> Option<Convex> {
        let share = if self.goal.enclose { ENCLOSING_CARVED_SHARE } else { CARVED_SHARE };
        self.air_limit.map_or(Some(*part), |limit| self.carver().carved(*part, limit * share))
    }

    /// Brings the parts that the trial has changed within the limit of air.
    pub(super) fn carve_changes(&mut self) -> Option<()> {
        let mut rank = 0;
        while self.air_limit.is_some()
            && let Some(index) = self.cover.changed_part(rank)
        {
            let part = *self.cover.get(index);
            if !part.is_vacant() {
                let carved = self.carve(&part)?;
                self.cover.set(index, &carved);
            }
            rank += 1;
        }
        Some(())
    }

    pub(super) fn carver(&mut self) -> Carver<'_> {
        Carver { solid: self.solid, cavities: self.cavities, polytope: self.polytope, work: &mut self.work }
    }

    pub(super) fn climb(&mut self, index: usize, pace: &Pace) {
        let mut part = *self.cover.get(index);
        if !part.is_vacant() {
            self.climber(Some(index)).climb(&mut part, pace);
            self.cover.set(index, &part);
        }
    }

    /// Lets the parts of a group take turns at climbing.
    pub(super) fn settle(&mut self, group: &Group, rounds: u32) {
        let pace = self.pace(STEPS_PER_TURN);
        (0..rounds).flat_map(|_| group).for_each(|&index| self.climb(index, &pace));
    }

    pub(super) fn climb_all(&mut self, pace: &Pace) {
        (0..self.cover.places()).for_each(|index| self.climb(index, pace));
    }

    /// Adds to a group the parts that touch this one.
    pub(super) fn gather(&mut self, part: &Convex, group: &mut Group) {
        if self.polytope.build(&mut { *part }).is_none() {
            return;
        }
        for index in self.cover.meeting(part.bounds.grown(TOUCHING)) {
            let lowest = |plane: &Plane| -self.polytope.support(-plane.normal) - plane.offset;
            if !group.contains(&index) && self.cover.get(index).planes().iter().all(|plane| lowest(plane) < TOUCHING) {
                // Parts past a group's size settle some other time.
                _ = group.push(index);
            }
        }
    }

    /// Uncovered voxels of the solid, in place of the seeds so far.
    pub(super) fn sow(&mut self, within: Bounds) {
        let rows = self.some_rows(within);
        self.seeds.sow(&mut self.scanner, &self.cover, self.solid, rows, &mut self.random);
    }

    /// Of a few seeds, the one with the most room around it, if that is more than `least_room`.
    pub(super) fn seed(&mut self, least_room: f32) -> Option<Vec3> {
        self.seeds.roomiest(&self.cover, least_room, &mut self.random)
    }
}
