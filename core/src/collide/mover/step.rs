//! Takes a pace that a wall has stopped again, over whatever is no higher than a step.

use super::leg::{Figure, REST_GAP};
use crate::collide::geometry::vector::{Point, UP, along, dot, minus, plus, with_length};

/// A step up must bring the box so many steps of the lattice farther, which is more than rounding does.
const MIN_GAIN: i64 = 2;

impl Figure<'_> {
    /// Whether the last obstacle would stop the pace from `start` just as well a step higher. One leg tells, where trying
    /// to step up takes three.
    #[inline(never)]
    pub fn is_too_high(&mut self, start: &Point, way: &Point) -> bool {
        let (stopped, wall) = (self.position, (self.limit, self.anchor));
        let is_too_high =
            self.try_leg(&plus(start, &along(UP, self.step + REST_GAP)), way) && (self.limit, self.anchor) == wall;
        self.position = stopped;
        is_too_high
    }

    /// Gives whether the pace from `start` went better so. If not, the box is where it was.
    #[inline(never)]
    pub fn step_up(&mut self, start: &Point, way: &Point) -> bool {
        let (stopped, wall, mut rise) = (self.position, self.wall, self.step + REST_GAP);
        // A whole step may be too high for a door ahead. The second try goes as high as there is room.
        for tries in 0..2 {
            (self.position, self.wall) = (*start, None);
            self.go_up(rise);
            self.slide_across(way);
            if gain(&stopped, &self.position, way) > MIN_GAIN && self.come_down(start[UP], way) {
                return true;
            }
            if !(tries == 0 && self.wall.is_some() && self.lower_to_headroom(start, way, &mut rise)) {
                break;
            }
        }
        (self.position, self.wall) = (stopped, wall);
        false
    }

    /// Lowers `rise` to the room above the box at the end of the pace, and gives whether that is less, but some.
    #[inline(never)]
    fn lower_to_headroom(&mut self, start: &Point, way: &Point, rise: &mut i32) -> bool {
        let is_roofed = self.try_leg(&plus(start, way), &along(UP, *rise));
        *rise = self.position[UP] - start[UP];
        is_roofed && *rise > 0
    }

    /// Ends a step up that began at `height`, and gives whether the box stands.
    #[inline(never)]
    fn come_down(&mut self, height: i32, way: &Point) -> bool {
        let top = self.position;
        let drop = (top[UP] - height).max(0).saturating_add(self.reach_down(way));
        // The face of a kerb may lean. The box may then stand on it for now, if the kerb's top is within the step.
        self.go_up(-drop) && self.stand_near_ground(&top, -1)
    }
}

/// By how many steps one place lies farther along a way than another.
#[inline(never)]
fn gain(from: &Point, to: &Point, way: &Point) -> i64 {
    const BITS: u32 = 16;
    dot(&minus(to, from), &with_length(way, 1 << BITS)) >> BITS
}
