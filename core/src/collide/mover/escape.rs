//! The shortest way out of what a box is inside.
//!
//! A box is out of a shape when it is in front of one of its planes. So the search picks a plane of the shape that the
//! box is deepest in, goes to the nearest place in front of all that it has picked, and goes on from there, by branch
//! and bound. Where that takes too long, as deep in a heap of blocks, it also tries straight along each axis.

use core::ops::ControlFlow::{Break, Continue};

use super::leg::{Figure, REST_GAP};
use super::limits::{Limit, nearest};
use crate::base::invariant::Invariant;
use crate::collide::geometry::plane::Plane;
use crate::collide::geometry::range::kept_in_range;
use crate::collide::geometry::ratio::WHOLE;
use crate::collide::geometry::sweep::Sweep;
use crate::collide::geometry::vector::{Point, UP, along, distance_squared, dot, is_along_an_axis, minus, signs};
use crate::collide::shape::clip::Clipper;
use crate::collide::shape::planes::Focus;
use crate::math::int::sqrt;

/// The most planes that a way out is in front of. Each takes stack.
const MAX_PICKS: usize = 6;

/// The most queries of the search, and of a march along one axis. More frees a box from deeper, and costs more when it fails.
const MAX_QUERIES: u32 = 512;
const MAX_MARCH: u32 = 32;

/// The steps by which a box clears a slanted plane, for rounding.
const SLANT_GAP: i32 = 2;

/// Orders the planes of a shape: by the box's depth behind them, then upward ones first, then as they come.
type Rank = (u32, bool, u16);

/// What lies at a place.
enum Found {
    Free,
    /// The next way out of the deepest shape.
    Exit(Rank, Limit),
    /// That shape has no further way out that is worth a try.
    DeadEnd,
}

struct Escape<'a> {
    figure: &'a Figure<'a>,
    start: Point,
    /// Whether the box's centre is in a solid. It may then pass through more of them.
    is_buried: bool,
    /// The nearest free place so far, and how far it is.
    best: Option<Point>,
    distance: u32,
}

/// The nearest free centre that is found.
#[inline(never)]
pub(super) fn way_out(figure: &Figure<'_>, start: &Point) -> Option<Point> {
    let mut escape =
        Escape { figure, start: *start, is_buried: is_in_a_solid(figure, start), best: None, distance: u32::MAX };
    if !escape.search() {
        for (axis, sign) in [(UP, 1), (0, 1), (0, -1), (2, 1), (2, -1), (UP, -1)] {
            escape.march(&along(axis, sign));
        }
    }
    // It backs off to its rest, as far as there is room.
    let mut position = escape.best?;
    let rested = Plane { normal: minus(&position, start), point: position }.lifted(REST_GAP).point;
    figure.go(&mut position, &rested).ok()?;
    Some(position)
}

#[inline(never)]
fn is_in_a_solid(figure: &Figure<'_>, point: &Point) -> bool {
    let (sweep, mut is_inside) = (Sweep::new(point, point, &[1; 3]), false);
    let mut clipper = Clipper::new(&sweep);
    figure.scene.search(&sweep, &mut |shape, _| {
        is_inside = shape.is_solid() && clipper.entry(shape).is_some();
        (!is_inside).then_some(WHOLE)
    });
    is_inside
}

impl Escape<'_> {
    /// Gives whether it has tried every way.
    #[inline(never)]
    fn search(&mut self) -> bool {
        let (mut picks, mut ranks) =
            (heapless::Vec::<Limit, MAX_PICKS>::new(), heapless::Vec::<Rank, MAX_PICKS>::new());
        let (mut tried, mut is_whole) = (None, true);
        for _ in 0..MAX_QUERIES {
            let place = nearest(&self.start, &picks).filter(|place| self.is_worth_a_look(place));
            match place.map(|place| (place, self.look(&place, tried, None))) {
                Some((_, Found::Exit(rank, limit))) if !picks.is_full() => {
                    picks.push(limit).surely();
                    ranks.push(rank).surely();
                    tried = None;
                    continue;
                }
                Some((_, Found::Exit(..))) => is_whole = false,
                Some((place, Found::Free)) => self.offer(&place),
                Some((_, Found::DeadEnd)) | None => {}
            }
            if picks.pop().is_none() {
                return is_whole;
            }
            tried = ranks.pop();
        }
        false
    }

    #[inline(never)]
    fn march(&mut self, way: &Point) {
        let mut place = self.start;
        for _ in 0..MAX_MARCH {
            match self.look(&place, None, Some(way)) {
                Found::Free => return self.offer(&place),
                Found::Exit(_, limit) => place = limit.meeting(&place, way),
                Found::DeadEnd => return,
            }
            if !self.is_worth_a_look(&place) {
                return;
            }
        }
    }

    fn is_worth_a_look(&self, place: &Point) -> bool {
        sqrt(distance_squared(place, &self.start)) < self.distance && *place == kept_in_range(place, &self.figure.half)
    }

    /// Whether a box that starts at this height can get in front of a plane by a shorter way than the best.
    fn is_near_enough(&self, plane: &Plane, height: i64) -> bool {
        let reach = || u64::from(self.distance) * u64::from(sqrt(dot(&plane.normal, &plane.normal) as u64));
        height >= 0 || self.best.is_none() || height.unsigned_abs() < reach()
    }

    /// Looks for the first exit after the rank `tried`; if there is a `way`, only among the planes that face it squarely.
    #[inline(never)]
    fn look(&self, place: &Point, tried: Option<Rank>, way: Option<&Point>) -> Found {
        let half = &self.figure.half;
        let (sweep, origin) = (Sweep::new(place, place, half), Sweep::new(&self.start, &self.start, half).start());
        let (bounds, focus) = (sweep.start(), Focus::on(&sweep).with_every_plane());
        let (mut found, mut deepest) = (Found::Free, None);
        self.figure.scene.search(&sweep, &mut |shape, _| {
            let (mut depth, mut index, mut exit) = (u32::MAX, 0, None::<(Rank, Plane)>);
            let overlap = shape.planes(&focus, &mut |plane: &Plane| {
                let Some(behind) = steps_behind(plane, plane.box_height(&bounds)) else { return Break(()) };
                let rank = (behind, plane.normal[UP] <= 0, index);
                (depth, index) = (depth.min(behind), index + 1);
                if Some(rank) > tried
                    && exit.is_none_or(|(other, _)| rank < other)
                    && way.is_none_or(|way| signs(&plane.normal) == *way)
                    && self.is_near_enough(plane, plane.box_height(&origin))
                {
                    exit = Some((rank, *plane));
                }
                Continue(())
            });
            if overlap.is_continue() && Some(depth) > deepest {
                deepest = Some(depth);
                found = exit.map_or(Found::DeadEnd, |(rank, plane)| {
                    let gap = if is_along_an_axis(&plane.normal) { 0 } else { SLANT_GAP };
                    Found::Exit(rank, Limit::before(&plane, half, gap))
                });
            }
            Some(WHOLE)
        });
        found
    }

    /// Takes a free place, unless the centre's way there leads through a shape that the box did not start in.
    #[inline(never)]
    fn offer(&mut self, place: &Point) {
        let (ray, start) =
            (Sweep::new(&self.start, place, &[0; 3]), Sweep::new(&self.start, &self.start, &self.figure.half));
        let (mut clipper, mut is_barred) = (Clipper::new(&start), false);
        self.figure.scene.search(&ray, &mut |shape, _| {
            is_barred = !(self.is_buried && shape.is_solid())
                && shape.crossing(&ray).is_some()
                && clipper.entry(shape).is_none();
            (!is_barred).then_some(WHOLE)
        });
        if !is_barred {
            (self.best, self.distance) = (Some(*place), sqrt(distance_squared(place, &self.start)));
        }
    }
}

/// By how many steps a box at this height would have to shrink to be in front.  `None` if it is.
fn steps_behind(plane: &Plane, height: i64) -> Option<u32> {
    (height < 0).then(|| height.unsigned_abs().checked_div(plane.step_height() as u64).unwrap_or(0) as u32)
}
