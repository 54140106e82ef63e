//! Finds the ground under a box, and keeps a walker on it.

use super::leg::{Figure, REST_GAP};
use crate::collide::geometry::ratio::Ratio;
use crate::collide::geometry::vector::{Point, UP, direction, dot, level_distance, minus, widened, with_length};

/// A box stands if it cannot sink by this many steps.
pub(super) const GROUND_REACH: i32 = 4 * REST_GAP;

/// How hard it is pressed down to find that out. On a slope that is only just too steep, little of this sinks it.
const GROUND_PRESS: i32 = 128 * REST_GAP;

impl Figure<'_> {
    /// Slides down by `depth`, and gives whether it has come to stand.
    pub fn sink(&mut self, depth: i32) -> bool {
        self.stands = depth > 0 && self.slide_vertically(-depth);
        self.ground = self.obstacle;
        self.stands
    }

    pub fn feel_for_ground(&mut self) {
        let position = self.position;
        self.stands = self.sink(GROUND_PRESS) && position[UP] - self.position[UP] < GROUND_REACH;
        self.position = position;
    }

    /// After a pace from `start`, sinks onto the ground if that is within a `fall`, or has only sloped or stepped away.
    /// Gives whether it did.
    #[inline(never)]
    pub fn keep_to_ground(&mut self, start: &Point, way: &Point, fall: i32) -> bool {
        let (position, reach) = (self.position, self.reach_down(way).max(fall));
        // It walks down the leaning face of a kerb, and slides down any other that it rubs against.
        let holds = self.go_up(-reach)
            && match self.is_on_ground() || dot(way, &self.obstacle.normal) > 0 {
                true => self.stand_near_ground(&{ self.position }, 1),
                false => self.sink_along_a_face(way, reach - (position[UP] - self.position[UP])),
            }
            && (position[UP] - self.position[UP] <= fall || self.has_stepped_down(start, way));
        if !holds {
            self.position = position;
        }
        holds
    }

    /// Slides down a steep face to ground within `depth`, and gives whether it stands. Where that would throw it aside by
    /// more than its pace, a walker stays on the foot of the face.
    #[inline(never)]
    fn sink_along_a_face(&mut self, way: &Point, depth: i32) -> bool {
        let (position, run) = (self.position, level_distance(way, &[0; 3]));
        let stands = run > 0 && self.sink(depth);
        if level_distance(&self.position, &position) > run {
            self.position = position;
        }
        stands
    }

    /// Undoes a pace from `start` that has ended behind it, if something is still under the box there. A walker would
    /// otherwise push up a crease and slide back down it, over and over.
    #[inline(never)]
    pub fn refuse_to_slide_back(&mut self, start: &Point, way: &Point) {
        let landing = self.position;
        if dot(&minus(&landing, start), &direction(&widened(way))) < 0 {
            self.position = *start;
            self.position = if self.go_up(-GROUND_REACH) {
                self.ground = self.obstacle;
                *start
            } else {
                landing
            };
        }
    }

    /// How far below its height the ground may be after a pace.
    #[inline(never)]
    pub fn reach_down(&self, way: &Point) -> i32 {
        let run = way[0].saturating_abs().saturating_add(way[2].saturating_abs());
        self.slope.rise_over(run).saturating_add(self.step + GROUND_REACH)
    }

    /// Whether the box has come down from `start` by no more than a step, and the slope of the ground here or there.
    #[inline(never)]
    fn has_stepped_down(&mut self, start: &Point, way: &Point) -> bool {
        let (landing, excess) =
            (self.position, (start[UP] - self.position[UP]).saturating_sub(self.step + GROUND_REACH));
        let descent = |normal: &Point| Ratio::new(dot(normal, way), normal[UP].into()).times(1);
        if excess <= 0 || excess <= descent(&self.ground.normal) {
            return true;
        }
        self.position = *start;
        let has_sloped = self.go_up(-GROUND_PRESS) && excess <= descent(&self.obstacle.normal);
        self.position = landing;
        has_sloped
    }

    /// Stands on the last obstacle if that is ground, or if there is ground within a step below `from`, a step's length
    /// downhill (`side` 1) or uphill (−1). Gives whether it does.
    #[inline(never)]
    pub fn stand_near_ground(&mut self, from: &Point, side: i32) -> bool {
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
