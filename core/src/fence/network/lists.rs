//! Singly linked lists over slot numbers, which is all the bookkeeping a fence needs: hash chains,
//! the spans at a pole, the breaks in a span, and free slots.

use crate::Error;

/// The end of a list. No slice is this long, so looking it up yields `None`.
pub(super) const NONE: u32 = u32::MAX;

/// A family of lists over one set of items, each item in at most one list.
#[derive(Debug)]
pub(super) struct Lists<'a> {
    /// The first item of each list, then the successor of each item.
    links: &'a mut [u32],
    lists: u32,
    free: u32,
    /// How many items [`Lists::acquire`] has out.
    pub used: u32,
}

impl<'a> Lists<'a> {
    /// Makes `lists` empty lists, with all `items` free, from the front of `words`, which are all [`NONE`].
    #[inline(never)]
    pub fn new(words: &mut &'a mut [u32], lists: u32, items: u32) -> Self {
        let links = words.split_off_mut(..(lists + items) as usize).unwrap_or_default();
        let mut free = NONE;
        for item in (0..items).rev() {
            if let Some(link) = links.get_mut((lists + item) as usize) {
                *link = core::mem::replace(&mut free, item);
            }
        }
        Self { links, lists, free, used: 0 }
    }

    /// The list that a hash falls in.
    pub fn bucket(&self, hash: u32) -> u32 {
        ((u64::from(hash) * u64::from(self.lists)) >> 32) as u32
    }

    /// The item of `list` that follows `previous`, or its first item if `previous` is [`NONE`].
    pub fn next(&self, list: u32, previous: u32) -> u32 {
        self.links.get(self.link(list, previous)).copied().unwrap_or(NONE)
    }

    pub fn first(&self, list: u32) -> Option<u32> {
        self.iter(list).next()
    }

    pub fn iter(&self, list: u32) -> impl Iterator<Item = u32> {
        let mut item = NONE;
        core::iter::from_fn(move || {
            item = self.next(list, item);
            (item != NONE).then_some(item)
        })
    }

    /// Puts `item` after `previous`, or first if `previous` is [`NONE`].
    pub fn insert(&mut self, list: u32, previous: u32, item: u32) {
        let next = self.relink(list, previous, item);
        self.relink(list, item, next);
    }

    pub fn remove(&mut self, list: u32, item: u32) {
        let previous = self.iter(list).take_while(|&other| other != item).last();
        self.relink(list, previous.unwrap_or(NONE), self.next(list, item));
    }

    /// Inserts a free item and returns it.
    pub fn acquire(&mut self, list: u32, previous: u32) -> Result<u32, Error> {
        let item = self.free;
        if item == NONE {
            return Err(Error::Full);
        }
        self.free = self.next(list, item);
        self.used += 1;
        self.insert(list, previous, item);
        Ok(item)
    }

    /// Removes an item that [`Lists::acquire`] gave, and frees it.
    pub fn release(&mut self, list: u32, item: u32) {
        self.remove(list, item);
        self.relink(list, item, self.free);
        self.free = item;
        self.used -= 1;
    }

    fn link(&self, list: u32, previous: u32) -> usize {
        (if previous == NONE { list } else { self.lists + previous }) as usize
    }

    /// Makes `item` follow `previous`, and returns what did before.
    fn relink(&mut self, list: u32, previous: u32, item: u32) -> u32 {
        let link = self.link(list, previous);
        self.links.get_mut(link).map_or(NONE, |link| core::mem::replace(link, item))
    }
}
