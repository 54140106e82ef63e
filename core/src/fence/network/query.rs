//! Finding the pieces of a fence.
//!
//! Pieces are not stored: the cables near a place are walked again when it is asked about.

use super::breaks::{key, level_of_key};
use super::cells::{Region, Search, passes_over};
use super::lists::NONE;
use super::spans::SpanSlot;
use crate::fence::line::position::UNIT_BITS;
use crate::fence::line::walk::Walk;
use crate::fence::{Block, Fence, Flags, Piece, Position};
use crate::{Aabb, Error, Scalar};

/// Blocks that hold all points from `start` to `start + delta` and lie `margin` blocks around them.
pub(super) fn region_around(start: &Position<i32>, delta: &[i32; 3], margin: i32) -> Region {
    let mut region = Region { min: start.holder(), max: start.holder() };
    for axis in 0..3 {
        region.min[axis] += (delta[axis].min(0) >> UNIT_BITS) - margin;
        region.max[axis] += (delta[axis].max(0) >> UNIT_BITS) + margin + 1;
    }
    region
}

pub(super) fn overlap(a: &Aabb<i32>, min: &[i32; 3], max: &[i32; 3]) -> bool {
    let apart = |axis: usize| (a.min[axis] > max[axis]) | (min[axis] > a.max[axis]);
    !(apart(0) | apart(1) | apart(2))
}

impl Fence<'_> {
    /// Visits the pieces of one span, broken ones too: level by level, in the direction in which the span was added.
    pub fn span_pieces<S: Scalar>(&self, from: Block, to: Block, mut visit: impl FnMut(Piece<S>)) -> Result<(), Error> {
        let span = self.find_span(&[from, to])?;
        let slot = self.spans.get(span as usize).ok_or(Error::NotFound)?;
        self.visit_span(span, slot, &mut |piece| visit(piece.unsnapped()));
        Ok(())
    }

    /// Visits the pieces, broken ones too, in the blocks from `min` to `max` inclusive: one block, or a chunk.
    /// The order of the spans depends on the fence's capacity and history.
    pub fn pieces_in<S: Scalar>(&self, min: Block, max: Block, mut visit: impl FnMut(Piece<S>)) {
        self.visit_region(&Region { min, max }, &mut |_, piece| visit(piece.unsnapped()));
    }

    /// Visits each piece in `region`, with the serial number of its span.
    pub(super) fn visit_region(&self, region: &Region, visit: &mut dyn FnMut(u32, &Piece<i32>)) {
        let mut search = Search::new(region, self.spans.len());
        while let Some((span, slot)) = self.next_span(&mut search) {
            let [from, to] = &slot.at;
            if !passes_over(from, to, region) {
                continue;
            }
            for (level, height) in (0..self.options.levels).zip(&self.options.heights) {
                let rise = height >> UNIT_BITS;
                if from[1].min(to[1]) + rise <= region.max[1] && region.min[1] <= from[1].max(to[1]) + rise {
                    self.visit_cable(span, slot, level, &mut |piece| {
                        if overlap(region, &piece.block, &piece.block) {
                            visit(slot.serial, piece);
                        }
                    });
                }
            }
        }
    }

    /// Visits the pieces of `slot`, with the breaks of `span`, or with none if that is [`NONE`].
    pub(super) fn visit_span(&self, span: u32, slot: &SpanSlot, visit: &mut dyn FnMut(&Piece<i32>)) {
        (0..self.options.levels).for_each(|level| self.visit_cable(span, slot, level, visit));
    }

    pub(super) fn visit_cable(&self, span: u32, slot: &SpanSlot, level: u32, visit: &mut dyn FnMut(&Piece<i32>)) {
        let mut piece = Piece { cable: self.cable(&slot.at, level), level, ..Piece::default() };
        let Ok(delta) = piece.cable.checked_delta() else { return };
        let is_live =
            |pole: u32| self.poles.get(pole as usize).is_some_and(|pole| pole.live_levels >> (level & 15) & 1 != 0);
        let (mut fed_from_start, fed_from_end) = (is_live(slot.poles[0]), is_live(slot.poles[1]));
        let first_of_level = self.breaks_by_span.iter(span).find(|&slot| level_of_key(self.key_in(slot)) >= level);
        let mut next_break = first_of_level.unwrap_or(NONE);
        let mut walk = Walk::NONE;
        walk.start(&piece.cable.from, &delta);

        // The walk is one piece ahead, since a piece bends if the next one is broken.
        let (first_block, mut waiting) = (piece.cable.from.holder(), false);
        while let Some(crossing) = &walk.next_with_length() {
            let (after_break, next_key) = (piece.is_broken(), self.key_in(next_break));
            let broken = next_key == key(level, &first_block, &crossing.block);
            piece.flags = piece.flags | Flags::BENT_EXIT.when(broken && !after_break);
            if core::mem::replace(&mut waiting, true) {
                visit(&piece);
            }
            piece.move_to(crossing);
            piece.flags = if broken {
                (next_break, fed_from_start) = (self.breaks_by_span.next(span, next_break), false);
                Flags::BROKEN
            } else {
                let live = fed_from_start || fed_from_end && level_of_key(next_key) != level;
                Flags::LIVE.when(live) | Flags::BENT_ENTRY.when(after_break)
            };
        }
        visit(&piece);
    }
}
