//! Visits the shapes near a sweep, about in the order in which it comes to them.

use super::blocks::{Blocks, Stretches, in_steps};
use super::body::{Body, Source};
use super::course::Course;
use super::probe::Probe;
use crate::Strided;
use crate::base::invariant::Invariant;
use crate::collide::blob::node::{Child, Holds, MAX_DEPTH, WIDTH, child_of};
use crate::collide::blob::record::{Shape, Tag};
use crate::collide::blob::world::World;
use crate::collide::geometry::pose::Pose;
use crate::collide::geometry::ratio::{Fraction, WHOLE};
use crate::collide::geometry::sweep::Sweep;
use crate::collide::shape::placed::Placed;

/// The bodies that a query meets. It is only a view: make one for each query if you like.
#[derive(Clone, Copy, Debug)]
pub struct Scene<'a> {
    bodies: Strided<'a, Body<'a>>,
    mask: u32,
}

/// Which shape a search has found.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Label {
    pub body: u32,
    /// It breaks ties, in favour of the shape that was added first.
    pub leaf: Child,
    pub tag: Tag,
}

impl Label {
    pub fn order(&self) -> (u32, Child) {
        (self.body, self.leaf)
    }
}

/// Takes a shape, and says what fraction of the sweep still matters, or `None` to end the search.
pub(crate) type Visit<'a> = dyn FnMut(&Placed<'_>, &Label) -> Option<Fraction> + 'a;

impl<'a> Scene<'a> {
    /// A scene of these bodies, from a slice. Hits name a body by its index.
    pub fn new(bodies: impl Into<Strided<'a, Body<'a>>>) -> Self {
        Self { bodies: bodies.into(), mask: u32::MAX }
    }

    /// The same scene with only those shapes whose [`Tag::kinds`] share a bit with `mask`.
    #[must_use]
    pub fn with_mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Visits every shape that comes within the sweep's margin, and some others. Blocks may give a box twice.
    pub(crate) fn search(&self, sweep: &Sweep, visit: &mut Visit<'_>) {
        let mut limit = Some(WHOLE);
        for index in 0..self.bodies.len() {
            let (Some(Body { source, pose }), Some(so_far)) = (&self.bodies.get(index), limit) else { return };
            let mut search = Search { pose, body: index as u32, mask: self.mask, limit: so_far, visit };
            let course = &Course::new(sweep, pose);
            limit = match source {
                Source::World(world) => search.through_world(world, course),
                Source::Blocks(blocks) => search.through_blocks(*blocks, course),
            };
        }
    }
}

/// A search of one body. Its methods give the fraction that still matters, as a [`Visit`] does.
struct Search<'a, 'v> {
    pose: &'a Pose,
    body: u32,
    mask: u32,
    limit: Fraction,
    visit: &'a mut Visit<'v>,
}

/// A child that waits, and how far along the course it begins.
type Waiting = (i32, Child);

impl Search<'_, '_> {
    fn offer(&mut self, shape: &Shape<'_>, leaf: Child, tag: Tag) -> Option<Fraction> {
        if tag.kinds & self.mask != 0 {
            self.limit = (self.visit)(&Placed { shape, pose: self.pose }, &Label { body: self.body, leaf, tag })?;
        }
        Some(self.limit)
    }

    #[inline(never)]
    fn through_world(&mut self, world: &World<'_>, course: &Course) -> Option<Fraction> {
        let (mut probe, mut probed) = (Probe::new(course, &world.cells), WHOLE);
        let mut waiting = heapless::Vec::<Waiting, { (WIDTH - 1) * MAX_DEPTH + 1 }>::new();
        let mut next = Some(Child::ROOT);
        loop {
            if self.limit < probed {
                probed = self.limit;
                probe.end_at(course, &world.cells, probed);
            }
            let child = match next.take() {
                Some(child) => child,
                None => match waiting.pop() {
                    Some((distance, _)) if distance > probe.farthest => continue,
                    Some((_, child)) => child,
                    None => return Some(self.limit),
                },
            };
            if child.holds() != Holds::Node {
                let (tag, shape) = world.record(child).surely_some()?;
                self.offer(&shape, child, tag)?;
                continue;
            }
            let node = world.nodes.get(child.index()).surely_some()?;
            let (mut met, mut nearest) = (probe.meet(node), None::<Waiting>);
            while met.slots != 0 {
                let slot = met.slots.trailing_zeros() as usize % WIDTH;
                met.slots &= met.slots - 1;
                let found = (met.distances[slot], child_of(node, slot));
                if found.1 == Child::ROOT {
                    continue;
                }
                nearest = Some(match nearest {
                    None => found,
                    Some(other) => {
                        let (near, far) = if found.0 < other.0 { (found, other) } else { (other, found) };
                        waiting.push(far).surely();
                        near
                    }
                });
            }
            next = nearest.map(|(_, child)| child);
        }
    }

    #[inline(never)]
    fn through_blocks(&mut self, blocks: &dyn Blocks, course: &Course) -> Option<Fraction> {
        let (mut stretches, mut limit) = (Stretches::new(course, blocks), Some(self.limit));
        while let Some(region) = stretches.next(limit?) {
            blocks.boxes_in(&region, &mut |bounds, tag| {
                limit = limit.and_then(|_| self.offer(&Shape::Box(in_steps(bounds)), Child::ROOT, tag));
            });
        }
        limit
    }
}
