//! A hash table whose entries keep their index.

use super::list::{Append, Full, Indexed, List, NONE};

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
    pub fn new(mut heads: List<'a, u32>, entries: List<'a, Entry>) -> Self {
        // Scratch that the job does not need should stay untouched.
        while heads.len() < 1 << 20 && heads.push(NONE).is_ok() {}
        Self { heads: heads.into_slice(), entries }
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

    #[inline(never)]
    pub fn value(&mut self, key: Key) -> Result<&mut i32, Full> {
        let index = self.intern(key)?;
        Ok(&mut self.entries.at_mut(index).ok_or(Full)?.value)
    }
}

/// Folds a word into a hash.
#[inline(never)]
pub(super) fn mix(hash: u64, word: u32) -> u64 {
    (hash ^ hash >> 29 ^ u64::from(word)).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
