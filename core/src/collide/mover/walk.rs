//! A whole move: straight through the air, and along whatever it meets in paces that each go up, across and down.

use super::leg::{Figure, Inside, REST_GAP, Touch};
use crate::collide::geometry::vector::{Point, UP, dot, longest_part, minus, plus, with_length};

/// A long move is cut into no more paces than this. More follows the ground farther, and may take longer.
const MAX_PACES: u32 = 128;

/// A box stands if it cannot sink by this many steps.
const GROUND_REACH: i32 = 4 * REST_GAP;

/// How hard it is pressed down to find that out. On a slope that is only just too steep, little of this sinks it.
const GROUND_PRESS: i32 = 128 * REST_GAP;

/// A step up must bring the box so many steps farther, which is more than rounding does.
const MIN_GAIN: i64 = 2;

pub(super) struct Walk<'a> {
    pub figure: &'a Figure<'a>,
    pub position: Point,
    /// Whether it stood when that was last known.
    pub stands: bool,
    pub ground: Option<Touch>,
    pub wall: Option<Touch>,
    pub ceiling: Option<Touch>,
}

impl<'a> Walk<'a> {
    pub fn new(figure: &'a Figure<'a>, position: Point, stands: bool) -> Self {
        Self { figure, position, stands, ground: None, wall: None, ceiling: None }
    }

    pub fn go(&mut self, delta: &Point) -> Result<(), Inside> {
        let (start, goal) = (self.position, self.figure.moved(&self.position, delta));
        let mut rest = *delta;
        // Neither one who walks nor a line that leaves the range goes straight.
        if !(self.stands && delta[UP] <= 0) && goal == plus(&start, delta) {
            let Some(obstacle) = self.figure.go(&mut self.position, &goal)? else { return self.feel_for_ground() };
            (rest, self.stands) =
                (minus(&goal, &self.position), self.stands || self.figure.slope.is_ground(&obstacle.limit.normal));
        }

        // A pace is a quarter of the box's width: shorter than the tread of a stair.
        let pace_length = self.figure.half[0].min(self.figure.half[2]) as u32 / 2;
        let paces = longest_part(&level(&rest)).div_ceil(pace_length.max(1)).clamp(1, MAX_PACES);
        for left in (1..=paces as i32).rev() {
            let part = |length: i32| length.checked_div(left).unwrap_or(length);
            let (pace, before) = ([part(rest[0]), part(rest[1]), part(rest[2])], self.position);
            rest = minus(&rest, &pace);
            self.take_pace(&pace)?;
            if self.position == before {
                break;
            }
        }
        Ok(())
    }

    fn take_pace(&mut self, pace: &Point) -> Result<(), Inside> {
        let (figure, way, rise) = (self.figure, level(pace), pace[UP]);
        let walks = self.stands && rise <= 0;
        if rise > 0 {
            self.ceiling = figure.slide_vertically(&mut self.position, rise)?.or(self.ceiling);
        }
        let start = self.position;
        if way != [0; 3]
            && let Some(wall) = figure.slide_across(&mut self.position, &way)?
        {
            if walks && self.step_up(&start, &way)? {
                return Ok(());
            }
            self.wall = Some(wall);
        }
        if walks && self.keep_to_ground(&way, rise.saturating_neg())? {
            return Ok(());
        }
        if rise < 0
            && let Some(ground) = figure.slide_vertically(&mut self.position, rise)?
        {
            self.stand_on(Some(ground));
            return Ok(());
        }
        self.feel_for_ground()
    }

    fn stand_on(&mut self, ground: Option<Touch>) {
        (self.stands, self.ground) = (ground.is_some(), ground);
    }

    fn feel_for_ground(&mut self) -> Result<(), Inside> {
        let mut sunk = self.position;
        let ground = self.figure.slide_vertically(&mut sunk, -GROUND_PRESS)?;
        self.stand_on(ground.filter(|_| self.position[UP] - sunk[UP] < GROUND_REACH));
        Ok(())
    }

    /// Takes the pace from `start` again, over whatever is no higher than a step. Gives whether that went better.
    #[inline(never)]
    fn step_up(&mut self, start: &Point, way: &Point) -> Result<bool, Inside> {
        let (figure, mut position) = (self.figure, *start);
        figure.go_up(&mut position, figure.step + REST_GAP)?;
        let wall = figure.slide_across(&mut position, way)?;
        let heading = with_length(way, 1 << 16);
        if dot(&minus(&position, &self.position), &heading) <= MIN_GAIN << 16 {
            return Ok(false);
        }
        let (top, drop) = (position, (position[UP] - start[UP]).max(0).saturating_add(self.reach_down(way)));
        let Some(landing) = figure.go_up(&mut position, -drop)?.map(|obstacle| obstacle.touch()) else {
            return Ok(false);
        };
        // The face of a kerb may lean. The box may then stand on it for now, if the kerb's top is within the step.

        if !figure.slope.is_ground(&landing.normal) && !self.finds_ground(&top, &landing.normal, -1)? {
            return Ok(false);
        }
        (self.position, self.wall) = (position, wall.or(self.wall));
        self.stand_on(Some(landing));
        Ok(true)
    }

    /// Sinks onto the ground, if that is within a `fall` or has only sloped or stepped away. Gives whether it did.
    #[inline(never)]
    fn keep_to_ground(&mut self, way: &Point, fall: i32) -> Result<bool, Inside> {
        let mut position = self.position;
        let reach = self.reach_down(way).max(fall);
        let Some(landing) = self.figure.go_up(&mut position, -reach)?.map(|obstacle| obstacle.touch()) else {
            return Ok(false);
        };
        // It also walks down the leaning face of a kerb.
        let holds = self.figure.slope.is_ground(&landing.normal)
            || dot(way, &landing.normal) > 0 && self.finds_ground(&position, &landing.normal, 1)?;
        if holds {
            self.position = position;
            self.stand_on(Some(landing));
        }
        Ok(holds)
    }

    /// How far below its height the ground may be after a pace.
    fn reach_down(&self, way: &Point) -> i32 {
        let run = way[0].saturating_abs().saturating_add(way[2].saturating_abs());
        self.figure.slope.rise_over(run).saturating_add(self.figure.step + GROUND_REACH)
    }

    /// Whether there is ground within a step below `from`, a step downhill of a steep face (`side` 1) or uphill (−1).
    fn finds_ground(&self, from: &Point, steep: &Point, side: i32) -> Result<bool, Inside> {
        let (figure, mut position) = (self.figure, *from);
        figure.go(&mut position, &plus(from, &with_length(&level(steep), side * figure.step)))?;
        let below = figure.go_up(&mut position, -(figure.step + GROUND_REACH))?;
        Ok(below.is_some_and(|obstacle| figure.slope.is_ground(&obstacle.limit.normal)))
    }
}

fn level(&[x, _, z]: &Point) -> Point {
    [x, 0, z]
}
