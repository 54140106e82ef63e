//! Pulls a route taut, a few looks at a time. Each new leg is checked against the octree, so the route stays clear.

use crate::Error;
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::nav::geometry::{Point, VOXEL, between, distance, share};
use crate::nav::query::space::Space;

/// How many points ahead the start first looks. More suits open space, and wastes looks in a maze.
const FIRST_LEAP: u32 = 32;
/// Each round looks at every corner again, and saves less than the one before.
const TIGHTENING_ROUNDS: u8 = 2;
/// A move takes two looks, so a corner moves only if that saves its legs' length over this, and [`LEAST_SAVING`].
const SAVING_DIVISOR: u32 = 128;
const LEAST_SAVING: u32 = VOXEL as u32 / 16;
/// A corner tries the whole move, then half of it. Each further try would take two more looks.
const SLIDING_TRIES: u32 = 2;

/// Each pass reads the route from `at` on, and writes what it keeps to the front.
#[derive(Clone, Copy, Debug)]
pub(super) struct Smoother {
    kept: u32,
    at: u32,
    pass: Pass,
}

#[derive(Clone, Copy, Debug)]
enum Pass {
    /// From each kept point, goes straight to a far one that it sees. It looks twice as far as it last saw, then
    /// bisects. So the cost of a corner does not grow with the route's length.
    Skipping { seen: u32, hidden: u32, leap: u32 },
    /// Drops each corner that is not needed, and slides the others along each axis in turn.
    Tightening { round: u8, axis: Option<u8>, is_changed: bool },
}

impl Smoother {
    pub fn begin(route: &[Point]) -> Self {
        Self { kept: 1, at: 0, pass: Pass::Skipping { seen: 1, hidden: route.len() as u32, leap: FIRST_LEAP } }
    }

    /// Takes one look, or slides one corner along one axis, and says whether the route is finished.
    pub fn step(&mut self, space: &Space<'_>, route: &mut List<'_, Point>) -> Result<bool, Error> {
        if self.at as usize + 1 < route.len() {
            match self.pass {
                Pass::Skipping { .. } => self.skip_ahead(space, route)?,
                Pass::Tightening { .. } => self.tighten(space, route)?,
            }
            return Ok(false);
        }
        let round = match self.pass {
            Pass::Skipping { .. } => 0,
            Pass::Tightening { round, is_changed, .. } => {
                self.keep(route, self.at)?;
                if is_changed { round + 1 } else { TIGHTENING_ROUNDS }
            }
        };
        route.truncate(self.kept as usize);
        *self = Self { kept: 1, at: 1, pass: Pass::Tightening { round, axis: None, is_changed: false } };
        Ok(round == TIGHTENING_ROUNDS || route.len() < 3)
    }

    fn skip_ahead(&mut self, space: &Space<'_>, route: &mut [Point]) -> Result<(), Error> {
        let Pass::Skipping { seen, hidden, leap } = &mut self.pass else { return None.or_internal() };
        if *seen + 1 < *hidden {
            let trial = (*seen + *hidden).div_ceil(2).min(*seen + *leap);
            if can_skip(space, route.get(self.at as usize..=trial as usize).or_internal()?) {
                (*seen, *leap) = (trial, (*leap).max(trial - self.at));
            } else {
                *hidden = trial;
            }
        }
        if *seen + 1 >= *hidden {
            let farthest = *seen;
            (*seen, *hidden, *leap) = (farthest + 1, route.len() as u32, 2 * (farthest - self.at));
            self.at = farthest;
            self.keep(route, farthest)?;
        }
        Ok(())
    }

    fn tighten(&mut self, space: &Space<'_>, route: &mut [Point]) -> Result<(), Error> {
        let Pass::Tightening { axis, is_changed, .. } = &mut self.pass else { return None.or_internal() };
        let (earlier, [corner, after, ..]) = route.split_at_mut_checked(self.at as usize).or_internal()? else {
            return None.or_internal();
        };
        let before = earlier.get(self.kept as usize - 1).or_internal()?;
        match *axis {
            None if can_skip(space, &[*before, *corner, *after]) => (*is_changed, self.at) = (true, self.at + 1),
            None => *axis = Some(0),
            Some(along) => {
                *is_changed |= slide(space, before, corner, after, usize::from(along.min(2)));
                *axis = (along < 2).then_some(along + 1);
                if axis.is_none() {
                    self.keep(route, self.at)?;
                    self.at += 1;
                }
            }
        }
        Ok(())
    }

    /// Copies a point to the front. Number by number, or firmware links `memmove` for it.
    fn keep(&mut self, route: &mut [Point], from: u32) -> Result<(), Error> {
        debug_assert!(self.kept <= from);
        let &[x, y, z] = route.get(from as usize).or_internal()?;
        *route.get_mut(self.kept as usize).or_internal()? = [x, y, z];
        self.kept += 1;
        Ok(())
    }
}

/// Whether the agent can fly straight from the first of these points to the last, and pays no more that way.
fn can_skip(space: &Space<'_>, points: &[Point]) -> bool {
    let [first, .., last] = points else { return true };
    let legs = points.iter().zip(points.iter().skip(1));
    // Each leg's fare is rounded.
    let by_way_of_all =
        || legs.fold(0u32, |sum, (from, to)| sum.saturating_add(space.fare(from, to)).saturating_add(LEAST_SAVING));
    (!space.has_costs || space.fare(first, last) <= by_way_of_all()) && space.sees(first, last)
}

/// Moves a corner along an axis toward where the way round it is shortest, and says whether it moved.
fn slide(space: &Space<'_>, before: &Point, corner: &mut Point, after: &Point, axis: usize) -> bool {
    let fare_by = |corner: &Point| space.fare(before, corner).saturating_add(space.fare(corner, after));
    let (fare, mut trial) = (fare_by(corner), *corner);
    // A taut path bends on the edges of voxels, which follow the axes. Unfolded about the edge, it is straight.
    let mut off_edge = |end: &Point| {
        trial[axis] = end[axis];
        distance(end, &trial)
    };
    let share = share(off_edge(before), off_edge(after));
    trial[axis] = between(before, after, share)[axis];
    for _ in 0..SLIDING_TRIES {
        if fare_by(&trial).saturating_add((fare / SAVING_DIVISOR).max(LEAST_SAVING)) > fare {
            break;
        }
        if space.sees(before, &trial) && space.sees(&trial, after) {
            corner[axis] = trial[axis];
            return true;
        }
        trial[axis] = (corner[axis] + trial[axis] + 1) >> 1;
    }
    false
}
