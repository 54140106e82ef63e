//! Adds and removes the spans of a fence.

use super::lookup::any_piece;
use super::slots::{Levels, Span, SpanEnd, SpanSlot};
use super::state::Fence;
use super::tiles::Tile;
use crate::Error;
use crate::base::invariant::Invariant;
use crate::fence::line::position::Block;
use crate::math::steps::STEP_BITS;

impl Fence<'_> {
    /// Every span.
    pub fn spans(&self) -> impl Iterator<Item = Span> {
        self.spans.iter().filter(|span| span.is_used()).map(|span| span.at)
    }

    /// Strings a cable at each level between two poles. Any number of spans can pass through one block.
    ///
    /// `in_the_way` is asked about the block of each piece, except those that the two poles stand in, up to their top
    /// cable. At its first yes, the call fails with [`Error::Blocked`]. It also fails with [`Error::NoSuchPole`],
    /// [`Error::ZeroLength`], [`Error::SpanTooLong`], [`Error::AlreadyExists`] and [`Error::Full`].
    pub fn add_span(&mut self, from: Block, to: Block, mut in_the_way: impl FnMut(Block) -> bool) -> Result<(), Error> {
        let at = &[from, to];
        let poles = self.check_new_span(at)?;
        if self.is_blocked(at, &mut in_the_way) {
            return Err(Error::Blocked);
        }
        let serial = self.last_serial.wrapping_add(1).max(1);
        self.link_span(at, poles, serial)?;
        self.last_serial = serial;
        self.spread_power()
    }

    /// Removes a span, with its breaks. Fails with [`Error::NoSuchPole`] or [`Error::NotFound`].
    pub fn remove_span(&mut self, from: Block, to: Block) -> Result<(), Error> {
        self.unlink_span(self.find_span(&[from, to])?)?;
        self.withdraw_power()
    }

    /// The slots of the poles, if a span between them would be valid and new.
    pub(super) fn check_new_span(&self, at: &Span) -> Result<[u32; 2], Error> {
        let poles = self.find_poles(at)?;
        // All its cables have the same length and width.
        self.cable(at, 0).checked_delta()?;
        if self.span_between(poles)?.is_some() { Err(Error::AlreadyExists) } else { Ok(poles) }
    }

    /// Whether a piece of a valid span would lie in a block that is in the way, other than those of its poles.
    fn is_blocked(&self, at: &Span, in_the_way: &mut dyn FnMut(Block) -> bool) -> bool {
        let heights = self.options.heights.iter().map(|height| height >> STEP_BITS);
        let (foot, top) = heights.fold((0, 0), |(foot, top), height| (foot.min(height), top.max(height)));
        let is_in_pole = |block: &Block, pole: &Block| {
            block[0] == pole[0] && block[2] == pole[2] && (foot..=top).contains(&(block[1] - pole[1]))
        };
        let is_obstacle = &mut |block: &Block| !at.iter().any(|pole| is_in_pole(block, pole)) && in_the_way(*block);
        (0..self.options.levels).any(|level| any_piece(&self.cable(at, level), is_obstacle))
    }

    /// Adds a span that passed [`Self::check_new_span`], queues its poles, and returns its slot.
    pub(super) fn link_span(&mut self, at: &Span, poles: [u32; 2], serial: u32) -> Result<u32, Error> {
        debug_assert!(serial != 0);
        let tile = Tile::of_span(at);
        let span = self.spans_by_tile.acquire(self.tile_bucket(&tile), None)?;
        *self.spans_in_tier.get_mut(tile.tier).or_internal()? += 1;
        *self.span_slot_mut(span)? = SpanSlot { at: *at, poles, serial, whole_levels: Levels::MAX };
        for (end, &pole) in SpanEnd::both_of(span).iter().zip(&poles) {
            self.ends_by_pole.insert(pole, None, end.0);
            self.enqueue(pole);
        }
        Ok(span)
    }

    /// Removes a span with its breaks, and queues its poles.
    pub(super) fn unlink_span(&mut self, span: u32) -> Result<(), Error> {
        let slot = core::mem::take(self.span_slot_mut(span)?);
        debug_assert!(slot.is_used());
        while let Some(first) = self.breaks_by_span.first(span) {
            self.breaks_by_span.release(span, first);
        }
        for (end, &pole) in SpanEnd::both_of(span).iter().zip(&slot.poles) {
            self.ends_by_pole.remove(pole, end.0);
            self.enqueue(pole);
        }
        let tile = Tile::of_span(&slot.at);
        self.spans_by_tile.release(self.tile_bucket(&tile), span);
        *self.spans_in_tier.get_mut(tile.tier).or_internal()? -= 1;
        Ok(())
    }
}
