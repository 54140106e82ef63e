//! One straight piece of a move.
//!
//! A shape is in the way if the box would come within [`ALARM_GAP`] of it, and the box then stops [`REST_GAP`] short.
//! Rounding and the seams of a surface stay between the two, so a box that slides along it meets nothing.

use super::limits::Limit;
use super::slope::Slope;
use crate::collide::blob::record::Tag;
use crate::collide::geometry::range::kept_in_range;
use crate::collide::geometry::ratio::fraction;
use crate::collide::geometry::sweep::Sweep;
use crate::collide::geometry::vector::{Point, UP, along, dot, plus};
use crate::collide::scene::search::Scene;

/// In steps. More hides higher seams, and shows as a gap. Within ±4096, it also outlasts the rounding to an `f32`.
pub(super) const REST_GAP: i32 = 64;
const ALARM_GAP: i32 = REST_GAP / 2;

/// What stays the same through a move.
pub(super) struct Figure<'a> {
    pub scene: &'a Scene<'a>,
    pub half: Point,
    /// The highest ledge that it climbs.
    pub step: i32,
    pub slope: Slope,
}

/// A leg began inside a shape.
#[derive(Debug)]
pub(super) struct Inside;

/// A surface that stopped the box.
#[derive(Clone, Copy, Debug)]
pub(super) struct Touch {
    /// A `direction`.
    pub normal: Point,
    pub body: u32,
    pub tag: Tag,
}

pub(super) struct Obstacle {
    /// The centres that keep the box at rest before it.
    pub limit: Limit,
    body: u32,
    tag: Tag,
}

impl Obstacle {
    pub fn touch(&self) -> Touch {
        Touch { normal: self.limit.normal, body: self.body, tag: self.tag }
    }
}

impl Figure<'_> {
    /// A centre moved by `delta`, and kept in range.
    pub fn moved(&self, position: &Point, delta: &Point) -> Point {
        kept_in_range(&plus(position, delta), &self.half)
    }

    /// Takes `position` toward `target`, until something is in the way.
    #[inline(never)]
    pub fn go(&self, position: &mut Point, target: &Point) -> Result<Option<Obstacle>, Inside> {
        let target = kept_in_range(target, &self.half);
        let sweep = Sweep { margin: ALARM_GAP, ..Sweep::new(position, &target, &self.half) };
        let (Some((entry, label)), has_grazed) = &self.scene.first_entry(&sweep) else {
            *position = target;
            return Ok(None);
        };
        let limit = Limit::before(entry.plane.as_ref().ok_or(Inside)?, &self.half, REST_GAP);
        let (room, speed) = (limit.room(position), -dot(&limit.normal, &sweep.delta));
        // Room that is only rounding would let the box creep into a sharp corner.
        if room > 2 * limit.step_room() && !has_grazed {
            let at_rest = if room < speed { fraction(room as u64, speed as u64) } else { entry.fraction };
            *position = sweep.centre_at(at_rest.min(entry.fraction));
        }
        Ok(Some(Obstacle { limit, body: label.body, tag: label.tag }))
    }

    /// Takes `position` straight up, or down for a negative height.
    pub fn go_up(&self, position: &mut Point, height: i32) -> Result<Option<Obstacle>, Inside> {
        self.go(position, &plus(position, &along(UP, height)))
    }
}
