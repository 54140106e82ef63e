//! The parts while they are searched for, and changes to them that can be undone.

use heapless::Vec;

use crate::Error;
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::shapes::geometry::{Bounds, Convex};

/// The most parts that one trial may change. More would let a change settle farther out.
const MOST_CHANGES: usize = 48;

/// Parts that overlap something. Only a pile of thousands has more, and those are overlooked.
pub(crate) type Neighbours<'a> = Vec<&'a Convex, 256>;

/// A part keeps its index. Where one is taken out, its place is vacant until another is added.
pub(crate) struct Cover<'a> {
    parts: List<'a, Convex>,
    /// Each part's bounds again, to be scanned quickly.
    bounds: List<'a, Bounds>,
    count: usize,
    /// During a trial: the parts that it changed, as they were before.
    changes: List<'a, (usize, Convex)>,
    is_on_trial: bool,
}

impl<'a> Cover<'a> {
    pub fn scratch_size(size: ScratchSize, capacity: usize) -> ScratchSize {
        size.add::<Convex>(capacity).add::<Bounds>(capacity).add::<(usize, Convex)>(MOST_CHANGES)
    }

    pub fn new(capacity: usize, scratch: &mut Scratch<'a>) -> Result<Self, Error> {
        Ok(Self {
            parts: scratch.take_list(capacity).or_internal()?,
            bounds: scratch.take_list(capacity).or_internal()?,
            count: 0,
            changes: scratch.take_list(MOST_CHANGES).or_internal()?,
            is_on_trial: false,
        })
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// One more than the last index.
    pub fn places(&self) -> usize {
        self.parts.len()
    }

    pub fn get(&self, index: usize) -> &Convex {
        self.parts.get(index).unwrap_or(&Convex::VACANT)
    }

    pub fn parts(&self) -> impl Iterator<Item = (usize, &Convex)> + Clone {
        self.parts.iter().enumerate().filter(|(_, part)| !part.is_vacant())
    }

    /// The indices of the parts whose bounds meet these.
    #[inline(always)]
    pub fn meeting(&self, bounds: Bounds) -> impl Iterator<Item = usize> + Clone {
        self.bounds.iter().enumerate().filter(move |(_, own)| own.overlaps(&bounds)).map(|(index, _)| index)
    }

    /// Those parts themselves, as far as `counts` accepts their indices.
    pub fn neighbours(&self, bounds: Bounds, counts: impl Fn(usize) -> bool) -> Neighbours<'_> {
        let mut found = Neighbours::new();
        self.meeting(bounds).filter(|&index| counts(index)).for_each(|index| _ = found.push(self.get(index)));
        found
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds.iter().fold(Bounds::NONE, |all, &own| all.hull(own))
    }

    /// Gives the part's index, or `None` if there is no room for it.
    pub fn add(&mut self, part: &Convex) -> Option<usize> {
        let index = self.bounds.iter().position(|bounds| *bounds == Bounds::NONE).unwrap_or(self.places());
        if index == self.places() {
            self.parts.push(Convex::VACANT).ok()?;
            self.bounds.push(Bounds::NONE).surely();
        }
        self.set(index, part).then_some(index)
    }

    pub fn clear(&mut self) {
        debug_assert!(!self.is_on_trial);
        self.parts.truncate(0);
        self.bounds.truncate(0);
        self.count = 0;
    }

    pub fn remove(&mut self, index: usize) -> Convex {
        let part = *self.get(index);
        self.set(index, &Convex::VACANT);
        part
    }

    /// Does nothing, and says so, if the trial has changed as many parts as it may.
    pub fn set(&mut self, index: usize, part: &Convex) -> bool {
        let (old, is_noted) = (*self.get(index), self.changes.iter().any(|change| change.0 == index));
        if self.is_on_trial && !is_noted && self.changes.push((index, old)).is_err() {
            return false;
        }
        self.put(index, part);
        true
    }

    fn put(&mut self, index: usize, part: &Convex) {
        if let Some((slot, bounds)) = self.parts.get_mut(index).zip(self.bounds.get_mut(index)).surely_some() {
            self.count = self.count + usize::from(!part.is_vacant()) - usize::from(!slot.is_vacant());
            (*slot, *bounds) = (*part, part.bounds);
        }
    }

    pub fn start_trial(&mut self) {
        debug_assert!(!self.is_on_trial);
        self.is_on_trial = true;
    }

    /// The box around all that the trial has changed.
    pub fn changed(&self) -> Bounds {
        self.changes.iter().fold(Bounds::NONE, |all, (index, old)| all.hull(old.bounds).hull(self.get(*index).bounds))
    }

    /// The index of one of the parts that the trial has changed.
    pub fn changed_part(&self, rank: usize) -> Option<usize> {
        self.changes.get(rank).map(|change| change.0)
    }

    /// Goes to the parts as they were before the trial, or from there back again.
    pub fn flip(&mut self) {
        for change in 0..self.changes.len() {
            let Some(&(index, other)) = self.changes.get(change) else { break };
            let current = *self.get(index);
            self.put(index, &other);
            self.changes.get_mut(change).into_iter().for_each(|change| change.1 = current);
        }
    }

    pub fn end_trial(&mut self, keeps: bool) {
        if !keeps {
            self.flip();
        }
        self.changes.truncate(0);
        self.is_on_trial = false;
    }
}
