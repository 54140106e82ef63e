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
use crate::collide::geometry::ratio::{Ratio, WHOLE};
use crate::collide::geometry::sweep::Sweep;
use crate::collide::geometry::vector::{
    Point, UP, along, distance_squared, dot, is_along_an_axis, longest_part, minus, same, signs,
};
use crate::collide::scene::search::Scene;
use crate::collide::shape::focus::Focus;
use crate::collide::shape::placed::Placed;
use crate::math::int::sqrt;

/// The most planes that a way out is in front of. Each takes stack.
const MAX_PICKS: usize = 6;

/// The most queries of the search, and of a march along one axis. More frees a box from deeper, and costs more when it
/// fails.
const MAX_QUERIES: u32 = 1024;
const MAX_MARCH: u32 = 32;

/// The steps by which a box clears a slanted plane, for rounding.
const SLANT_GAP: i32 = 2;

/// Orders the planes of a shape: by the least way out that they lead to, then upward ones first, then as they come.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank(u32, bool, u16);

/// It comes before every plane's.
const UNTRIED: Rank = Rank(0, false, 0);

struct Escape<'a> {
    scene: &'a Scene<'a>,
    start: Point,
    /// Whether the box's centre starts in a solid. It may then pass through more of them.
    is_buried: bool,
    /// The planes that are picked so far. For each, and for the next, the rank that was tried last.
    picks: &'a mut [Limit; MAX_PICKS],
    tried: &'a mut [Rank; MAX_PICKS],
    count: usize,
    /// The box where the picks lead, and how far that is.
    place: Sweep,
    distance: u32,
    /// The nearest free place so far, and how far it is. Until there is one, how far it may be.
    best: Point,
    best_distance: u32,
}

/// The shape at a place that is hardest to leave.
struct Hardest {
    /// No way out of it is shorter.
    distance: Option<u32>,
    /// The first of its planes that has not been tried, and is worth it.
    exit: Option<(Rank, Plane)>,
}

impl Figure<'_> {
    /// Goes to the nearest free place that is found, and gives whether there is one. It is nearer than `limit`, unless that is 0.
    #[inline]
    pub fn escape(&mut self, limit: u32) -> bool {
        let rest = self.jump_out(if limit == 0 { u32::MAX } else { limit });
        // It backs off, as far as there is room.
        self.go(&rest);
        !self.is_inside
    }

    /// Gives the place beyond where it lands, at which the box would be at rest.
    #[inline(never)]
    fn jump_out(&mut self, limit: u32) -> Point {
        let escape = &mut Escape {
            scene: self.scene,
            start: self.position,
            is_buried: is_in_a_solid(self.scene, &self.position),
            picks: &mut [Limit::NONE; MAX_PICKS],
            tried: &mut [UNTRIED; MAX_PICKS],
            count: 0,
            place: Sweep::new(&self.position, &self.position, &self.half),
            distance: 0,
            best: self.position,
            best_distance: limit,
        };
        if !escape.search() {
            for &(axis, sign) in &[(UP, 1), (0, 1), (0, -1), (2, 1), (2, -1), (UP, -1)] {
                escape.march(&along(axis, sign));
            }
        }
        (self.position, self.is_inside) = (escape.best, escape.best_distance == limit);
        let mut rest = Plane { normal: minus(&escape.best, &escape.start), point: escape.best };
        rest.lift(REST_GAP);
        rest.point
    }
}

#[inline(never)]
fn is_in_a_solid(scene: &Scene<'_>, point: &Point) -> bool {
    let sweep = Sweep::new(point, point, &[1; 3]);
    scene.any(&sweep, |shape| shape.is_solid() && shape.overlaps(&sweep))
}

impl Escape<'_> {
    /// Searches ever farther, so that no time goes on long ways while there is a short one. Gives whether it has tried
    /// every way that is shorter than the best.
    fn search(&mut self) -> bool {
        let (limit, mut is_whole) = (self.best_distance, true);
        let mut reach = limit.min(longest_part(&self.place.half) / 2 + REST_GAP as u32);
        self.best_distance = reach;
        for _ in 0..MAX_QUERIES {
            if self.go_deeper(None) {
                if self.count < MAX_PICKS {
                    self.count += 1;
                    self.tried.iter_mut().skip(self.count).for_each(|rank| *rank = UNTRIED);
                    continue;
                }
                is_whole = false;
            }
            if self.count > 0 {
                self.count -= 1;
            } else if self.best_distance < reach || reach == limit {
                return is_whole;
            } else {
                reach = limit.min(reach.saturating_add(reach / 2));
                (self.best_distance, self.tried[0]) = (reach, UNTRIED);
            }
        }
        if self.best_distance == reach {
            self.best_distance = limit;
        }
        false
    }

    /// Picks planes that face `way`, each in the place of the one before.
    fn march(&mut self, way: &Point) {
        self.count = 0;
        for _ in 0..MAX_MARCH {
            self.tried.fill(UNTRIED);
            if !self.go_deeper(Some(way)) {
                return;
            }
            (self.picks[0], self.count) = (self.picks[self.count.min(1)], 1);
        }
    }

    /// Looks at the place that the picks lead to, and takes it if it is free. If not, it gives whether there is a next
    /// pick, and puts that after the others. With a `way`, it is a plane that faces it squarely.
    #[inline]
    fn go_deeper(&mut self, way: Option<&Point>) -> bool {
        if !self.follow_picks() || self.count > 0 && self.is_barred() {
            return false;
        }
        self.look(way).unwrap_or_else(|| {
            (self.best, self.best_distance) = (self.place.from, self.distance);
            false
        })
    }

    /// Goes where the picks lead, and gives whether that is nearer than the best.
    #[inline(never)]
    fn follow_picks(&mut self) -> bool {
        let Some(place) = self.picks.get(..self.count).and_then(|picks| nearest(&self.start, picks)) else {
            return false;
        };
        (self.place.from, self.distance) = (place, sqrt(distance_squared(&place, &self.start)));
        self.distance < self.best_distance && same(&place, &kept_in_range(&place, &self.place.half))
    }

    /// `None` if the place is free, and otherwise whether it has found a next pick.
    #[inline(never)]
    fn look(&mut self, way: Option<&Point>) -> Option<bool> {
        let (focus, mut hardest) = (Focus::on_every_plane(&self.place), Hardest { distance: None, exit: None });
        self.scene.search(&self.place, &mut |shape, _| {
            self.weigh(shape, &focus, way, &mut hardest);
            (hardest.distance < Some(self.best_distance)).then_some(WHOLE)
        });
        hardest.distance?;
        if let (Some((rank, plane)), Some(pick), Some(tried)) =
            (&hardest.exit, self.picks.get_mut(self.count), self.tried.get_mut(self.count))
        {
            let gap = if is_along_an_axis(&plane.normal) { 0 } else { SLANT_GAP };
            (*pick, *tried) = (Limit::before(plane, &self.place.half, gap), *rank);
        }
        Some(hardest.exit.is_some())
    }

    /// Makes a shape the hardest, if the box is in it and it is so.
    fn weigh(&self, shape: &Placed<'_>, focus: &Focus<'_>, way: Option<&Point>, hardest: &mut Hardest) {
        let (mut shortest, mut index, mut exit) = (u32::MAX, 0, None::<(Rank, Plane)>);
        let is_harder = shape.planes(focus, &mut |plane: &Plane| {
            let Some(distance) = self.least_distance_past(plane) else { return Break(()) };
            index += 1;
            if way.is_some_and(|way| !same(&signs(&plane.normal), way)) {
                return Continue(());
            }
            let rank = Rank(distance, plane.normal[UP] <= 0, index);
            if distance < self.best_distance
                && self.tried.get(self.count).is_none_or(|tried| rank > *tried)
                && exit.as_ref().is_none_or(|(first, _)| rank < *first)
            {
                exit = Some((rank, *plane));
            }
            shortest = shortest.min(distance);
            if Some(shortest) > hardest.distance { Continue(()) } else { Break(()) }
        });
        if is_harder.is_continue() {
            *hardest = Hardest { distance: Some(shortest), exit };
        }
    }

    /// No place in front of the picks and of this plane is nearer to the start. `None` if the box is in front of it now.
    ///
    /// The picks leave nothing nearer than the place, so a way on from it turns by a right angle at most.
    #[inline(never)]
    fn least_distance_past(&self, plane: &Plane) -> Option<u32> {
        let height = self.place.height_above(plane);
        if height >= 0 {
            return None;
        }
        let length = sqrt(dot(&plane.normal, &plane.normal) as u64).into();
        let depth = |height: i64| Ratio::new(-height.min(0), length).times(1) as u64;
        let by_way_of_place = sqrt(u64::from(self.distance).pow(2).saturating_add(depth(height).pow(2)));
        Some(by_way_of_place.max(depth(plane.box_height(&self.start, &self.place.half)) as u32))
    }

    /// Whether the centre's way to the place leads through a shape that the box did not start in.
    #[inline(never)]
    fn is_barred(&self) -> bool {
        let (ray, start) =
            (Sweep::new(&self.start, &self.place.from, &[0; 3]), Sweep { from: self.start, ..self.place });
        self.scene.any(&ray, |shape| {
            !(self.is_buried && shape.is_solid()) && shape.crossing(&ray).is_some() && !shape.overlaps(&start)
        })
    }
}
