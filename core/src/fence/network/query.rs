//! Finds the pieces of a span or of a box of blocks, and says which are broken, live and bent.

use super::break_code::BreakCode;
use super::slots::SpanSlot;
use super::state::Fence;
use super::tiles::{BlockBox, Footprint, TIERS, Tile, passes_over};
use crate::base::invariant::Invariant;
use crate::fence::line::position::{Block, Position};
use crate::fence::line::walk::{Crossing, Walk};
use crate::fence::piece::flags::Flags;
use crate::fence::piece::pieces::Piece;
use crate::math::steps::STEP_BITS;
use crate::math::vector::overlap;
use crate::{Error, Scalar};

/// Takes the serial number of a span, and one of its pieces.
type Visit<'a> = dyn FnMut(u32, &Piece<i32>) + 'a;

impl Fence<'_> {
    /// Visits the pieces of one span, broken ones too: level by level, in the direction in which the span was added.
    pub fn span_pieces<S: Scalar>(&self, from: Block, to: Block, mut visit: impl FnMut(Piece<S>)) -> Result<(), Error> {
        let span = self.find_span(&[from, to])?;
        let slot = self.span_slot(span)?;
        for level in 0..self.options.levels {
            self.visit_cable(span, slot, level, &mut |piece| visit(piece.unsnapped()));
        }
        Ok(())
    }

    /// Visits the pieces, broken ones too, in the blocks from `min` to `max` inclusive: one block, or many.
    /// The order of the spans depends on the fence's capacity and history.
    pub fn pieces_in<S: Scalar>(&self, min: Block, max: Block, mut visit: impl FnMut(Piece<S>)) {
        self.visit_box(&BlockBox { min, max }, &mut |_, piece| visit(piece.unsnapped()));
    }

    /// Visits each piece in a box.
    pub(super) fn visit_box(&self, blocks: &BlockBox, visit: &mut Visit<'_>) {
        self.for_spans_near(&Footprint::of(blocks), &mut |span, slot| {
            if !passes_over(&slot.at, blocks) {
                return;
            }
            let [[_, from_y, _], [_, to_y, _]] = slot.at;
            for (level, height) in (0..self.options.levels).zip(&self.options.heights) {
                let rise = height >> STEP_BITS;
                if from_y.min(to_y) + rise <= blocks.max[1] && blocks.min[1] <= from_y.max(to_y) + rise {
                    self.visit_cable(span, slot, level, &mut |piece| {
                        if overlap(blocks, &piece.block, &piece.block) {
                            visit(slot.serial, piece);
                        }
                    });
                }
            }
        });
    }

    /// Visits once each span that reaches over the footprint, and some others.
    fn for_spans_near(&self, footprint: &Footprint, visit: &mut impl FnMut(u32, &SpanSlot)) {
        if footprint.tile_count() as usize > self.spans.len() {
            // It is quicker to look at every slot.
            let used = (0..).zip(&*self.spans).filter(|(_, slot)| slot.is_used());
            return used.for_each(|(span, slot)| visit(span, slot));
        }
        for tier in (0..TIERS).filter(|&tier| self.spans_in_tier.get(tier).copied().surely() != 0) {
            let [low, high] = footprint.corner_tiles(tier);
            for z in low.z..high.z + 1 {
                for x in low.x..high.x + 1 {
                    self.for_spans_under(&Tile { x, z, tier }, visit);
                }
            }
        }
    }

    fn for_spans_under(&self, tile: &Tile, visit: &mut impl FnMut(u32, &SpanSlot)) {
        for span in self.spans_by_tile.iter(self.tile_bucket(tile)) {
            // Other tiles share the bucket.
            if let Some(slot) = self.span_slot(span).surely_some()
                && Tile::of_span(&slot.at) == *tile
            {
                visit(span, slot);
            }
        }
    }

    /// Visits the pieces of one cable in order, with their flags.
    fn visit_cable(&self, span: u32, slot: &SpanSlot, level: u32, visit: &mut dyn FnMut(&Piece<i32>)) {
        let is_live = |pole| self.pole_slot(pole).is_ok_and(|pole| pole.live_levels >> level & 1 != 0);
        let (mut is_fed_from_start, is_fed_from_end) = (is_live(slot.poles[0]), is_live(slot.poles[1]));
        let mut breaks = self.breaks_of(span).filter(|code| code.level() == level);
        let mut next_break = breaks.next();

        let mut piece = Piece { cable: self.cable(&slot.at, level), level, ..Piece::default() };
        let (mut walk, mut is_first) = (Walk::EMPTY, true);
        walk.start(&piece.cable.from, &piece.cable.checked_delta().surely());
        for crossing in walk.by_ref().filter(Crossing::has_length) {
            let is_broken = next_break.is_some_and(|code| code == BreakCode::new(&piece.cable, level, &crossing.block));
            let follows_break = piece.is_broken();
            // The piece before has waited for this one, since it bends if this one is broken.
            if !is_first {
                piece.flags = piece.flags | Flags::BENT_EXIT.when(is_broken && !follows_break);
                visit(&piece);
            }
            (piece.block, piece.entry, piece.exit, is_first) = (crossing.block, crossing.entry, crossing.exit, false);
            if is_broken {
                (next_break, is_fed_from_start) = (breaks.next(), false);
                piece.flags = Flags::BROKEN;
            } else {
                let is_live = is_fed_from_start || is_fed_from_end && next_break.is_none();
                piece.flags = Flags::LIVE.when(is_live) | Flags::BENT_ENTRY.when(follows_break);
            }
        }
        debug_assert!(!is_first && next_break.is_none(), "a cable has a piece, and each of its breaks is at one");
        visit(&piece);
    }
}

/// Blocks that hold all points from `start` to `start + delta`, and `margin` more on each side.
pub(super) fn blocks_around(start: &Position<i32>, delta: &[i32; 3], margin: i32) -> BlockBox {
    let mut blocks = BlockBox { min: start.holder(), max: start.holder() };
    for axis in 0..3 {
        blocks.min[axis] += (delta[axis].min(0) >> STEP_BITS) - margin;
        blocks.max[axis] += (delta[axis].max(0) >> STEP_BITS) + margin + 1;
    }
    blocks
}
