//! Visits the shapes near a sweep, about in the order in which it comes to them.

use super::blocks::{Blocks, Stretches, in_steps};
use super::body::{Body, Source};
use super::course::Course;
use super::probe::{ALL_SLOTS, Probe};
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
    /// A scene of these bodies. Hits name a body by its index.
    pub fn new(bodies: &'a [Body<'a>]) -> Self {
        Self { bodies: bodies.into(), mask: u32::MAX }
    }

    /// A scene of bodies that lie inside structs of the caller's.
    ///
    /// # Safety
    /// Each of them must be aligned.
    pub unsafe fn strided(bodies: Strided<'a, Body<'a>>) -> Self {
        Self { bodies, mask: u32::MAX }
    }

    /// The same scene with only those shapes whose [`Tag::kinds`] share a bit with `mask`.
    #[must_use]
    pub fn with_mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Whether `is_so` holds for any of the shapes that [`Self::search`] visits.
    #[inline]
    pub(crate) fn any(&self, sweep: &Sweep, is_so: impl Fn(&Placed<'_>) -> bool) -> bool {
        let mut is_found = false;
        self.search(sweep, &mut |shape, _| {
            is_found = is_so(shape);
            (!is_found).then_some(WHOLE)
        });
        is_found
    }

    /// Visits every shape that comes within the sweep's margin, and some others. Blocks may give a box twice.
    pub(crate) fn search(&self, sweep: &Sweep, visit: &mut Visit<'_>) {
        let mut search = Search { sweep, mask: self.mask, label: Label::default(), limit: WHOLE, visit };
        // SAFETY: both constructors vouch for the alignment.
        while let Some(Body { source, pose }) = unsafe { self.bodies.get_aligned(search.label.body as usize) } {
            let goes_on = match source {
                Source::World(world) => search.through_world(world, pose),
                Source::Blocks(blocks) => search.through_blocks(*blocks, pose),
            };
            if goes_on.is_none() {
                return;
            }
            search.label.body += 1;
        }
    }
}

/// Its methods give `None` when the visitor has ended it.
struct Search<'a, 'v> {
    sweep: &'a Sweep,
    mask: u32,
    /// The shape at hand.
    label: Label,
    limit: Fraction,
    visit: &'a mut Visit<'v>,
}

impl Search<'_, '_> {
    fn offer(&mut self, shape: &Shape<'_>, pose: &Pose) -> Option<()> {
        if self.label.tag.kinds & self.mask != 0 {
            self.limit = (self.visit)(&Placed { shape, pose }, &self.label)?;
        }
        Some(())
    }

    /// Goes depth first, nearest child first. The others are tested again on the way back, against what is then left of
    /// the course, so each level of the tree takes one word of stack.
    #[inline(never)]
    fn through_world(&mut self, world: &World<'_>, pose: &Pose) -> Option<()> {
        let (course, mut probe, mut probed) = (&Course::new(self.sweep, pose), Probe::default(), self.limit);
        probe.aim(course, &world.cells);
        probe.end_at(course, &world.cells, probed);
        let (mut waiting, mut depth) = ([0u32; MAX_DEPTH], 0);
        let (mut index, mut slots) = (0, ALL_SLOTS);
        loop {
            let node = world.nodes.get(index).surely_some()?;
            let (met, nearest) = probe.meet(node, slots);
            let (child, others) = (child_of(node, nearest), met & !(1 << nearest));
            *waiting.get_mut(depth).surely_some()? = (index as u32) << WIDTH | others;
            depth += usize::from(others != 0);
            if met != 0 && child != Child::ROOT {
                if child.holds() == Holds::Node {
                    (index, slots) = (child.index(), ALL_SLOTS);
                    continue;
                }
                self.label.leaf = child;
                if let Some(shape) = &world.record(child, &mut self.label.tag) {
                    self.offer(shape, pose)?;
                }
                if self.limit < probed {
                    probed = self.limit;
                    probe.end_at(course, &world.cells, probed);
                }
            }
            let Some(&earlier) = depth.checked_sub(1).and_then(|level| waiting.get(level)) else { return Some(()) };
            (index, slots, depth) = ((earlier >> WIDTH) as usize, earlier & ALL_SLOTS, depth - 1);
        }
    }

    #[inline(never)]
    fn through_blocks(&mut self, blocks: &dyn Blocks, pose: &Pose) -> Option<()> {
        let course = &Course::new(self.sweep, pose);
        let (mut stretches, mut goes_on) = (Stretches::new(course, blocks), Some(()));
        self.label.leaf = Child::ROOT;
        while let Some(region) = &stretches.next(self.limit) {
            blocks.boxes_in(region, &mut |bounds, tag| {
                self.label.tag = tag;
                goes_on = goes_on.and_then(|()| self.offer(&Shape::Box(in_steps(bounds)), pose));
            });
            goes_on?;
        }
        Some(())
    }
}
