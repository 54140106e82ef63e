//! The memory that a body is built in.
//!
//! A block is drafted in the spare words above all others, since its length is seldom known beforehand. A bake leaves
//! it there. A live world's `Ledger` moves it to a free place, if there is one.

use super::ledger::{BLOCK_HEAD, Keeper};
use crate::Error;
use crate::base::index::Indexed;
use crate::base::invariant::Invariant;
use crate::nav::blob::body::{Body, Long};
use crate::nav::blob::header::{HEADER_SIZE, LARGEST_BLOB};

/// Words in the largest body.
pub(crate) const MOST_WORDS: usize = (LARGEST_BLOB as usize - HEADER_SIZE) / size_of::<Long>();

pub(crate) struct Store<'a> {
    words: &'a mut [Long],
    /// The words from here on are spare.
    pub top: u32,
    ledger: Option<&'a mut dyn Keeper>,
}

/// A block that is being written. It fails with [`Error::Full`], as all that takes words from a store does.
pub(crate) struct Draft<'a> {
    pub spare: &'a mut [Long],
    pub len: usize,
}

impl Draft<'_> {
    pub fn push(&mut self, word: Long) -> Result<(), Error> {
        *self.spare.get_mut(self.len).ok_or(Error::Full)? = word;
        self.len += 1;
        Ok(())
    }

    /// The words from `first` on.
    pub fn from(&mut self, first: usize) -> &mut [Long] {
        self.spare.get_mut(first..self.len).surely()
    }
}

impl<'a> Store<'a> {
    pub fn new(memory: &'a mut [u8], top: u32, ledger: Option<&'a mut dyn Keeper>) -> Self {
        let words = memory.as_chunks_mut().0;
        let usable = words.len().min(MOST_WORDS);
        Self { words: words.split_at_mut(usable).0, top, ledger }
    }

    pub fn capacity(&self) -> usize {
        self.words.len()
    }

    pub fn body(&self) -> Body<'_> {
        Body(self.words.get(..self.top as usize).surely())
    }

    /// The words in use, and the spare ones.
    pub fn split(&mut self) -> (&mut [Long], &mut [Long]) {
        self.words.split_at_mut_checked(self.top as usize).surely()
    }

    pub fn draft(&mut self) -> (Body<'_>, Draft<'_>) {
        let head = if self.ledger.is_some() { BLOCK_HEAD as usize } else { 0 };
        let (used, spare) = self.split();
        (Body(used), Draft { spare: spare.get_mut(head..).unwrap_or_default(), len: 0 })
    }

    /// Keeps the last draft, of `len` words, and gives its address.
    pub fn keep(&mut self, len: usize) -> u32 {
        match &mut self.ledger {
            Some(ledger) => ledger.place_draft(self.words, &mut self.top, len as u32),
            None => {
                self.top += len as u32;
                self.top - len as u32
            }
        }
    }

    pub fn add(&mut self, block: impl IntoIterator<Item = Long>) -> Result<u32, Error> {
        let (_, mut draft) = self.draft();
        block.into_iter().try_for_each(|word| draft.push(word))?;
        let len = draft.len;
        Ok(self.keep(len))
    }

    /// Adds words that stay for good. They must come before all blocks.
    pub fn add_fixed(&mut self, count: u32) -> Result<(), Error> {
        self.split().1.get_mut(..count as usize).ok_or(Error::Full)?.fill([0; 8]);
        self.top += count;
        Ok(())
    }

    pub fn write(&mut self, address: u32, words: impl IntoIterator<Item = Long>) {
        for (word, address) in words.into_iter().zip(address..) {
            if let Some(place) = self.words.at_mut(address).surely_some() {
                *place = word;
            }
        }
    }

    /// Notes that a block of the old world is no part of the new one. It can be read until the change is over.
    pub fn retire(&mut self, address: u32) {
        if let Some(ledger) = self.ledger.as_mut().surely_some() {
            ledger.retire(self.words, address);
        }
    }

    /// Ends a change to a live world: frees the blocks that it retired or, if it is given up, those that it added.
    pub fn end_change(&mut self, is_kept: bool) {
        if let Some(ledger) = &mut self.ledger {
            ledger.end_change(self.words, &mut self.top, is_kept);
        }
    }
}
