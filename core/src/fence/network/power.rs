//! Where the power reaches.
//!
//! Each pole knows on which levels it is live. A gain floods outward from where it happened. After a loss, the live
//! poles that were joined to that place are cleared, and the sources among them flood them again.

use super::lists::NONE;
use crate::Error;
use crate::fence::{Block, Fence};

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
