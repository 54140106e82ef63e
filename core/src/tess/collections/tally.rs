//! Counts by key, each set of them known by one word.
//!
//! A tally is a binary trie without unary nodes (Okasaki and Gill, "Fast mergeable integer maps", 1998), whose nodes
//! are shared through the table. So equal tallies are equal words, and one that differs from another in a single count
//! adds only the path to that key, however many keys they hold.

use crate::tess::collections::ranked::{Full, Indexed, List};
use crate::tess::collections::table::{Entry, Table, tag};

/// Keys are above zero and below this.
const NODE: u32 = 3 << 30;

/// The most branches on the way to a key.
pub(crate) const MAX_DEPTH: u32 = u32::BITS;

/// Nothing (zero), a key that is counted once, or `NODE` with an index in the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally(u32);

impl Tally {
    pub const EMPTY: Self = Self(0);
    /// Equal to no tally that is ever made.
    pub const UNKNOWN: Self = Self(u32::MAX);

    /// One key counted once, or nothing if that is zero.
    pub const fn of(key: u32) -> Self {
        Self(key)
    }

    /// What [`Self::of`] was given, or else `NODE` or more.
    pub const fn word(self) -> u32 {
        self.0
    }
}

#[derive(Clone, Copy)]
enum Node {
    Leaf {
        key: u32,
        count: i32,
    },
    /// The upper half has the keys from `middle` on. All keys agree with it above its lowest set bit.
    Branch {
        middle: u32,
        halves: [Tally; 2],
    },
}

pub(crate) struct Tallies<'a> {
    pub table: Table<'a>,
    /// The branches above the key that is being changed.
    pub path: List<'a, Tally>,
}

impl Tallies<'_> {
    /// The entry of a tally that is a node. Its value is free for any use.
    #[inline]
    pub fn entry(&mut self, tally: Tally) -> Option<&mut Entry> {
        self.table.entries.at_mut(tally.0 ^ NODE)
    }

    #[inline]
    fn node(&self, tally: Tally) -> Node {
        match self.table.entries.get((tally.0 ^ NODE) as usize).map(|entry| entry.key) {
            Some([tag::BRANCH, middle, low, high]) => Node::Branch { middle, halves: [Tally(low), Tally(high)] },
            Some([_, key, count, _]) => Node::Leaf { key, count: count as i32 },
            None => Node::Leaf { key: tally.0, count: (tally != Tally::EMPTY).into() },
        }
    }

    /// The highest key up to `limit`, and its count. Both are zero if there is none.
    #[inline(never)]
    pub fn at_most(&self, mut tally: Tally, limit: u32) -> (u32, i32) {
        let mut next_lower = Tally::EMPTY;
        loop {
            match self.node(tally) {
                Node::Leaf { key, count } if key <= limit => return (key, count),
                Node::Leaf { .. } => tally = core::mem::take(&mut next_lower),
                Node::Branch { middle, halves: [low, high] } if middle <= limit => (next_lower, tally) = (low, high),
                Node::Branch { halves: [low, _], .. } => tally = low,
            }
        }
    }

    pub fn count(&self, tally: Tally, key: u32) -> i32 {
        let (found, count) = self.at_most(tally, key);
        if found == key { count } else { 0 }
    }

    /// The same tally with the count of one key changed.
    #[inline(never)]
    pub fn change(&mut self, mut tally: Tally, key: u32, change: Change) -> Result<Tally, Full> {
        let mut changed = loop {
            let other = match self.node(tally) {
                Node::Branch { middle, halves } if (key ^ middle) >> 1 >> middle.trailing_zeros().min(31) == 0 => {
                    self.path.add(tally)?;
                    tally = halves[usize::from(key >= middle)];
                    continue;
                }
                Node::Leaf { key: found, count } if found == key => break self.leaf(key, change.of(count))?,
                Node::Leaf { key: other, .. } | Node::Branch { middle: other, .. } => other,
            };
            let bit = 1 << ((key ^ other) | 1).ilog2();
            let (middle, leaf) = ((key | bit) & !(bit - 1), self.leaf(key, change.of(0))?);
            break self.branch(middle, if key >= middle { [tally, leaf] } else { [leaf, tally] })?;
        };
        while let Some(Node::Branch { middle, mut halves }) = self.path.pop().map(|parent| self.node(parent)) {
            halves[usize::from(key >= middle)] = changed;
            changed = self.branch(middle, halves)?;
        }
        Ok(changed)
    }

    fn leaf(&mut self, key: u32, count: i32) -> Result<Tally, Full> {
        Ok(match count {
            0 => Tally::EMPTY,
            1 => Tally(key),
            _ => Tally(NODE | self.table.intern([tag::LEAF, key, count as u32, 0])?),
        })
    }

    fn branch(&mut self, middle: u32, halves: [Tally; 2]) -> Result<Tally, Full> {
        Ok(match halves {
            [Tally::EMPTY, only] | [only, Tally::EMPTY] => only,
            [low, high] => Tally(NODE | self.table.intern([tag::BRANCH, middle, low.0, high.0])?),
        })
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
