//! A hash table whose entries keep their index.

use crate::tess::collections::ranked::{Full, Indexed, List, NONE};

/// The first word of each kind of key.
pub(crate) mod tag {
    /// A key of a tally, and its count.
    pub const LEAF: u32 = 0;
    /// The middle key of a tally, and its two halves.
    pub const BRANCH: u32 = 1;
    /// Region and the hash of a line that has it on the left. The value says that it was seen.
    pub const SIDE: u32 = 2;
    /// Region, x and y. The value counts the borders of the region that start there, less those that end.
    pub const END: u32 = 3;
    /// Region. The value says that the edge of the grid closes it.
    pub const OPEN: u32 = 4;
}

/// How many buckets each old one becomes when they are full. More means less rehashing and more memory touched.
const GROWTH: usize = 4;

/// Four words, of which the first says what the others mean.
pub(crate) type Key = [u32; 4];

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub key: Key,
    pub value: i32,
    next: u32,
}

pub(crate) struct Table<'a> {
    heads: List<'a, u32>,
    pub entries: List<'a, Entry>,
}

impl<'a> Table<'a> {
    pub const fn new(heads: List<'a, u32>, entries: List<'a, Entry>) -> Self {
        Self { heads, entries }
    }

    /// The index of the entry for `key`, which is made with the value 0 if it is new.
    pub fn intern(&mut self, key: Key) -> Result<u32, Full> {
        if self.entries.len() >= self.heads.len() && self.heads.len() < self.heads.capacity() {
            self.add_buckets()?;
        }
        let head = head_of(&mut self.heads, &key)?;
        let mut index = *head;
        while let Some(entry) = self.entries.at(index) {
            if entry.key == key {
                return Ok(index);
            }
            index = entry.next;
        }
        *head = self.entries.add(Entry { key, value: 0, next: *head })?;
        Ok(*head)
    }

    /// Buckets are taken as the entries grow, so that scratch which the job does not need stays untouched.
    #[cold]
    fn add_buckets(&mut self) -> Result<(), Full> {
        let count = (self.entries.len() + 1).saturating_mul(GROWTH);
        self.heads.truncate(0);
        while self.heads.len() < count && self.heads.push(NONE).is_ok() {}
        for (index, entry) in (0..).zip(self.entries.iter_mut()) {
            entry.next = core::mem::replace(head_of(&mut self.heads, &entry.key)?, index);
        }
        Ok(())
    }

    #[inline(never)]
    pub fn value(&mut self, key: Key) -> Result<&mut i32, Full> {
        let index = self.intern(key)?;
        Ok(&mut self.entries.at_mut(index).ok_or(Full)?.value)
    }
}

fn head_of<'a>(heads: &'a mut [u32], key: &Key) -> Result<&'a mut u32, Full> {
    let hash = key.iter().fold(0, |hash, &word| mix(hash, word)) >> 32;
    let bucket = (hash * heads.len() as u64) >> 32;
    heads.at_mut(bucket as u32).ok_or(Full)
}

/// Folds a word into a hash.
pub(crate) fn mix(hash: u64, word: u32) -> u64 {
    (hash ^ hash >> 29 ^ u64::from(word)).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
