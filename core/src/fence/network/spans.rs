//! The spans of a fence.

use super::cells::Cell;
use super::lists::NONE;
use crate::Error;
use crate::fence::line::position::{ONE, UNIT_BITS};
use crate::fence::{Block, Cable, Fence, MAX_LEVELS, Options, Position};

/// The two poles of a span, in the order in which it was added.
pub type Span = [Block; 2];

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SpanSlot {
    pub at: Span,
    pub poles: [u32; 2],
    /// Counts up from 1 as spans are added; 0 in a free slot. Ties go to the oldest span, also after a load.
    pub serial: u32,
    /// The levels that have no break.
    pub whole_levels: u16,
}

impl Fence<'_> {
    /// Every span.
    pub fn spans(&self) -> impl Iterator<Item = Span> {
        self.spans.iter().filter(|span| span.serial != 0).map(|span| span.at)
    }

    /// Strings a cable at each level between two poles. Any number of spans can pass through one block.
    ///
    /// `in_the_way` is asked about the block of each piece, except those that the two poles stand in, up to their top
    /// cable. At its first yes, the call fails with [`Error::Blocked`]. It also fails with [`Error::NoSuchPole`],
    /// [`Error::ZeroLength`], [`Error::SpanTooLong`], [`Error::AlreadyExists`] and [`Error::Full`].
    pub fn add_span(&mut self, from: Block, to: Block, mut in_the_way: impl FnMut(Block) -> bool) -> Result<(), Error> {
        self.link_span(&[from, to], Some(&mut in_the_way))?;
        self.spread_power();
        Ok(())
    }

    /// Removes a span, with its breaks. Fails with [`Error::NoSuchPole`] or [`Error::NotFound`].
    pub fn remove_span(&mut self, from: Block, to: Block) -> Result<(), Error> {
        self.unlink_span(self.find_span(&[from, to])?);
        self.withdraw_power();
        Ok(())
    }

    /// Adds a span and queues its poles, and returns its slot.
    #[inline(never)]
    pub(super) fn link_span(
        &mut self,
        at: &Span,
        in_the_way: Option<&mut dyn FnMut(Block) -> bool>,
    ) -> Result<u32, Error> {
        let poles = [self.find_pole(&at[0])?, self.find_pole(&at[1])?];
        self.cable(at, 0).checked_delta()?;
        if self.find_span(at).is_ok() {
            return Err(Error::AlreadyExists);
        }
        if let Some(in_the_way) = in_the_way {
            self.check_way(at, in_the_way)?;
        }
        let cell = Cell::of_span(at);
        let span = self.spans_by_cell.acquire(self.cell_bucket(&cell), NONE)?;
        self.spans_in_tier[cell.tier()] += 1;
        self.last_serial = self.last_serial.wrapping_add(1).max(1);
        *self.span_mut(span)? = SpanSlot { at: *at, poles, serial: self.last_serial, whole_levels: u16::MAX };
        for (end, pole) in (2 * span..).zip(poles) {
            self.ends_by_pole.insert(pole, NONE, end);
            self.enqueue(pole);
        }
        Ok(span)
    }

    #[inline(never)]
    fn check_way(&self, at: &Span, in_the_way: &mut dyn FnMut(Block) -> bool) -> Result<(), Error> {
        let heights = self.options.heights.iter().map(|height| height >> UNIT_BITS);
        let (low, high) = heights.fold((0, 0), |(low, high), block| (low.min(block), high.max(block)));
        let in_pole = |block: &Block, pole: &Block| {
            block[0] == pole[0] && block[2] == pole[2] && (low..=high).contains(&(block[1] - pole[1]))
        };
        let mut blocked = false;
        self.visit_span(NONE, &SpanSlot { at: *at, ..SpanSlot::default() }, &mut |piece| {
            let block = &piece.block;
            blocked = blocked || !(in_pole(block, &at[0]) || in_pole(block, &at[1])) && in_the_way(*block);
        });
        if blocked { Err(Error::Blocked) } else { Ok(()) }
    }

    /// Removes the span in a slot and queues its poles, or gives `None` if there is no such slot.
    #[inline(never)]
    pub(super) fn unlink_span(&mut self, span: u32) -> Option<()> {
        let SpanSlot { at, poles, .. } = core::mem::take(self.spans.get_mut(span as usize)?);
        while let Some(first) = self.breaks_by_span.first(span) {
            self.breaks_by_span.release(span, first);
        }
        for (end, pole) in (2 * span..).zip(poles) {
            self.ends_by_pole.remove(pole, end);
            self.enqueue(pole);
        }
        let cell = Cell::of_span(&at);
        self.spans_by_cell.release(self.cell_bucket(&cell), span);
        self.spans_in_tier[cell.tier()] -= 1;
        Some(())
    }

    #[inline(never)]
    pub(super) fn find_span(&self, at: &Span) -> Result<u32, Error> {
        let poles = [self.find_pole(&at[0])?, self.find_pole(&at[1])?];
        // The span is in both poles' lists, so going down them side by side costs only as much as the shorter.
        let mut ends = [NONE; 2];
        loop {
            for side in 0..2 {
                ends[side] = self.ends_by_pole.next(poles[side], ends[side]);
                let span = self.spans.get(ends[side] as usize >> 1).ok_or(Error::NotFound)?;
                if span.poles[!ends[side] as usize & 1] == poles[1 - side] {
                    return Ok(ends[side] >> 1);
                }
            }
        }
    }

    pub(super) fn span_mut(&mut self, span: u32) -> Result<&mut SpanSlot, Error> {
        self.spans.get_mut(span as usize).ok_or(Error::NotFound)
    }

    pub(super) fn cable(&self, [from, to]: &Span, level: u32) -> Cable<i32> {
        let Options { heights, width, seed, .. } = &self.options;
        let offset = [ONE / 2, heights[level as usize % MAX_LEVELS], ONE / 2];
        Cable {
            from: Position { block: *from, offset },
            to: Position { block: *to, offset },
            width: *width,
            seed: *seed,
        }
    }
}
