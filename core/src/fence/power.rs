//! Breaks, and where the power reaches.
//!
//! Each pole knows on which levels it is live. A gain floods outward from where it happened. After a loss, the live
//! poles that were joined to that place are cleared, and the sources among them flood them again.

use super::lists::NONE;
use super::position::same;
use super::query::{break_key, level_of_key};
use super::{Block, Fence, PieceId};
use crate::Error;

impl Fence<'_> {
    /// Makes a pole a source of power on all levels, or no longer one.
    pub fn set_powered(&mut self, at: Block, powered: bool) -> Result<(), Error> {
        let pole = self.find_pole(&at)?;
        self.pole_mut(pole)?.powered = powered;
        self.enqueue(pole);
        if powered {
            self.spread_power()
        } else {
            self.withdraw_power()
        }
        Ok(())
    }

    /// Breaks one piece. Other cables in its block stay.
    ///
    /// Fails with [`Error::NotFound`] if there is no such piece, [`Error::AlreadyExists`] if it is broken, and
    /// [`Error::Full`].
    pub fn break_piece(&mut self, id: &PieceId) -> Result<(), Error> {
        let (span, key) = self.find_piece(id)?;
        self.insert_break(span, key)?;
        self.recount_breaks(span)?;
        self.withdraw_power();
        Ok(())
    }

    /// Puts a broken piece back. Fails with [`Error::NotFound`] if there is no such break.
    pub fn mend_piece(&mut self, id: &PieceId) -> Result<(), Error> {
        let (span, key) = self.find_piece(id)?;
        let found = self.breaks_by_span.iter(span).find(|&slot| self.key_in(slot) == key);
        self.breaks_by_span.release(span, found.ok_or(Error::NotFound)?);
        self.recount_breaks(span)?;
        self.spread_power();
        Ok(())
    }

    /// The slot of a piece's span, and the key of a break there.
    #[inline(never)]
    fn find_piece(&self, id: &PieceId) -> Result<(u32, u32), Error> {
        let span = self.find_span(&id.poles)?;
        let mut key = Err(Error::NotFound);
        if let Some(slot) = self.spans.get(span as usize).filter(|_| id.level < self.options.levels) {
            self.visit_cable(NONE, slot, id.level, &mut |piece| {
                if same(&piece.block, &id.block) {
                    key = Ok((span, break_key(piece)));
                }
            });
        }
        key
    }

    /// The key of the break in a slot, or [`NONE`], which is above all keys.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn key_in(&self, slot: u32) -> u32 {
        self.breaks.get(slot as usize).copied().unwrap_or(NONE)
    }

    pub(super) fn insert_break(&mut self, span: u32, key: u32) -> Result<(), Error> {
        let previous = self.breaks_by_span.iter(span).take_while(|&slot| self.key_in(slot) <= key).last();
        let previous = previous.unwrap_or(NONE);
        if self.key_in(previous) == key {
            return Err(Error::AlreadyExists);
        }
        let slot = self.breaks_by_span.acquire(span, previous)?;
        *self.breaks.get_mut(slot as usize).ok_or(Error::Full)? = key;
        Ok(())
    }

    /// Works out which levels of a span are whole, and queues its poles if that changed.
    pub(super) fn recount_breaks(&mut self, span: u32) -> Result<(), Error> {
        let breaks = self.breaks_by_span.iter(span);
        let whole_levels = breaks.fold(u16::MAX, |whole, slot| whole & !(1 << (level_of_key(self.key_in(slot)) & 15)));
        let slot = self.span_mut(span)?;
        if core::mem::replace(&mut slot.whole_levels, whole_levels) != whole_levels {
            let [from, to] = slot.poles;
            self.enqueue(from);
            self.enqueue(to);
        }
        Ok(())
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn enqueue(&mut self, pole: u32) {
        // No pole is queued twice, so there is room.
        if let (Some(slot), Some(place)) = (self.poles.get_mut(pole as usize), self.queue.get_mut(self.queued))
            && !slot.queued
        {
            (slot.queued, *place) = (true, pole);
            self.queued += 1;
        }
    }

    /// Works the power out again around the queued poles, which may have lost some.
    pub(super) fn withdraw_power(&mut self) {
        let mut cleared = 0;
        while let Some(&pole) = self.queue.get(cleared).filter(|_| cleared < self.queued) {
            cleared += 1;
            let levels = self.pole_mut(pole).map_or(0, |slot| core::mem::take(&mut slot.live_levels));
            self.for_neighbours(pole, levels, |live, _| *live != 0);
        }
        self.spread_power();
    }

    /// Floods the power outward from the queued poles, and empties the queue.
    pub(super) fn spread_power(&mut self) {
        let all = (u32::MAX >> ((32 - self.options.levels) & 31)) as u16;
        while let Some(&pole) = self.queue.get(self.queued.wrapping_sub(1)) {
            self.queued -= 1;
            let linked = self.options.linked;
            let Ok(slot) = self.pole_mut(pole) else { continue };
            slot.queued = false;
            if slot.powered || linked && slot.live_levels != 0 {
                slot.live_levels = all;
            }
            let levels = slot.live_levels;
            self.for_neighbours(pole, levels, |live, reaching| {
                core::mem::replace(live, *live | reaching) & reaching != reaching
            });
        }
    }

    /// Queues each neighbour for which `visit` says so. It gets the neighbour's live levels, and those of `levels` that
    /// a whole cable leads there.
    #[cfg_attr(target_os = "none", inline(never))]
    fn for_neighbours(&mut self, pole: u32, levels: u16, visit: fn(&mut u16, u16) -> bool) {
        let mut end = self.ends_by_pole.next(pole, NONE);
        while let Some(span) = self.spans.get(end as usize >> 1).filter(|_| levels != 0) {
            let (neighbour, reaching) = (span.poles[!end as usize & 1], levels & span.whole_levels);
            if self.pole_mut(neighbour).is_ok_and(|slot| visit(&mut slot.live_levels, reaching)) {
                self.enqueue(neighbour);
            }
            end = self.ends_by_pole.next(pole, end);
        }
    }
}
