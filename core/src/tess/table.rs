//! A hash table whose entries keep their index.

use super::budget::list_in;
use super::list::{Append, Full, Indexed, List, NONE};
use crate::scratch::Scratch;

/// Four words, of which the first says what the others mean.
pub(super) type Key = [u32; 4];

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub key: Key,
    pub value: i32,
    next: u32,
}

pub(super) struct Table<'a> {
    heads: &'a mut [u32],
    pub entries: List<'a, Entry>,
}

impl<'a> Table<'a> {
    pub fn new(scratch: &mut Scratch<'a>, bytes: usize) -> Result<Self, Full> {
        let buckets = (bytes / 256).min(1 << 20);
        Ok(Self { heads: scratch.take(buckets + 1, NONE)?, entries: list_in(scratch, bytes - 4 * buckets)? })
    }

    /// The index of the entry for `key`, which is made with the value 0 if it is new.
    pub fn intern(&mut self, key: Key) -> Result<u32, Full> {
        let hash = key.iter().fold(0, |hash, &word| mix(hash, word)) >> 32;
        let bucket = (hash * self.heads.len() as u64) >> 32;
        let head = self.heads.at_mut(bucket as u32).ok_or(Full)?;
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

    pub fn value(&mut self, key: Key) -> Result<&mut i32, Full> {
        let index = self.intern(key)?;
        Ok(&mut self.entries.at_mut(index).ok_or(Full)?.value)
    }
}

/// Folds a word into a hash.
pub(super) fn mix(hash: u64, word: u32) -> u64 {
    (hash ^ hash >> 29 ^ u64::from(word)).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
