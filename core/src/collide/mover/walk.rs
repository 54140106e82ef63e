//! A whole move: straight through the air, and along whatever it meets in paces that each go up, across and down.

use super::leg::{Figure, REST_GAP};
use crate::collide::geometry::vector::{Point, UP, along, dot, is_same, is_zero, minus, plus, with_length};

/// A long move is cut into no more paces than this. More follows the ground farther, and may take longer.
const MAX_PACES: u32 = 128;

/// A box stands if it cannot sink by this many steps.
const GROUND_REACH: i32 = 4 * REST_GAP;

/// How hard it is pressed down to find that out. On a slope that is only just too steep, little of this sinks it.
const GROUND_PRESS: i32 = 128 * REST_GAP;

/// A step up must bring the box so many steps farther, which is more than rounding does.
const MIN_GAIN: i64 = 2;

impl Figure<'_> {
    #[inline(never)]
    pub fn walk(&mut self, delta: &Point) {
        let mut rest = *delta;
        if (!self.stands || delta[UP] > 0) && self.fly(&mut rest) {
            return;
        }
        // A pace is a quarter of the box's width: shorter than the tread of a stair.
        let pace_length = (self.half[0].min(self.half[2]) as u32 / 2).max(1);
        let run = rest[0].unsigned_abs().max(rest[2].unsigned_abs());
        for left in (1..=run.div_ceil(pace_length).clamp(1, MAX_PACES) as i32).rev() {
            let (mut way, before) = ([0; 3], self.position);
            for axis in 0..3 {
                way[axis] = rest[axis].checked_div(left).unwrap_or(0);
                rest[axis] -= way[axis];
            }
            let rise = core::mem::take(&mut way[UP]);
            self.take_pace(&way, rise);
            if is_same(&self.position, &before) {
                break;
            }
        }
    }

    /// Goes straight as far as it can, and takes that from `rest`. Gives whether it has arrived.
    #[inline(never)]
    fn fly(&mut self, rest: &mut Point) -> bool {
        let goal = self.goal(rest);
        if !is_same(&goal, &plus(&self.position, rest)) {
            return false;
        }
        if self.go(&goal) {
            self.stands |= self.is_on_ground();
            *rest = minus(&goal, &self.position);
            return false;
        }
        self.stands = false;
        if rest[UP].unsigned_abs() < GROUND_REACH as u32 {
            self.feel_for_ground();
        }
        true
    }

    fn take_pace(&mut self, way: &Point, rise: i32) {
        let walks = self.stands && rise <= 0;
        if rise > 0 && self.slide_vertically(rise) {
            self.ceiling = Some(self.obstacle);
        }
        let start = self.position;
        if !is_zero(way)
            && let walls @ 1.. = self.slide_across(way)
            && walks
            && !(walls == 1 && self.is_too_high(&start, way))
            && self.step_up(&start, way)
        {
            return;
        }
        if walks && self.keep_to_ground(way, rise.saturating_neg()) {
            return;
        }
        let height = self.position[UP];
        self.stands = false;
        if rise < 0 && self.slide_vertically(rise) {
            self.stand();
        } else if height - self.position[UP] < GROUND_REACH {
            self.feel_for_ground();
        }
    }

    /// Takes the last obstacle for the ground.
    fn stand(&mut self) {
        (self.stands, self.ground) = (true, self.obstacle);
    }

    fn feel_for_ground(&mut self) {
        let position = self.position;
        if self.slide_vertically(-GROUND_PRESS) && position[UP] - self.position[UP] < GROUND_REACH {
            self.stand();
        }
        self.position = position;
    }

    /// Whether the last obstacle would stop the pace from `start` just as well a step higher. One leg tells, where trying
    /// to step up takes three.
    #[inline(never)]
    fn is_too_high(&mut self, start: &Point, way: &Point) -> bool {
        let (stopped, wall) = (core::mem::replace(&mut self.position, *start), self.limit);
        self.position = self.goal(&along(UP, self.step + REST_GAP));
        // Nothing has found that place free, so it is no fault to be inside something there.
        let is_too_high =
            !self.is_inside && self.go(&self.goal(way)) && !core::mem::take(&mut self.is_inside) && self.limit == wall;
        self.position = stopped;
        is_too_high
    }

    /// Takes the pace from `start` again, over whatever is no higher than a step. Gives whether that went better; if
    /// not, all is as it was.
    #[inline(never)]
    fn step_up(&mut self, start: &Point, way: &Point) -> bool {
        let (stopped, wall) = (core::mem::replace(&mut self.position, *start), self.wall.take());
        self.go_up(self.step + REST_GAP);
        self.slide_across(way);
        if gain(&stopped, &self.position, way) > MIN_GAIN && self.come_down(start[UP], way) {
            return true;
        }
        (self.position, self.wall) = (stopped, wall);
        false
    }

    /// Ends a step up that began at `height`, and gives whether the box stands.
    #[inline(never)]
    fn come_down(&mut self, height: i32, way: &Point) -> bool {
        let top = self.position;
        let drop = (top[UP] - height).max(0).saturating_add(self.reach_down(way));
        // The face of a kerb may lean. The box may then stand on it for now, if the kerb's top is within the step.
        self.go_up(-drop) && self.stand_near_ground(&top, -1)
    }

    /// Sinks onto the ground, if that is within a `fall` or has only sloped or stepped away. Gives whether it did.
    #[inline(never)]
    fn keep_to_ground(&mut self, way: &Point, fall: i32) -> bool {
        let position = self.position;
        // It also walks down the leaning face of a kerb.
        let holds = self.go_up(-self.reach_down(way).max(fall))
            && (self.is_on_ground() || dot(way, &self.obstacle.normal) > 0)
            && self.stand_near_ground(&{ self.position }, 1);
        if !holds {
            self.position = position;
        }
        holds
    }

    /// How far below its height the ground may be after a pace.
    #[inline(never)]
    fn reach_down(&self, way: &Point) -> i32 {
        let run = way[0].saturating_abs().saturating_add(way[2].saturating_abs());
        self.slope.rise_over(run).saturating_add(self.step + GROUND_REACH)
    }

    /// Stands on the last obstacle if that is ground, or if there is ground within a step below `from`, a step's length
    /// downhill (`side` 1) or uphill (−1). Gives whether it does.
    #[inline(never)]
    fn stand_near_ground(&mut self, from: &Point, side: i32) -> bool {
        self.ground = self.obstacle;
        let mut holds = self.is_on_ground();
        if !holds {
            let (position, [x, _, z]) = (core::mem::replace(&mut self.position, *from), self.ground.normal);
            self.go(&self.goal(&with_length(&[x, 0, z], side * self.step)));
            holds = self.go_up(-(self.step + GROUND_REACH)) && self.is_on_ground();
            self.position = position;
        }
        self.stands = holds;
        holds
    }
}

/// By how many steps one place lies farther along a way than another.
#[inline(never)]
fn gain(from: &Point, to: &Point, way: &Point) -> i64 {
    const BITS: u32 = 16;
    dot(&minus(to, from), &with_length(way, 1 << BITS)) >> BITS
}
