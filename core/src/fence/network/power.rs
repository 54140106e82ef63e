//! Where the power reaches.
//!
//! Each pole knows on which levels it is live. An edit queues the poles that it touches. A gain floods outward from
//! them. After a loss, the live poles that were joined to them are cleared, and the sources among those flood again.

use core::mem::take;

use super::slots::{Levels, PoleSlot, SpanEnd};
use super::state::Fence;
use crate::Error;
use crate::base::index::Indexed;
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::fence::line::position::Block;

impl Fence<'_> {
    /// Makes a pole a source of power on all levels, or no longer one.
    pub fn set_powered(&mut self, at: Block, powered: bool) -> Result<(), Error> {
        let pole = self.find_pole(&at)?;
        self.pole_slot_mut(pole)?.is_source = powered;
        self.enqueue(pole);
        if powered { self.spread_power() } else { self.withdraw_power() }
    }

    /// Notes a pole whose power may have changed.
    #[inline(never)]
    pub(super) fn enqueue(&mut self, pole: u32) {
        if let Some(slot) = self.poles.at_mut(pole).surely_some() {
            enqueue_once(&mut self.queue, pole, slot);
        }
    }

    /// Works the power out again around the queued poles, which may have lost some, and empties the queue.
    pub(super) fn withdraw_power(&mut self) -> Result<(), Error> {
        // The poles stay queued, for the flood to start from.
        let mut cleared = 0;
        while let Some(&pole) = self.queue.get(cleared) {
            cleared += 1;
            let lost = take(&mut self.pole_slot_mut(pole)?.live_levels);
            // Any live neighbour is cleared, whatever joins it. That is more than is needed, and the flood undoes it.
            self.enqueue_neighbours(pole, lost, |neighbour, _| neighbour.live_levels != 0)?;
        }
        self.spread_power()
    }

    /// Floods the power outward from the queued poles, and empties the queue.
    pub(super) fn spread_power(&mut self) -> Result<(), Error> {
        let (all_levels, linked) = (Levels::MAX >> (Levels::BITS - self.options.levels), self.options.linked);
        while let Some(pole) = self.queue.pop() {
            let slot = self.pole_slot_mut(pole)?;
            slot.queued = false;
            if slot.is_source || linked && slot.live_levels != 0 {
                slot.live_levels = all_levels;
            }
            let live = slot.live_levels;
            self.enqueue_neighbours(pole, live, |neighbour, arriving| {
                let gained = arriving & !neighbour.live_levels;
                neighbour.live_levels |= arriving;
                gained != 0
            })?;
        }
        Ok(())
    }

    /// Queues each neighbour for which `visit` says so. It is told which of `levels` a whole cable leads there.
    fn enqueue_neighbours(
        &mut self,
        pole: u32,
        levels: Levels,
        visit: impl Fn(&mut PoleSlot, Levels) -> bool,
    ) -> Result<(), Error> {
        if levels == 0 {
            return Ok(());
        }
        for end in self.ends_by_pole.iter(pole).map(SpanEnd) {
            let span = self.spans.get(end.span() as usize).or_internal()?;
            let neighbour = span.poles[end.far_side()];
            let slot = self.poles.at_mut(neighbour).or_internal()?;
            if visit(slot, levels & span.whole_levels) {
                enqueue_once(&mut self.queue, neighbour, slot);
            }
        }
        Ok(())
    }
}

fn enqueue_once(queue: &mut List<'_, u32>, pole: u32, slot: &mut PoleSlot) {
    if !slot.queued {
        slot.queued = true;
        // The queue has room for every pole once.
        queue.push(pole).surely();
    }
}
