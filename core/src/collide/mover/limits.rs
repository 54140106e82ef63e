//! Half-spaces for a box's centre, and the point in all of them that is nearest to a goal.
//!
//! It is found as in Seidel's linear programming: a point that breaks a limit is put on that limit's plane, and solved
//! there for the limits before it.

use crate::collide::geometry::plane::Plane;
use crate::collide::geometry::range::kept_in_range;
use crate::collide::geometry::ratio::Ratio;
use crate::collide::geometry::vector::{Point, cross, direction, dot, is_along_an_axis, plus, signs, widened};

/// The points whose product with the normal is at least the offset.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Limit {
    /// A `direction`.
    pub normal: Point,
    offset: i64,
}

impl Limit {
    /// It holds every point.
    pub const NONE: Self = Self { normal: [0; 3], offset: 0 };

    /// The centres at which a box is at least `gap` in front of a plane.
    pub fn before(plane: &Plane, half: &Point, gap: i32) -> Self {
        let (normal, [x, y, z]) = (direction(&widened(&plane.normal)), signs(&plane.normal));
        let reach = [x * (half[0] + gap), y * (half[1] + gap), z * (half[2] + gap)];
        Self { normal, offset: dot(&normal, &plane.point) + dot(&normal, &reach) }
    }

    /// The limit with this normal that `point` has `room` in.
    pub fn with_room(normal: Point, point: &Point, room: i64) -> Self {
        Self { normal, offset: dot(&normal, point) - room }
    }

    /// How far a point is inside, times the normal's length.
    pub fn room(&self, point: &Point) -> i64 {
        dot(&self.normal, point) - self.offset
    }

    /// The room that a step along every axis gains.
    pub fn step_room(&self) -> i64 {
        Plane { normal: self.normal, point: [0; 3] }.step_height()
    }

    /// Moves back, if need be, to pass by `point`: if it is slanted, a step in front, so that rounding brings no leg nearer.
    pub fn take_in(&mut self, point: &Point) {
        let rounding = if is_along_an_axis(&self.normal) { 0 } else { self.step_room() };
        self.offset = self.offset.min(dot(&self.normal, point) + rounding);
    }

    /// The lattice has no points on a slanted plane, so there a step's error is let pass.
    fn holds(&self, point: &Point) -> bool {
        let room = self.room(point);
        room >= 0 || !is_along_an_axis(&self.normal) && room >= -self.step_room()
    }

    /// Where the line through `point` along `way` meets the plane.
    pub fn meeting(&self, point: &Point, way: &Point) -> Point {
        let shift = Ratio::new(-self.room(point), dot(&self.normal, way)).of(way);
        kept_in_range(&plus(point, &shift), &[0; 3])
    }
}

/// `None` if the limits leave no room.
pub(super) fn nearest(goal: &Point, limits: &[Limit]) -> Option<Point> {
    let mut point = *goal;
    // The newest limit goes first, since it is the likeliest to be the only one that counts.
    for (index, first) in limits.iter().enumerate().rev() {
        if !first.holds(&point) {
            point = nearest_on(first, goal, limits.get(index + 1..).unwrap_or_default());
        }
    }
    limits.iter().all(|limit| limit.holds(&point)).then_some(point)
}

fn nearest_on(first: &Limit, goal: &Point, others: &[Limit]) -> Point {
    let foot = first.meeting(goal, &first.normal);
    let mut point = foot;
    for (index, second) in others.iter().enumerate() {
        if second.holds(&point) {
            continue;
        }
        let crease = direction(&cross(&first.normal, &second.normal));
        point = second.meeting(&foot, &direction(&cross(&crease, &first.normal)));
        for third in others.iter().take(index) {
            if !third.holds(&point) {
                point = third.meeting(&point, &crease);
            }
        }
    }
    point
}
