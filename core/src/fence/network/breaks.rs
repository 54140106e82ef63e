//! Breaks and mends pieces. Each span keeps a sorted chain of the codes of its broken ones.

use super::break_code::BreakCode;
use super::lookup::any_piece;
use super::slots::Levels;
use super::state::Fence;
use crate::Error;
use crate::base::index::Indexed;
use crate::base::invariant::Invariant;
use crate::fence::line::vector::same;
use crate::fence::piece::pieces::PieceId;

impl Fence<'_> {
    /// Breaks one piece. Other cables in its block stay.
    ///
    /// Fails with [`Error::NotFound`] if there is no such piece, [`Error::AlreadyExists`] if it is broken, and
    /// [`Error::Full`].
    pub fn break_piece(&mut self, id: &PieceId) -> Result<(), Error> {
        let (span, code) = self.find_piece(id)?;
        self.insert_break(span, code)?;
        self.update_whole_levels(span)?;
        self.withdraw_power()
    }

    /// Puts a broken piece back. Fails with [`Error::NotFound`] if there is no such break.
    pub fn mend_piece(&mut self, id: &PieceId) -> Result<(), Error> {
        let (span, code) = self.find_piece(id)?;
        let slot = self.breaks_by_span.iter(span).find(|&slot| self.break_code(slot) == code).ok_or(Error::NotFound)?;
        self.breaks_by_span.release(span, slot);
        self.update_whole_levels(span)?;
        self.spread_power()
    }

    /// The slot of a piece's span, and the code of a break there.
    fn find_piece(&self, id: &PieceId) -> Result<(u32, BreakCode), Error> {
        let span = self.find_span(&id.poles)?;
        if id.level >= self.options.levels {
            return Err(Error::NotFound);
        }
        // Codes count from the span's own first pole, which need not be the id's.
        let cable = &self.cable(&self.span_slot(span)?.at, id.level);
        if !any_piece(cable, &mut |block| same(block, &id.block)) {
            return Err(Error::NotFound);
        }
        Ok((span, BreakCode::new(cable, id.level, &id.block)))
    }

    /// `code` must be that of one of the span's pieces.
    pub(super) fn insert_break(&mut self, span: u32, code: BreakCode) -> Result<(), Error> {
        debug_assert!(code.level() < self.options.levels);
        let previous = self.breaks_by_span.iter(span).take_while(|&slot| self.break_code(slot) <= code).last();
        if previous.is_some_and(|slot| self.break_code(slot) == code) {
            return Err(Error::AlreadyExists);
        }
        let slot = self.breaks_by_span.acquire(span, previous)?;
        *self.breaks.at_mut(slot).or_internal()? = code.0;
        Ok(())
    }

    /// Works out which levels of a span are whole, and queues its poles if that changed.
    pub(super) fn update_whole_levels(&mut self, span: u32) -> Result<(), Error> {
        debug_assert!(self.breaks_of(span).is_sorted_by(|a, b| a < b));
        let whole_levels = self.breaks_of(span).fold(Levels::MAX, |whole, code| whole & !(1 << code.level()));
        let slot = self.span_slot_mut(span)?;
        if slot.whole_levels != whole_levels {
            slot.whole_levels = whole_levels;
            let [from, to] = slot.poles;
            self.enqueue(from);
            self.enqueue(to);
        }
        Ok(())
    }
}
