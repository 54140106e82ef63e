//! Finds a pole or a span by its blocks, and reads what belongs to it.

use super::break_code::BreakCode;
use super::options::Options;
use super::slots::{PoleSlot, Span, SpanEnd, SpanSlot};
use super::state::Fence;
use super::tiles::Tile;
use crate::Error;
use crate::base::index::Indexed;
use crate::base::invariant::Invariant;
use crate::fence::line::position::{Block, Position};
use crate::fence::line::vector::{hash, same};
use crate::fence::line::walk::Walk;
use crate::fence::piece::cable::Cable;
use crate::math::steps::ONE;

impl Fence<'_> {
    /// Fails with [`Error::NoSuchPole`].
    pub(super) fn find_pole(&self, at: &Block) -> Result<u32, Error> {
        for pole in self.poles_by_block.iter(self.pole_bucket(at)) {
            if same(&self.pole_slot(pole)?.at, at) {
                return Ok(pole);
            }
        }
        Err(Error::NoSuchPole)
    }

    pub(super) fn find_poles(&self, [from, to]: &Span) -> Result<[u32; 2], Error> {
        Ok([self.find_pole(from)?, self.find_pole(to)?])
    }

    /// Fails with [`Error::NoSuchPole`] or [`Error::NotFound`].
    pub(super) fn find_span(&self, at: &Span) -> Result<u32, Error> {
        self.span_between(self.find_poles(at)?)?.ok_or(Error::NotFound)
    }

    pub(super) fn span_between(&self, poles: [u32; 2]) -> Result<Option<u32>, Error> {
        // The span is in both poles' chains, so going down them side by side costs only as much as the shorter.
        for ends in self.ends_at(poles[0]).zip(self.ends_at(poles[1])) {
            for (end, other_pole) in [(ends.0, poles[1]), (ends.1, poles[0])] {
                if self.span_slot(end.span())?.poles[end.far_side()] == other_pole {
                    return Ok(Some(end.span()));
                }
            }
        }
        Ok(None)
    }

    pub(super) fn pole_bucket(&self, at: &Block) -> u32 {
        self.poles_by_block.bucket(hash(0, at))
    }

    pub(super) fn tile_bucket(&self, tile: &Tile) -> u32 {
        self.spans_by_tile.bucket(tile.hash())
    }

    pub(super) fn pole_slot(&self, pole: u32) -> Result<&PoleSlot, Error> {
        self.poles.get(pole as usize).or_internal()
    }

    pub(super) fn pole_slot_mut(&mut self, pole: u32) -> Result<&mut PoleSlot, Error> {
        self.poles.at_mut(pole).or_internal()
    }

    pub(super) fn span_slot(&self, span: u32) -> Result<&SpanSlot, Error> {
        self.spans.get(span as usize).or_internal()
    }

    pub(super) fn span_slot_mut(&mut self, span: u32) -> Result<&mut SpanSlot, Error> {
        self.spans.at_mut(span).or_internal()
    }

    pub(super) fn ends_at(&self, pole: u32) -> impl Iterator<Item = SpanEnd> {
        self.ends_by_pole.iter(pole).map(SpanEnd)
    }

    /// The code in a break's slot.
    pub(super) fn break_code(&self, slot: u32) -> BreakCode {
        BreakCode(self.breaks.at(slot).surely())
    }

    /// In rising order.
    pub(super) fn breaks_of(&self, span: u32) -> impl Iterator<Item = BreakCode> {
        self.breaks_by_span.iter(span).map(|slot| self.break_code(slot))
    }

    /// The cable that a span has, or would have, at one level.
    #[inline(never)]
    pub(super) fn cable(&self, &[from, to]: &Span, level: u32) -> Cable<i32> {
        let Options { levels, ref heights, width, seed, .. } = self.options;
        debug_assert!(level < levels);
        let offset = [ONE / 2, heights.at(level).surely(), ONE / 2];
        Cable { from: Position { block: from, offset }, to: Position { block: to, offset }, width, seed }
    }
}

/// Whether `test` holds for the block of a piece of a valid cable. It is asked in their order, up to the first yes.
pub(super) fn any_piece(cable: &Cable<i32>, test: &mut dyn FnMut(&Block) -> bool) -> bool {
    let mut walk = Walk::EMPTY;
    walk.start(&cable.from, &cable.checked_delta().surely());
    walk.any(|crossing| crossing.has_length() && test(&crossing.block))
}
