//! One straight piece of a move.
//!
//! A shape is in the way if the box would come within [`ALARM_GAP`] of it, and the box then stops [`REST_GAP`] short.
//! Rounding and the seams of a surface stay between the two, so a box that slides along it meets nothing.

use super::limits::Limit;
use super::slope::Slope;
use crate::collide::blob::record::Tag;
use crate::collide::geometry::range::kept_in_range;
use crate::collide::geometry::ratio::{WHOLE, fraction};
use crate::collide::geometry::sweep::Sweep;
use crate::collide::geometry::vector::{Point, UP, along, dot, plus};
use crate::collide::scene::queries::First;
use crate::collide::scene::search::Scene;

/// In steps. More hides higher seams, and shows as a gap. Within ±4096, it also outlasts the rounding to an `f32`.
pub(super) const REST_GAP: i32 = 64;
const ALARM_GAP: i32 = REST_GAP / 2;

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
    /// What last stopped a leg, and the centres that keep the box at rest before it.
    pub obstacle: Touch,
    pub limit: Limit,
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
            obstacle: Touch::default(),
            limit: Limit::NONE,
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
        let mut first = First::default();
        self.scene.first_entry(&sweep, &mut first);
        if first.is_found {
            self.stop(&sweep, &first);
        } else {
            self.position = sweep.centre_at(WHOLE);
        }
        first.is_found
    }

    /// Goes straight up, or down for a negative height.
    pub fn go_up(&mut self, height: i32) -> bool {
        self.go(&self.goal(&along(UP, height)))
    }

    pub fn is_on_ground(&self) -> bool {
        self.slope.is_ground(&self.obstacle.normal)
    }

    #[inline(never)]
    fn stop(&mut self, sweep: &Sweep, First { entry, label, has_grazed, .. }: &First) {
        let Some(plane) = &entry.plane else { return self.is_inside = true };
        self.limit = Limit::before(plane, &self.half, REST_GAP);
        self.obstacle = Touch { normal: self.limit.normal, body: label.body, tag: label.tag };
        // Room that is only rounding would let the box creep into a sharp corner.
        let room = self.limit.room(&self.position);
        if room > 2 * self.limit.step_room() && !has_grazed {
            let speed = -dot(&self.limit.normal, &sweep.delta);
            let at_rest = if room < speed { fraction(room as u64, speed as u64) } else { WHOLE };
            self.position = sweep.centre_at(at_rest.min(entry.fraction));
        }
    }
}
