//! Broken pieces. Each span keeps a sorted list of their keys.

use super::lists::NONE;
use crate::Error;
use crate::fence::line::position::{minus, same};
use crate::fence::{Block, Fence, Piece, PieceId};

/// Orders the breaks of a span: the level, then the number of steps from the cable's first block.
pub(super) fn break_key(piece: &Piece<i32>) -> u32 {
    key(piece.level, &piece.cable.from.holder(), &piece.block)
}

pub(super) fn key(level: u32, first_block: &Block, block: &Block) -> u32 {
    let [x, y, z] = minus(block, first_block);
    level << 16 | (x.unsigned_abs() + y.unsigned_abs() + z.unsigned_abs())
}

pub(super) fn level_of_key(key: u32) -> u32 {
    key >> 16
}

impl Fence<'_> {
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
}
