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
use crate::shapes::geometry::{Bounds, Convex, Polytope, Vec3};
use crate::shapes::options::Kind;
use crate::shapes::prepare::Solid;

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
    /// How far from the parts the solid may get, once they are that near.
    pub(super) reach: Option<f32>,
    /// Grows with the time spent, alike on every machine.
    pub(super) work: u64,
}

impl<'a> Search<'a> {
    pub fn scratch_size(size: ScratchSize, goal: &Goal) -> ScratchSize {
        let size = Scanner::scratch_size(Cover::scratch_size(size, goal.most), goal.most);
        Seeds::scratch_size(size, goal.most).add::<Polytope>(1)
    }

    pub fn new(solid: &'a Solid<'a>, goal: Goal, scratch: &mut Scratch<'a>) -> Result<Self, Error> {
        // Room for a tetrahedron around the grid.
        let limits = solid.bounds().grown(2.0 * solid.bounds().size().length());
        Ok(Self {
            solid,
            goal,
            cover: Cover::new(goal.most, scratch)?,
            polytope: scratch.put(Polytope::new(limits)).or_internal()?,
            scanner: Scanner::new(goal.most, scratch)?,
            seeds: Seeds::new(goal.most, scratch)?,
            random: Random::new(1),
            air_price: 1.0,
            air_limit: None,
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
        let stride = clamp((side * side / 90.0) as i32, 1, 10);
        Rows { within, stride, phase: self.random.below(stride as u32) as i32 }
    }

    pub fn held(&mut self) -> Held {
        rows::count(&mut self.scanner, &self.cover, self.solid, Rows::all(self.cover.bounds()))
    }

    pub fn iou(&mut self) -> f32 {
        let Held { solid, air } = self.held();
        solid / (self.solid.volume + air)
    }

    /// What the parts hold of some rows, less what they held before the trial.
    pub(super) fn won_in(&mut self, rows: Rows) -> Held {
        self.cover.flip();
        let before = rows::count(&mut self.scanner, &self.cover, self.solid, rows);
        self.cover.flip();
        let after = rows::count(&mut self.scanner, &self.cover, self.solid, rows);
        Held { solid: after.solid - before.solid, air: after.air - before.air }
    }

    /// An estimate of what the trial has added to the score.
    pub(super) fn gain(&mut self) -> f32 {
        let rows = self.some_rows(self.cover.changed());
        self.won_in(rows).score(self.air_price)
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
        let points = if self.goal.kind == Kind::Box { 200.0 } else { 300.0 };
        Pace { steps, points, gain: 1.3, air_price: self.air_price }
    }

    /// The part after some steps, and within the limit of air. `index` is its place in the cover, if it has one.
    pub(super) fn climbed(&mut self, part: &Convex, index: Option<usize>, pace: &Pace) -> Convex {
        let Self { solid, goal, cover, polytope, random, work, .. } = self;
        // Corners get ahead of the faces, and stretching needs room.
        let limit = self.air_limit.map(|limit| limit * if goal.enclose { 0.7 } else { 0.95 });
        let dear_from = limit.map_or(f32::MAX, |limit| limit * 0.7);
        let mut climbed = *part;
        Climber { field: &solid.field, goal, cover, index, dear_from, polytope, random, work }
            .climb(&mut climbed, pace);
        limit.map_or(Some(climbed), |limit| self.carver().carved(climbed, part.middle, limit)).unwrap_or(*part)
    }

    pub(super) fn carver(&mut self) -> Carver<'_> {
        Carver { solid: self.solid, polytope: self.polytope, work: &mut self.work }
    }

    pub(super) fn climb(&mut self, index: usize, pace: &Pace) {
        let part = *self.cover.get(index);
        if !part.is_vacant() {
            let climbed = self.climbed(&part, Some(index), pace);
            self.cover.set(index, &climbed);
        }
    }

    /// Lets the parts of a group take turns at climbing.
    pub(super) fn settle(&mut self, group: &Group, rounds: u32) {
        let pace = self.pace(2);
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
        let gap = 1.0;
        for index in self.cover.meeting(part.bounds.grown(gap)) {
            let lowest = |plane: &super::super::geometry::Plane| -self.polytope.support(-plane.normal) - plane.offset;
            if !group.contains(&index) && self.cover.get(index).planes().iter().all(|plane| lowest(plane) < gap) {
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
