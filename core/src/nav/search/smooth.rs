//! Pulls a route taut, a few looks at a time. Each new leg is checked against the octree, so the route stays clear.

use crate::Error;
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::nav::geometry::{Point, VOXEL, WHOLE, between, distance, each, share, sub, zip};
use crate::nav::query::space::Space;

/// How many points ahead the start first looks. More suits open space, and wastes looks in a maze.
const FIRST_LEAP: u32 = 32;
/// A move takes two looks, so a corner moves only if that saves its legs' length over this, and [`LEAST_SAVING`].
const SAVING_DIVISOR: u32 = 128;
const LEAST_SAVING: u32 = VOXEL as u32 / 16;
/// A corner tries the whole move, then half of it. Each further try would take two more looks.
const SLIDING_TRIES: u32 = 2;
/// A corner can move in this many ways: along each axis, and then along each of its legs.
const WAYS: u8 = 5;
/// A corner is tight if a wall is within this many steps of its inside.
const TIGHT: i32 = VOXEL / 4;

/// Each of its two passes reads the route from `at` on, and writes what it keeps to the front.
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
    /// Drops each corner that is not needed, and slides the others in the ways from `way` up to `end`.
    Tightening { way: u8, end: u8 },
}

impl Smoother {
    pub fn begin(route: &[Point]) -> Self {
        Self { kept: 1, at: 0, pass: Pass::Skipping { seen: 1, hidden: route.len() as u32, leap: FIRST_LEAP } }
    }

    /// Takes a look or two, or slides one corner in one way, and says whether the route is finished.
    pub fn step(&mut self, space: &Space<'_>, route: &mut List<'_, Point>) -> Result<bool, Error> {
        match (self.pass, self.at as usize + 1 < route.len()) {
            (Pass::Skipping { .. }, true) => self.skip_ahead(space, route)?,
            (Pass::Skipping { .. }, false) => {
                route.truncate(self.kept as usize);
                *self = Self { kept: 1, at: 1, pass: Pass::Tightening { way: 0, end: 0 } };
                return Ok(route.len() < 3);
            }
            (Pass::Tightening { .. }, true) => self.tighten(space, route)?,
            (Pass::Tightening { .. }, false) => {
                self.keep(route, self.at)?;
                route.truncate(self.kept as usize);
                return Ok(true);
            }
        }
        Ok(false)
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
        let Pass::Tightening { way, end } = &mut self.pass else { return None.or_internal() };
        let (earlier, [corner, after, ..]) = route.split_at_mut_checked(self.at as usize).or_internal()? else {
            return None.or_internal();
        };
        let before = earlier.get(self.kept as usize - 1).or_internal()?;
        if way == end {
            match tight_edge(space, before, corner, after) {
                Some(axis) => (*way, *end) = (axis, axis + 1),
                None if can_skip(space, &[*before, *corner, *after]) => self.at += 1,
                None => (*way, *end) = (0, WAYS),
            }
        } else {
            slide(space, before, corner, after, *way);
            *way += 1;
            if way == end {
                self.keep(route, self.at)?;
                self.at += 1;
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

/// The axis of the edge that a corner is drawn tight round, if it is. It can then move along that alone.
fn tight_edge(space: &Space<'_>, before: &Point, corner: &Point, after: &Point) -> Option<u8> {
    let pull = sub(&between(before, after, share(distance(before, corner), distance(corner, after))), corner);
    let [x, y, z] = each(&pull, i32::abs);
    let edge = if x <= y.min(z) { 0 } else { 1 + usize::from(z < y) };
    let mut inside = zip(corner, &pull, |at, pull| at + pull.clamp(-TIGHT, TIGHT));
    inside[edge] = corner[edge];
    (!space.has_costs && !space.sees(&inside, &inside)).then_some(edge as u8)
}

/// Moves a corner one of the [`WAYS`], toward where the way round it is shorter.
fn slide(space: &Space<'_>, before: &Point, corner: &mut Point, after: &Point, way: u8) {
    let fare_by = |corner: &Point| space.fare(before, corner).saturating_add(space.fare(corner, after));
    let (near, far) = if way == WAYS - 1 { (after, before) } else { (before, after) };
    let (fare, mut trial) = (fare_by(corner), *corner);
    if let axis @ 0..3 = usize::from(way) {
        // A taut path bends on the edges of voxels, which follow the axes. Unfolded about the edge, it is straight.
        let mut off_edge = |end: &Point| {
            trial[axis] = end[axis];
            distance(end, &trial)
        };
        let share = share(off_edge(before), off_edge(after));
        trial[axis] = between(before, after, share)[axis];
    } else {
        trial = between(corner, near, WHOLE / 4);
    }
    for _ in 0..SLIDING_TRIES {
        if fare_by(&trial).saturating_add((fare / SAVING_DIVISOR).max(LEAST_SAVING)) > fare {
            break;
        }
        if space.sees(&trial, far) && space.sees(near, &trial) {
            *corner = trial;
            return;
        }
        trial = between(corner, &trial, WHOLE / 2);
    }
}
