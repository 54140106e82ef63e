//! Carries out the orders of a script, one after another.

use std::ops::ControlFlow;

use anyhow::{Result, anyhow, ensure};
use gabion_core::collide::{Contacts, Hit, Mover, Scene};
use gabion_core::{Error, Q16, Scalar};
use gabion_formats::collide::Action;

use super::Point;
use super::answer::Answer;
use super::lattice::{RANGE, exact, snap, snap_within};
use super::segment::clip;

/// Enough to cross the whole range.
const LONGEST_MOVE: f64 = 2.0 * RANGE;

#[derive(Clone, Copy)]
pub struct Player<'a> {
    pub scene: Scene<'a>,
    pub mover: Mover<Q16>,
}

impl Player<'_> {
    /// Refuses what [`Self::obey`] would, wherever the mover then is.
    pub fn check(&self, action: &Action) -> Result<()> {
        match *action {
            Action::Ray(_) => Ok(()),
            Action::Sweep([from, to]) => self.centre(from).and(self.centre(to)).map(drop),
            Action::Overlap(centre) | Action::Place(centre) => self.centre(centre).map(drop),
            Action::Move(delta) => snap_within(delta, LONGEST_MOVE).map(drop),
        }
    }

    pub fn obey(&mut self, action: &Action) -> Result<Answer> {
        match *action {
            Action::Ray(ends) => self.ray(ends),
            Action::Sweep([from, to]) => {
                let (from, to) = (self.centre(from)?, self.centre(to)?);
                let hit = self.scene.sweep(from, to, self.mover.half_size)?;
                Ok(hit.map_or(Answer::MISS, |hit| Answer::hit(finest_fraction(&hit, from, to), &hit)))
            }
            Action::Overlap(centre) => self.overlap(centre),
            Action::Place(centre) => {
                let outcome = self.mover.place(&self.scene, self.centre(centre)?);
                self.stance(outcome)
            }
            Action::Move(delta) => {
                let outcome = self.mover.advance(&self.scene, snap_within(delta, LONGEST_MOVE)?);
                self.stance(outcome)
            }
        }
    }

    /// No shape lies past the range, so the ray is cut to it.
    fn ray(&self, ends: [Point; 2]) -> Result<Answer> {
        let Some([start, end]) = clip(ends, [[-RANGE; 3], [RANGE; 3]]) else { return Ok(Answer::MISS) };
        // Rounding may leave a cut end outside.
        let [from, to] = [start, end].map(|end| snap(end.point.map(|at| at.clamp(-RANGE, RANGE))));
        let (from, to) = (from?, to?);
        Ok(self.scene.ray(from, to)?.map_or(Answer::MISS, |hit| {
            Answer::hit(start.fraction + (end.fraction - start.fraction) * finest_fraction(&hit, from, to), &hit)
        }))
    }

    fn overlap(&self, centre: Point) -> Result<Answer> {
        let mut numbers = Vec::new();
        self.scene.overlap(self.centre(centre)?, self.mover.half_size, |_, tag| {
            numbers.push(tag.number);
            ControlFlow::Continue(())
        })?;
        numbers.sort_unstable();
        Ok(Answer::Overlap { numbers })
    }

    fn stance(&self, outcome: Result<Contacts<Q16>, Error>) -> Result<Answer> {
        match outcome {
            Err(Error::StartBlocked) => Ok(Answer::mover(&self.mover, None)),
            outcome => Ok(Answer::mover(&self.mover, Some(outcome?))),
        }
    }

    /// A centre at which the mover's box is wholly in range.
    fn centre(&self, point: Point) -> Result<[Q16; 3]> {
        let centre = snap(point).map_err(|error| anyhow!("{error}; only a ray may go farther"))?;
        let (at, half) = (exact(centre), exact(self.mover.half_size));
        ensure!(
            (0..3).all(|axis| at[axis].abs() + half[axis] <= RANGE),
            "the mover's box reaches past the range of ±{RANGE} there"
        );
        Ok(centre)
    }
}

/// A hit's fraction has 16 bits. On a way of over one unit, its position tells more.
fn finest_fraction(hit: &Hit<Q16>, from: [Q16; 3], to: [Q16; 3]) -> f64 {
    let run = |point: [Q16; 3], axis: usize| point[axis].0 - from[axis].0;
    let axis = (0..3).max_by_key(|&axis| run(to, axis).abs()).unwrap_or(0);
    if run(to, axis).abs() <= Q16::ONE.0 {
        return hit.fraction.to_f64();
    }
    (f64::from(run(hit.position, axis)) / f64::from(run(to, axis))).clamp(0.0, 1.0).abs()
}
