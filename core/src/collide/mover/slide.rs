//! Slides: legs that turn aside at each obstacle, toward the point nearest to the goal that is left.
//!
//! A slide goes either across or vertically. So gravity does not drag a box down ground that it can stand on, and
//! pushing against a steep slope does not lift it.

use core::ops::ControlFlow::{self, Break, Continue};

use super::leg::{ALARM_GAP, Figure, REST_GAP};
use super::limits::{Limit, nearest};
use crate::collide::geometry::vector::{Point, UP, along, direction, dot, longest_part, minus, product, widened};

/// The most legs of a slide, and the most obstacles that it heeds at once. One that needs more ends where it has got to.
const MAX_LEGS: usize = 7;
const MAX_WALLS: usize = 3;

/// A wall that leans by less than one in this many counts as vertical.
const PLUMB: u32 = 1024;

/// Where a slide wants to go, and what it has met.
struct Slide {
    goal: Point,
    /// The way that it set out on.
    heading: Point,
    /// Where its next leg aims.
    target: Point,
    walls: [Limit; MAX_WALLS],
    count: usize,
    /// Whether it has met a second wall.
    is_cornered: bool,
    /// The gentle surface that a slide across has met last, and whether its leg follows that, and so is not level.
    gentle: Limit,
    follows: bool,
}

impl Slide {
    const NEW: Self = Self {
        goal: [0; 3],
        heading: [0; 3],
        target: [0; 3],
        walls: [Limit::NONE; MAX_WALLS],
        count: 0,
        is_cornered: false,
        gentle: Limit::NONE,
        follows: false,
    };

    #[inline(never)]
    fn set_out(&mut self, figure: &Figure<'_>, delta: &Point) {
        self.goal = figure.goal(delta);
        (self.heading, self.target) = (minus(&self.goal, &figure.position), self.goal);
    }

    fn add(&mut self, wall: &Limit) {
        // The first wall must show itself again beside the second. It may have been the edge of a seam, or be passed.
        if self.count == 1 && !self.is_cornered {
            (self.count, self.is_cornered) = (0, true);
        }
        if let Some(slot) = self.walls.get_mut(self.count) {
            *slot = *wall;
        }
        self.count += 1;
    }

    /// Sets the target, and gives whether there is one. Unless the box may back off, it lies some way along the
    /// heading, so a steady push cannot make a box go to and fro.
    #[inline(never)]
    fn aim(&mut self, position: &Point, mut may_back_off: bool) -> bool {
        // A shorter way is rounding, which a sharp corner magnifies.
        let shortest = [1, 2].get(self.count).copied().unwrap_or(REST_GAP as u32);
        let farthest = longest_part(&minus(&self.goal, position)).saturating_mul(2).saturating_add(4 * REST_GAP as u32);
        let (Some(walls), heading) = (self.walls.get_mut(..self.count), direction(&widened(&self.heading))) else {
            return false;
        };
        for _ in 0..2 {
            if let Some(target) = nearest(&self.goal, walls) {
                let way = minus(&target, position);
                if longest_part(&way) < shortest {
                    return false;
                }
                if (may_back_off || dot(&way, &heading) > 0) && longest_part(&way) < farthest {
                    self.target = target;
                    return true;
                }
            }
            // The box is nearer than its rest, and cannot back off. It keeps the gaps that it has.
            walls.iter_mut().for_each(|wall| wall.take_in(position));
            may_back_off = false;
        }
        false
    }
}

impl Figure<'_> {
    /// Slides up by `height`, or down if that is negative.
    ///
    /// Going up, it gives whether anything was in the way. Going down, it gives whether the box has come to stand on its
    /// obstacle: on ground, or in a gentle crease between steep slopes.
    #[inline(never)]
    pub fn slide_vertically(&mut self, height: i32) -> bool {
        let mut slide = Slide::NEW;
        slide.set_out(self, &along(UP, height));
        for _ in 0..MAX_LEGS {
            if !self.go(&slide.target) {
                break;
            }
            if let Break(is_held) = self.turn_vertically(&mut slide) {
                return is_held;
            }
        }
        height > 0 && slide.count > 0
    }

    /// Aims a vertical slide anew, after an obstacle, or breaks with its result.
    #[inline(never)]
    fn turn_vertically(&self, slide: &mut Slide) -> ControlFlow<bool> {
        let sinks = slide.heading[UP] < 0;
        if sinks && self.is_on_ground() {
            return Break(true);
        }
        slide.add(&self.limit);
        if !slide.aim(&self.position, false) {
            return Break(!sinks || slide.is_cornered);
        }
        let is_in_a_crease =
            sinks && slide.count > 1 && self.slope.is_gentle_way(&minus(&slide.target, &self.position));
        if is_in_a_crease { Break(true) } else { Continue(()) }
    }

    /// Slides by a level `way`, up gentle ground and down gentle ceilings. Gives how many walls it met, and notes the last.
    #[inline(never)]
    pub fn slide_across(&mut self, way: &Point) -> usize {
        let mut slide = Slide::NEW;
        slide.set_out(self, way);
        for _ in 0..MAX_LEGS {
            if !self.go(&slide.target) || !self.turn_aside(&mut slide) {
                break;
            }
        }
        slide.count + usize::from(slide.is_cornered)
    }

    /// Whether its obstacle is a vertical wall, and nearer than any leg takes it. It would catch on the seams there.
    fn was_put_against_a_wall(&self) -> bool {
        self.limit.normal[UP].unsigned_abs() < longest_part(&self.limit.normal) / PLUMB
            && self.limit.room(&self.position) < -self.limit.step_room() * i64::from(REST_GAP - ALARM_GAP + 2)
    }

    /// Aims a slide across anew, after an obstacle. Gives whether it goes on.
    #[inline(never)]
    fn turn_aside(&mut self, slide: &mut Slide) -> bool {
        let normal = &self.obstacle.normal;
        let pinches = slide.follows && (normal[UP] > 0) != (slide.gentle.normal[UP] > 0);
        if self.slope.is_gentle(normal) && !pinches {
            slide.gentle = self.limit;
        } else {
            slide.add(&upright(&self.limit, slide, &self.position));
            self.wall = Some(self.obstacle);
        }
        slide.goal[UP] = self.position[UP];
        if !slide.aim(&self.position, !slide.is_cornered && self.was_put_against_a_wall()) {
            return false;
        }
        slide.follows = slide.gentle.room(&slide.target) < 0;
        if slide.follows {
            slide.target = slide.gentle.meeting(&slide.target, &along(UP, 1));
        }
        true
    }
}

/// The vertical wall that an obstacle is to a box which stays level, or which follows a gentle surface.
fn upright(obstacle: &Limit, slide: &Slide, position: &Point) -> Limit {
    let ([x, y, z], [other_x, other_y, other_z]) = (obstacle.normal, slide.gentle.normal);
    if slide.follows && y != 0 {
        let part = |own: i32, other: i32| product(own, other_y.abs()) - product(other, y * other_y.signum());
        Limit::with_room(direction(&[part(x, other_x), 0, part(z, other_z)]), position, 0)
    } else {
        Limit::with_room([x, 0, z], position, obstacle.room(position))
    }
}
