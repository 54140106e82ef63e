//! A whole move: straight through the air, and along whatever it meets in paces that each go up, across and down.

use super::ground::GROUND_REACH;
use super::leg::Figure;
use crate::collide::geometry::vector::{Point, UP, is_zero, level_distance, minus, plus, same};

/// A long move is cut into no more paces than this. More follows the ground farther, and may take longer.
const MAX_PACES: u32 = 128;

impl Figure<'_> {
    #[inline(never)]
    pub fn walk(&mut self, delta: &Point) {
        let mut rest = *delta;
        if (!self.stands || delta[UP] > 0) && self.fly(&mut rest) {
            return;
        }
        // A pace is a quarter of the box's width: shorter than the tread of a stair.
        let pace_length = (self.half[0].min(self.half[2]) as u32 / 2).max(1);
        let run = level_distance(&rest, &[0; 3]);
        for left in (1..=run.div_ceil(pace_length).clamp(1, MAX_PACES) as i32).rev() {
            let (mut way, before) = ([0; 3], self.position);
            for axis in 0..3 {
                way[axis] = rest[axis].checked_div(left).unwrap_or(0);
                rest[axis] -= way[axis];
            }
            let rise = core::mem::take(&mut way[UP]);
            self.take_pace(&way, rise);
            if same(&self.position, &before) {
                break;
            }
        }
    }

    /// Goes straight as far as it can, and takes that from `rest`. Gives whether it has arrived.
    #[inline(never)]
    fn fly(&mut self, rest: &mut Point) -> bool {
        let goal = self.goal(rest);
        if !same(&goal, &plus(&self.position, rest)) {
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
        let (across, fall) = (self.position, rise.saturating_neg());
        if walks && self.keep_to_ground(&start, way, fall) || self.sink(fall) {
            if walks && level_distance(&self.position, &across) > 0 {
                self.refuse_to_slide_back(&start, way);
            }
        } else if across[UP] - self.position[UP] < GROUND_REACH {
            self.feel_for_ground();
        }
    }
}
