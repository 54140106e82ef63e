//! Slides: legs that turn aside at each obstacle, toward the point nearest to the goal that is left.
//!
//! A slide goes either across or vertically. So gravity does not drag a box down ground that it can stand on, and
//! pushing against a steep slope does not lift it.

use super::leg::{Figure, Inside, REST_GAP, Touch};
use super::limits::{Limit, nearest};
use crate::collide::geometry::vector::{Point, UP, along, direction, dot, longest_part, minus, product, widened};

/// The most legs of a slide. One that needs more ends where it has got to.
const MAX_LEGS: usize = 7;

/// The obstacles that a slide has met.
struct Walls {
    limits: heapless::Vec<Limit, MAX_LEGS>,
    /// The way that the slide set out on.
    heading: Point,
    has_forgotten: bool,
}

impl Walls {
    fn new(start: &Point, goal: &Point) -> Self {
        Self { limits: heapless::Vec::new(), heading: direction(&widened(&minus(goal, start))), has_forgotten: false }
    }

    fn add(&mut self, limit: Limit) {
        // The first obstacle must show itself again beside the second. It may have been the edge of a seam, or be passed.
        if self.limits.len() == 1 && !core::mem::replace(&mut self.has_forgotten, true) {
            self.limits.clear();
        }
        let added = self.limits.push(limit);
        debug_assert!(added.is_ok(), "a leg meets one obstacle");
    }

    /// Where to aim next. It is `position` itself, or some way along the heading: so a steady push cannot make a box
    /// go to and fro.
    #[inline(never)]
    fn target(&mut self, position: &Point, goal: &Point) -> Point {
        if self.limits.is_empty() {
            return *goal;
        }
        let farthest = longest_part(&minus(goal, position)).saturating_mul(2).saturating_add(4 * REST_GAP as u32);
        // A shorter way is rounding, which a sharp corner magnifies.
        let shortest = if self.limits.len() == 1 { 2 } else { REST_GAP as u32 };
        let is_onward = |target: &Point| {
            let way = minus(target, position);
            dot(&way, &self.heading) > 0 && (shortest..farthest).contains(&longest_part(&way))
        };
        match nearest(goal, &self.limits) {
            Some(target) if is_onward(&target) => return target,
            Some(target) if longest_part(&minus(&target, position)) < shortest => return *position,
            _ => {}
        }
        // The box is nearer than its rest, and cannot back off. It keeps the gaps that it has.
        self.limits.iter_mut().for_each(|limit| *limit = limit.taking_in(position));
        nearest(goal, &self.limits).filter(is_onward).unwrap_or(*position)
    }
}

impl Figure<'_> {
    /// Slides up by `height`, or down if that is negative.
    ///
    /// Going up, it gives the last thing that was in the way. Going down, it gives what the box has come to stand on:
    /// ground, or one of the steep slopes that it is wedged between.
    #[inline(never)]
    pub fn slide_vertically(&self, position: &mut Point, height: i32) -> Result<Option<Touch>, Inside> {
        let goal = self.moved(position, &along(UP, height));
        let (mut walls, mut target, mut ceiling) = (Walls::new(position, &goal), goal, None);
        for _ in 0..MAX_LEGS {
            let Some(obstacle) = self.go(position, &target)? else { break };
            if height < 0 && self.slope.is_ground(&obstacle.limit.normal) {
                return Ok(Some(obstacle.touch()));
            }
            ceiling = (height > 0).then(|| obstacle.touch());
            walls.add(obstacle.limit);
            target = walls.target(position, &goal);
            if target == *position {
                return Ok(ceiling.or(walls.has_forgotten.then(|| obstacle.touch())));
            }
        }
        Ok(ceiling)
    }

    /// Slides by a level `way`, up gentle ground and down gentle ceilings, and gives the last wall that it met.
    #[inline(never)]
    pub fn slide_across(&self, position: &mut Point, way: &Point) -> Result<Option<Touch>, Inside> {
        let mut goal = self.moved(position, way);
        let (mut walls, mut target, mut wall) = (Walls::new(position, &goal), goal, None);
        // The gentle surface that was met last, and whether the leg follows it.
        let (mut gentle, mut follows) = (Limit::default(), false);
        for _ in 0..MAX_LEGS {
            let Some(obstacle) = self.go(position, &target)? else { break };
            let normal = &obstacle.limit.normal;
            if self.slope.is_gentle(normal) && !(follows && (normal[UP] > 0) != (gentle.normal[UP] > 0)) {
                gentle = obstacle.limit;
            } else {
                walls.add(upright(&obstacle.limit, follows.then_some(&gentle.normal), position));
                wall = Some(obstacle.touch());
            }
            goal[UP] = position[UP];
            target = walls.target(position, &goal);
            if target == *position {
                break;
            }
            follows = gentle.room(&target) < 0;
            if follows {
                target = gentle.meeting(&target, &along(UP, 1));
            }
        }
        Ok(wall)
    }
}

/// The vertical wall that an obstacle is to a box which stays level, or which follows a surface with the given normal.
fn upright(obstacle: &Limit, followed: Option<&Point>, position: &Point) -> Limit {
    let [x, y, z] = obstacle.normal;
    match followed {
        Some(&[other_x, other_y, other_z]) if y != 0 => {
            let part = |own: i32, other: i32| product(own, other_y.abs()) - product(other, y * other_y.signum());
            Limit::with_room(direction(&[part(x, other_x), 0, part(z, other_z)]), position, 0)
        }
        _ => Limit::with_room([x, 0, z], position, obstacle.room(position)),
    }
}
