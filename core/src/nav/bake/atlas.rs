//! The region numbers of a store's chambers, which are all of a chart that is written in place.

use super::store::Store;
use crate::base::words;
use crate::nav::blob::body::{Body, Long};
use crate::nav::blob::chart::{Chart, Slot};
use crate::nav::blob::group::Chamber;
use crate::nav::geometry::{Bounds, Girth};

/// The region of a new chamber.
pub(crate) const UNNUMBERED: u32 = u32::MAX;

/// The charts of one agent, old and new, whose region numbers may be written.
pub(crate) struct Atlas<'a> {
    words: &'a mut [Long],
    world: &'a Bounds,
    girth: Girth,
}

impl<'a> Atlas<'a> {
    /// Also gives the store's spare words, as room for floods.
    pub fn of(store: &'a mut Store<'_>, world: &'a Bounds, girth: Girth) -> (Self, &'a mut [Long]) {
        let (words, spare) = store.split();
        (Self { words, world, girth }, spare)
    }

    pub fn chart(&self, root: Slot) -> Chart<'_> {
        Chart::new(Body(self.words), root, self.girth, self.world)
    }

    #[inline(never)] // Its chart would lie on the stack under a flood.
    pub fn has(&self, root: Slot, Chamber { group, .. }: &Chamber) -> bool {
        self.chart(root).group_at(&group.origin).is_some_and(|own| own.address == group.address)
    }

    pub fn region(&self, chamber: &Chamber) -> u32 {
        chamber.region(Body(self.words))
    }

    pub fn set_region(&mut self, chamber: &Chamber, region: u32) {
        self.set_region_at(chamber.address(), region);
    }

    /// The region of the chamber at this address.
    pub(super) fn region_at(&self, address: u32) -> u32 {
        Body(self.words).half(address, 0)
    }

    pub(super) fn set_region_at(&mut self, address: u32, region: u32) {
        words::write(self.words.as_flattened_mut().as_chunks_mut().0, 2 * address as usize, region);
    }
}
