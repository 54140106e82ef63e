//! Counts of items, each set of them known by one word.
//!
//! A tally is a binary trie without unary nodes (Okasaki and Gill, "Fast mergeable integer maps", 1998), whose nodes
//! are shared through the table. So equal tallies are equal words, and one that differs from another in a single count
//! adds only the path to that item, however many items they hold.

use super::table::{Entry, Table, tag};
use crate::base::index::Indexed;
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::tess::failure::{Stop, push_counted};

/// Marks a tally that is a node in the table. Items are above zero and below this.
const NODE: u32 = 3 << 30;

/// Nothing (zero), an item that is counted once, or `NODE` with an index in the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally(u32);

impl Tally {
    pub const EMPTY: Self = Self(0);
    /// Equal to no tally that is ever made.
    pub const UNKNOWN: Self = Self(u32::MAX);
    /// The most branches on the way to an item.
    pub const MAX_DEPTH: u32 = u32::BITS;

    /// One item counted once, or nothing if that is zero.
    pub const fn of(item: u32) -> Self {
        debug_assert!(item < NODE);
        Self(item)
    }

    /// What [`Self::of`] was given, or else a number above all items.
    pub const fn word(self) -> u32 {
        self.0
    }

    /// Its index in the table, or one past the end of any table if it is no node.
    const fn index(self) -> u32 {
        self.0 ^ NODE
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Change {
    Add(i32),
    /// Flips the lowest bit of the count.
    Toggle,
}

impl Change {
    const fn of(self, count: i32) -> i32 {
        match self {
            Self::Add(amount) => count.wrapping_add(amount),
            Self::Toggle => count ^ 1,
        }
    }
}

#[derive(Clone, Copy)]
enum Node {
    Count { item: u32, count: i32 },
    Branch(Branch),
}

#[derive(Clone, Copy)]
struct Branch {
    /// The upper half has the items from this one on. All items agree with it above its lowest set bit.
    middle: u32,
    halves: [Tally; 2],
}

impl Branch {
    /// The branch that parts `item`, counted in `tally`, from `other`, which lies in `others`.
    fn parting(item: u32, tally: Tally, other: u32, others: Tally) -> Self {
        debug_assert_ne!(item, other);
        let first_difference = 1 << ((item ^ other) | 1).ilog2();
        let middle = (item | first_difference) & !(first_difference - 1);
        Self { middle, halves: if item >= middle { [others, tally] } else { [tally, others] } }
    }

    /// Whether an item belongs in one of the halves.
    fn has_room_for(&self, item: u32) -> bool {
        (item ^ self.middle) >> 1 >> self.middle.trailing_zeros() == 0
    }

    fn half_for(&mut self, item: u32) -> &mut Tally {
        &mut self.halves[usize::from(item >= self.middle)]
    }
}

pub(crate) struct Tallies<'a> {
    pub table: Table<'a>,
    /// The branches above the item that is being changed. They are in scratch to spare the stack.
    pub path: List<'a, Tally>,
}

impl Tallies<'_> {
    /// The entry of a tally that is a node. Its value is free for any use.
    pub fn entry(&mut self, tally: Tally) -> Option<&mut Entry> {
        self.table.entries.at_mut(tally.index())
    }

    /// The highest item up to `limit`, and its count. Both are zero if there is none.
    #[inline(never)] // It is seldom called, from many places.
    pub fn at_most(&self, mut tally: Tally, limit: u32) -> (u32, i32) {
        let mut next_lower = Tally::EMPTY;
        loop {
            match self.node(tally) {
                Node::Count { item, count } if item <= limit => return (item, count),
                Node::Count { .. } => tally = core::mem::take(&mut next_lower),
                Node::Branch(Branch { middle, halves }) if middle <= limit => [next_lower, tally] = halves,
                Node::Branch(Branch { halves: [lower, _], .. }) => tally = lower,
            }
        }
    }

    pub fn count(&self, tally: Tally, item: u32) -> i32 {
        let (found, count) = self.at_most(tally, item);
        if found == item { count } else { 0 }
    }

    /// The same tally with the count of one item changed.
    pub fn change(&mut self, tally: Tally, item: u32, change: Change) -> Result<Tally, Stop> {
        debug_assert!((1..NODE).contains(&item) && self.path.is_empty());
        let bottom = self.descend(tally, item)?;
        let mut changed = match self.node(bottom) {
            Node::Count { item: found, count } if found == item => self.intern_count(item, change.of(count))?,
            Node::Count { item: other, .. } | Node::Branch(Branch { middle: other, .. }) => {
                let new = self.intern_count(item, change.of(0))?;
                self.intern_branch(Branch::parting(item, new, other, bottom))?
            }
        };
        while let Some(parent) = self.path.pop() {
            let mut branch = self.branch(parent).or_internal()?;
            *branch.half_for(item) = changed;
            changed = self.intern_branch(branch)?;
        }
        Ok(changed)
    }

    /// Goes toward an item for as long as it belongs under a branch, and leaves those branches in the path.
    fn descend(&mut self, mut tally: Tally, item: u32) -> Result<Tally, Stop> {
        while let Some(mut branch) = self.branch(tally)
            && branch.has_room_for(item)
        {
            push_counted(&mut self.path, tally)?;
            tally = *branch.half_for(item);
        }
        Ok(tally)
    }

    fn node(&self, tally: Tally) -> Node {
        match self.table.entries.at(tally.index()).map(|entry| entry.term) {
            Some([tag::BRANCH, middle, low, high]) => {
                Node::Branch(Branch { middle, halves: [Tally(low), Tally(high)] })
            }
            Some([kind, item, count, _]) => {
                debug_assert_eq!(kind, tag::COUNT);
                Node::Count { item, count: count as i32 }
            }
            None => {
                debug_assert!(tally.0 < NODE);
                Node::Count { item: tally.0, count: (tally != Tally::EMPTY).into() }
            }
        }
    }

    fn branch(&self, tally: Tally) -> Option<Branch> {
        match self.node(tally) {
            Node::Branch(branch) => Some(branch),
            Node::Count { .. } => None,
        }
    }

    fn intern_count(&mut self, item: u32, count: i32) -> Result<Tally, Stop> {
        Ok(match count {
            0 => Tally::EMPTY,
            1 => Tally(item),
            _ => Tally(NODE | self.table.intern([tag::COUNT, item, count as u32, 0])?),
        })
    }

    fn intern_branch(&mut self, branch: Branch) -> Result<Tally, Stop> {
        Ok(match branch.halves {
            [Tally::EMPTY, only] | [only, Tally::EMPTY] => only,
            [low, high] => Tally(NODE | self.table.intern([tag::BRANCH, branch.middle, low.0, high.0])?),
        })
    }
}

#[cfg(test)]
mod tests {
    use std::boxed::Box;
    use std::collections::BTreeMap;

    use super::*;
    use crate::math::hash::Random;

    #[test]
    fn a_tally_counts_as_a_map_does_and_equal_ones_are_one_word() {
        let (mut buckets, mut entries) = (Box::new_uninit_slice(999), Box::new_uninit_slice(1 << 16));
        let (mut random, mut path) = (Random::new(1), Box::new_uninit_slice(Tally::MAX_DEPTH as usize));
        let table = Table::new(List::new(&mut buckets), List::new(&mut entries));
        let mut tallies = Tallies { table, path: List::new(&mut path) };
        let (mut tally, mut counts) = (Tally::EMPTY, BTreeMap::new());
        let mut item = || 1 + (random.below(3) << 30 | random.below(4) << random.below(28));
        for round in 0..2000 {
            let (changed, limit, amount) = (item(), item(), round % 3 - 1);
            tally = tallies.change(tally, changed, Change::Add(amount)).unwrap();
            *counts.entry(changed).or_insert(0) += amount;
            counts.retain(|_, count| *count != 0);
            let expected = counts.range(..=limit).next_back().map_or((0, 0), |(&item, &count)| (item, count));
            assert_eq!(tallies.at_most(tally, limit), expected);
        }
        let add = |tally, (&item, &count)| tallies.change(tally, item, Change::Add(count)).unwrap();
        assert_eq!(counts.iter().fold(Tally::EMPTY, add), tally);
    }
}
