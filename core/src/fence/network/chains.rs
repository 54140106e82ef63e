//! Singly linked lists of slot numbers, which is all the bookkeeping that a fence needs: hash buckets, the spans at a
//! pole, the breaks in a span, and free slots.

use core::mem::replace;

use crate::Error;
use crate::base::index::{Indexed, NONE};
use crate::base::invariant::Invariant;
use crate::math::hash::scale_below;

/// A family of chains over one set of items. Each item is in at most one chain.
#[derive(Debug)]
pub(super) struct Chains<'a> {
    /// The first item of each chain, then the successor of each item.
    links: &'a mut [u32],
    chain_count: u32,
    first_free: u32,
    /// How many items [`Chains::acquire`] has out.
    pub used: u32,
}

impl<'a> Chains<'a> {
    /// Empty chains. `links` is all [`NONE`], and has one for each chain and one for each item.
    ///
    /// Until an item is released, they are acquired in rising order.
    pub fn new(links: &'a mut [u32], chain_count: u32) -> Self {
        let mut first_free = NONE;
        for (item, link) in links.get_mut(chain_count as usize..).surely().iter_mut().enumerate().rev() {
            *link = replace(&mut first_free, item as u32);
        }
        Self { links, chain_count, first_free, used: 0 }
    }

    /// The chain that a hash falls in.
    pub fn bucket(&self, hash: u32) -> u32 {
        scale_below(hash, self.chain_count)
    }

    pub fn first(&self, chain: u32) -> Option<u32> {
        self.iter(chain).next()
    }

    pub fn iter(&self, chain: u32) -> impl Iterator<Item = u32> {
        // A fence may have no room for poles or spans, and then has not even the bucket 0.
        debug_assert!(chain < self.chain_count.max(1));
        let mut link = chain;
        core::iter::from_fn(move || {
            debug_assert!((link as usize) < self.links.len().max(1));
            let item = self.links.at(link)?;
            if item == NONE {
                return None;
            }
            link = self.chain_count + item;
            Some(item)
        })
    }

    /// Puts `item` after `previous`, or else first.
    pub fn insert(&mut self, chain: u32, previous: Option<u32>, item: u32) {
        let next = self.relink(chain, previous, item);
        self.relink(chain, Some(item), next);
    }

    pub fn remove(&mut self, chain: u32, item: u32) {
        let previous = self.iter(chain).take_while(|&other| other != item).last();
        let next = self.relink(chain, Some(item), NONE);
        let removed = self.relink(chain, previous, next);
        debug_assert_eq!(removed, item, "the item is not in this chain");
    }

    /// Inserts a free item and returns it. Fails with [`Error::Full`].
    pub fn acquire(&mut self, chain: u32, previous: Option<u32>) -> Result<u32, Error> {
        let item = self.first_free;
        if item == NONE {
            return Err(Error::Full);
        }
        self.first_free = self.relink(chain, Some(item), NONE);
        self.used += 1;
        self.insert(chain, previous, item);
        Ok(item)
    }

    /// Removes an item that [`Chains::acquire`] gave, and frees it.
    pub fn release(&mut self, chain: u32, item: u32) {
        self.remove(chain, item);
        self.relink(chain, Some(item), self.first_free);
        self.first_free = item;
        self.used -= 1;
    }

    /// Makes `item` follow `previous`, or else start the chain. Returns what did so before.
    fn relink(&mut self, chain: u32, previous: Option<u32>, item: u32) -> u32 {
        debug_assert!(chain < self.chain_count);
        let link = match previous {
            Some(previous) => self.chain_count + previous,
            None => chain,
        };
        self.links.at_mut(link).map(|link| replace(link, item)).surely_or(NONE)
    }
}
