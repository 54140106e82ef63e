//! One straight piece of a move.
//!
//! A shape is in the way if the box would come within [`ALARM_GAP`] of it, and the box then stops [`REST_GAP`] short.
//! Rounding and the seams of a surface stay between the two, so a box that slides along it meets nothing.

use super::limits::Limit;
use super::slope::Slope;
use crate::collide::blob::record::Tag;
use crate::collide::geometry::range::kept_in_range;
use crate::collide::geometry::ratio::{Fraction, fraction};
use crate::collide::geometry::sweep::Sweep;
use crate::collide::geometry::vector::{Point, UP, along, dot, plus};
use crate::collide::scene::queries::First;
use crate::collide::scene::search::Scene;

/// In steps. More hides higher seams, and shows as a gap. Within ±4096, it also outlasts the rounding to an `f32`.
pub(super) const REST_GAP: i32 = 64;
pub(super) const ALARM_GAP: i32 = REST_GAP / 2;

/// A surface that stopped the box.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Touch {
    /// A `direction`.
    pub normal: Point,
    pub body: u32,
    pub tag: Tag,
}

/// A mover in the course of a move. What it meets is kept here and not handed up, to spare a small stack the copies.
pub(super) struct Figure<'a> {
    pub scene: &'a Scene<'a>,
    pub half: Point,
    /// The highest ledge that it climbs.
    pub step: i32,
    pub slope: Slope,
    pub position: Point,
    /// Whether a leg began inside a shape. All later legs are then stopped at once.
    pub is_inside: bool,
    /// Whether the leg is one of [`Self::try_leg`].
    is_trying: bool,
    /// What last stopped a leg, and the centres that keep the box at rest before it.
    pub obstacle: Touch,
    pub limit: Limit,
    /// How high the point of its plane is. That tells a sill from a lintel in the same plane.
    pub anchor: i32,
    /// Whether it stood, when that was last known.
    pub stands: bool,
    pub ground: Touch,
    pub wall: Option<Touch>,
    pub ceiling: Option<Touch>,
}

impl<'a> Figure<'a> {
    /// A point at the origin.
    #[inline]
    pub fn new(scene: &'a Scene<'a>) -> Self {
        Self {
            scene,
            half: [0; 3],
            step: 0,
            slope: Slope::default(),
            position: [0; 3],
            is_inside: false,
            is_trying: false,
            obstacle: Touch::default(),
            limit: Limit::NONE,
            anchor: 0,
            stands: false,
            ground: Touch::default(),
            wall: None,
            ceiling: None,
        }
    }

    /// Where `delta` leads, kept in range.
    pub fn goal(&self, delta: &Point) -> Point {
        kept_in_range(&plus(&self.position, delta), &self.half)
    }

    /// Goes toward `target`, and gives whether something was in the way.
    #[inline(never)]
    pub fn go(&mut self, target: &Point) -> bool {
        if self.is_inside {
            return true;
        }
        let mut sweep = Sweep::new(&self.position, &kept_in_range(target, &self.half), &self.half);
        sweep.margin = ALARM_GAP;
        let mut first = First { skips_inside: self.is_trying, ..First::default() };
        self.scene.first_entry(&sweep, &mut first);
        if !first.is_found {
            self.position = plus(&sweep.from, &sweep.delta);
        } else if let Some(gone) = self.stop(&sweep, &first) {
            self.position = sweep.centre_at(gone);
            if first.has_grazed {
                self.round_to_a_free_place(&sweep, gone);
            }
        }
        first.is_found
    }

    /// Goes from a place that need not be free, and heeds only the shapes that the box does not start in.
    pub fn try_leg(&mut self, from: &Point, delta: &Point) -> bool {
        (self.position, self.is_trying) = (kept_in_range(from, &self.half), true);
        let is_stopped = self.go(&self.goal(delta));
        self.is_trying = false;
        is_stopped
    }

    /// Goes straight up, or down for a negative height.
    #[inline(never)]
    pub fn go_up(&mut self, height: i32) -> bool {
        self.go(&self.goal(&along(UP, height)))
    }

    pub fn is_on_ground(&self) -> bool {
        self.slope.is_ground(&self.obstacle.normal)
    }

    /// Notes the obstacle, and gives how much of the leg the box goes, if any.
    #[inline(never)]
    fn stop(&mut self, sweep: &Sweep, First { entry, label, .. }: &First) -> Option<Fraction> {
        self.is_inside = entry.plane.is_none();
        let plane = entry.plane.as_ref()?;
        (self.limit, self.anchor) = (Limit::before(plane, &self.half, REST_GAP), plane.point[UP]);
        self.obstacle = Touch { normal: self.limit.normal, body: label.body, tag: label.tag };
        let (room, speed) = (self.limit.room(&self.position), -dot(&self.limit.normal, &sweep.delta));
        // Room that is only rounding would let the box creep into a sharp corner.
        (room > 2 * self.limit.step_room()).then(|| {
            if room < speed { fraction(room as u64, speed as u64).min(entry.fraction) } else { entry.fraction }
        })
    }

    /// A leg that runs along a slanted plane may stop between steps. Of the points round that place, some are in front.
    #[inline(never)]
    fn round_to_a_free_place(&mut self, leg: &Sweep, gone: Fraction) {
        let mut place = Sweep::new(&leg.from, &leg.from, &leg.half);
        for corner in 0..8 {
            place.from = leg.corner_at(gone, corner);
            if !self.scene.any(&place, |shape| shape.overlaps(&place)) {
                return self.position = place.from;
            }
        }
        self.position = leg.from;
    }
}
