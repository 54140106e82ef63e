//! A hash table that interns terms of four words: each gets an index that never changes, and a value.

use crate::base::index::{Indexed, NONE};
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::math::hash::scale_below;
use crate::tess::failure::Stop;

/// Four words, of which the first is a [`tag`] that says what the others mean.
pub(crate) type Term = [u32; 4];

/// The kinds of term. They share one table so that they share its spare room.
pub(crate) mod tag {
    /// An item of a tally, and its count.
    pub const COUNT: u32 = 0;
    /// The middle item of a tally, and its two halves.
    pub const BRANCH: u32 = 1;
    /// A region, and the hash of a line that has it on the left. The value says that it was seen.
    pub const SIDE: u32 = 2;
    /// A region, x and y. The value counts the borders of the region that start there, less those that end.
    pub const END: u32 = 3;
    /// A region. The value says that it is open toward the edge of the domain.
    pub const OPEN: u32 = 4;
}

/// How many buckets each old one becomes when they are full. More means less rehashing and more memory touched.
const GROWTH: usize = 4;

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub term: Term,
    pub value: i32,
    /// The next entry in its bucket.
    next: u32,
}

pub(crate) struct Table<'a> {
    /// The first entry in each.
    buckets: List<'a, u32>,
    pub entries: List<'a, Entry>,
}

impl<'a> Table<'a> {
    pub const fn new(buckets: List<'a, u32>, entries: List<'a, Entry>) -> Self {
        Self { buckets, entries }
    }

    /// The index of the entry for `term`, which is made with the value 0 if it is new.
    pub fn intern(&mut self, term: Term) -> Result<u32, Stop> {
        if self.buckets.capacity() == 0 {
            return Err(Stop::OutOfScratch);
        }
        if self.entries.len() >= self.buckets.len() && self.buckets.len() < self.buckets.capacity() {
            self.add_buckets()?;
        }
        let bucket = bucket_of(&mut self.buckets, &term)?;
        let mut index = *bucket;
        while let Some(entry) = self.entries.at(index) {
            if entry.term == term {
                return Ok(index);
            }
            index = entry.next;
        }
        *bucket = self.entries.add(Entry { term, value: 0, next: *bucket })?;
        Ok(*bucket)
    }

    /// The value of the entry for `term`, which is made if it is new.
    pub fn value(&mut self, term: Term) -> Result<&mut i32, Stop> {
        let index = self.intern(term)?;
        Ok(&mut self.entries.at_mut(index).or_internal()?.value)
    }

    /// Buckets are taken as the entries grow, so that scratch which is not needed stays untouched.
    #[cold]
    fn add_buckets(&mut self) -> Result<(), Stop> {
        let count = (self.entries.len() + 1).saturating_mul(GROWTH).min(self.buckets.capacity());
        self.buckets.truncate(0);
        for _ in 0..count {
            self.buckets.push(NONE).or_internal()?;
        }
        for (index, entry) in (0..).zip(self.entries.iter_mut()) {
            entry.next = core::mem::replace(bucket_of(&mut self.buckets, &entry.term)?, index);
        }
        Ok(())
    }
}

fn bucket_of<'a>(buckets: &'a mut [u32], term: &Term) -> Result<&'a mut u32, Stop> {
    let bucket = scale_below((hash_words(term) >> 32) as u32, buckets.len() as u32);
    Ok(buckets.at_mut(bucket).or_internal()?)
}

/// A hash of 64 bits, of which the high ones are the best.
pub(crate) fn hash_words(words: &[u32]) -> u64 {
    let absorb = |hash: u64, &word: &u32| {
        (hash ^ hash >> 29 ^ u64::from(word)).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    };
    words.iter().fold(0, absorb)
}
