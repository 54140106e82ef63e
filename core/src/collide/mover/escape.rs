//! The shortest way out of what a box is inside.
//!
//! A box is out of a shape when it is in front of one of its planes. So the search picks a plane of the shape that is
//! hardest to leave, goes to the nearest place in front of all that it has picked, and goes on from there, by branch and
//! bound. Where that takes too long, as deep in a heap of blocks, it also tries straight along each axis.

use core::ops::ControlFlow::{Break, Continue};

use super::leg::{Figure, REST_GAP};
use super::limits::{Limit, nearest};
use crate::collide::geometry::plane::Plane;
use crate::collide::geometry::range::kept_in_range;
use crate::collide::geometry::ratio::WHOLE;
use crate::collide::geometry::sweep::Sweep;
use crate::collide::geometry::vector::{Point, UP, along, distance_squared, is_along_an_axis, is_same, minus, signs};
use crate::collide::scene::search::Scene;
use crate::collide::shape::clip::Clipper;
use crate::collide::shape::focus::Focus;
use crate::collide::shape::placed::Placed;
use crate::math::int::sqrt;

/// The most planes that a way out is in front of. Each takes stack.
const MAX_PICKS: usize = 6;

/// The most queries of the search, and of a march along one axis. More frees a box from deeper, and costs more when it
/// fails.
const MAX_QUERIES: u32 = 256;
const MAX_MARCH: u32 = 32;

/// The steps by which a box clears a slanted plane, for rounding.
const SLANT_GAP: i32 = 2;

/// Orders the planes of a shape: by the length of the way out that they lead to, then upward ones first, then as they
/// come. No plane has the default.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Rank(u32, bool, u16);

/// A way out of a shape, in front of one of its planes.
#[derive(Clone, Copy)]
struct Exit {
    rank: Rank,
    plane: Plane,
}

struct Escape<'a> {
    scene: &'a Scene<'a>,
    /// The box where it starts.
    start: Sweep,
    /// Whether its centre is in a solid. It may then pass through more of them.
    is_buried: bool,
    /// The planes that are picked so far, and the rank of each. One more has room, to be tried.
    picks: [Limit; MAX_PICKS + 1],
    ranks: [Rank; MAX_PICKS + 1],
    count: usize,
    /// The nearest free place so far, and how far it is.
    best: Point,
    distance: u32,
}

impl Figure<'_> {
    /// Goes to the nearest free place that is found, and gives whether there is one.
    #[inline(never)]
    pub fn escape(&mut self) -> bool {
        let start = self.position;
        self.is_inside = !self.jump_out();
        // It backs off to its rest, as far as there is room.
        self.go(&Plane { normal: minus(&self.position, &start), point: self.position }.lifted(REST_GAP).point);
        !self.is_inside
    }

    #[inline(never)]
    fn jump_out(&mut self) -> bool {
        let mut escape = Escape {
            scene: self.scene,
            start: Sweep::new(&self.position, &self.position, &self.half),
            is_buried: is_in_a_solid(self.scene, &self.position),
            picks: Default::default(),
            ranks: Default::default(),
            count: 0,
            best: self.position,
            distance: u32::MAX,
        };
        if !escape.search() {
            for &(axis, sign) in &[(UP, 1), (0, 1), (0, -1), (2, 1), (2, -1), (UP, -1)] {
                escape.march(&along(axis, sign));
            }
        }
        self.position = escape.best;
        escape.distance < u32::MAX
    }
}

#[inline(never)]
fn is_in_a_solid(scene: &Scene<'_>, point: &Point) -> bool {
    let (sweep, mut is_inside) = (Sweep::new(point, point, &[1; 3]), false);
    let mut clipper = Clipper::new(&sweep);
    scene.search(&sweep, &mut |shape, _| {
        is_inside = shape.is_solid() && clipper.meets(shape);
        (!is_inside).then_some(WHOLE)
    });
    is_inside
}

impl Escape<'_> {
    /// Gives whether it has tried every way.
    fn search(&mut self) -> bool {
        let mut is_whole = true;
        for _ in 0..MAX_QUERIES {
            if self.go_deeper(None) {
                if self.count < MAX_PICKS {
                    self.count += 1;
                    self.ranks[self.count] = Rank::default();
                    continue;
                }
                is_whole = false;
            }
            let Some(fewer) = self.count.checked_sub(1) else { return is_whole };
            self.count = fewer;
        }
        false
    }

    /// Picks planes that face `way`, each in the place of the one before.
    fn march(&mut self, way: &Point) {
        self.count = 0;
        for _ in 0..MAX_MARCH {
            self.ranks = Default::default();
            if !self.go_deeper(Some(way)) {
                return;
            }
            (self.picks[0], self.count) = (self.picks[self.count.min(1)], 1);
        }
    }

    /// Looks at the place that the picks lead to, and takes it if it is free. If not, it puts the next pick after them,
    /// and gives whether there is one. With a `way`, that is a plane which faces it squarely.
    #[inline(never)]
    fn go_deeper(&mut self, way: Option<&Point>) -> bool {
        let mut place = self.start;
        if self.place(self.count, &mut place.from).is_none() {
            return false;
        }
        let (focus, mut hardest, mut next) = (Focus::on_every_plane(&place), None, None);
        self.scene.search(&place, &mut |shape, _| {
            self.try_shape(shape, &focus, way, &mut hardest, &mut next);
            (hardest != Some(u32::MAX)).then_some(WHOLE)
        });
        if hardest.is_none() {
            self.offer(&place.from);
        }
        next.as_ref().map(|exit| self.pick(exit)).is_some()
    }

    /// Writes where the first picks lead, and gives how far that is. `None` unless it is nearer than the best.
    #[inline(never)]
    fn place(&self, picks: usize, place: &mut Point) -> Option<u32> {
        *place = nearest(&self.start.from, self.picks.get(..picks)?)?;
        let distance = sqrt(distance_squared(place, &self.start.from));
        (distance < self.distance && is_same(place, &kept_in_range(place, &self.start.half))).then_some(distance)
    }

    #[inline(never)]
    fn pick(&mut self, Exit { rank, plane }: &Exit) {
        self.ranks[self.count.min(MAX_PICKS)] = *rank;
        self.try_plane(plane);
    }

    fn try_plane(&mut self, plane: &Plane) {
        let gap = if is_along_an_axis(&plane.normal) { 0 } else { SLANT_GAP };
        self.picks[self.count.min(MAX_PICKS)] = Limit::before(plane, &self.start.half, gap);
    }

    /// If the box is in `shape`, and its shortest way out of that is longer than `hardest`, it sets that and the `next`
    /// exit that has not been tried.
    fn try_shape(
        &mut self,
        shape: &Placed<'_>,
        focus: &Focus<'_>,
        way: Option<&Point>,
        hardest: &mut Option<u32>,
        next: &mut Option<Exit>,
    ) {
        let (mut shortest, mut index, mut exit) = (u32::MAX, 0, None::<Exit>);
        let is_harder = shape.planes(focus, &mut |plane: &Plane| {
            index += 1;
            if focus.sweep.height_above(plane) >= 0 {
                return Break(());
            }
            let Some(distance) = self.distance_past(plane, way) else { return Continue(()) };
            let rank = Rank(distance, plane.normal[UP] <= 0, index);
            if rank > self.ranks[self.count.min(MAX_PICKS)] && exit.as_ref().is_none_or(|exit| rank < exit.rank) {
                exit = Some(Exit { rank, plane: *plane });
            }
            shortest = shortest.min(distance);
            if Some(shortest) > *hardest { Continue(()) } else { Break(()) }
        });
        if is_harder.is_continue() {
            (*hardest, *next) = (Some(shortest), exit);
        }
    }

    /// How far the nearest place in front of the picks and of one more plane is, if it is worth a look.
    #[inline(never)]
    fn distance_past(&mut self, plane: &Plane, way: Option<&Point>) -> Option<u32> {
        // No way is shorter than the steps by which the box would have to shrink.
        let is_too_deep = -self.start.height_above(plane) / 4 > plane.step_height() * i64::from(self.distance / 4 + 1);
        if is_too_deep || way.is_some_and(|way| !is_same(&signs(&plane.normal), way)) {
            return None;
        }
        self.try_plane(plane);
        self.place(self.count + 1, &mut [0; 3])
    }

    /// Takes a free place, unless the centre's way there leads through a shape that the box did not start in.
    #[inline(never)]
    fn offer(&mut self, place: &Point) {
        let ray = Sweep::new(&self.start.from, place, &[0; 3]);
        let (mut clipper, mut is_barred) = (Clipper::new(&self.start), false);
        self.scene.search(&ray, &mut |shape, _| {
            is_barred =
                !(self.is_buried && shape.is_solid()) && shape.crossing(&ray).is_some() && !clipper.meets(shape);
            (!is_barred).then_some(WHOLE)
        });
        if !is_barred {
            (self.best, self.distance) = (*place, sqrt(distance_squared(place, &self.start.from)));
        }
    }
}
