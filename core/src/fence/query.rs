//! Finding the pieces of a fence.
//!
//! Pieces are not stored: the cables near a place are walked again when it is asked about.

use super::cable::half_width;
use super::cells::{Region, Search, passes_over};
use super::lists::NONE;
use super::position::{UNIT_BITS, minus, snap_point};
use super::slices::Slices;
use super::state::SpanSlot;
use super::walk::Walk;
use super::{Block, Fence, Flags, MAX_RAY, Piece, Position, SliceOptions};

use crate::{Aabb, Error, Scalar};

/// Orders the breaks of a span: the level, then the number of steps from the cable's first block.
#[cfg_attr(target_os = "none", inline(never))]
pub(super) fn break_key(piece: &Piece<i32>) -> u32 {
    key(piece.level, &piece.cable.from.holder(), &piece.block)
}

#[cfg_attr(target_os = "none", inline(never))]
fn key(level: u32, first_block: &Block, block: &Block) -> u32 {
    let [x, y, z] = minus(block, first_block);
    level << 16 | (x.unsigned_abs() + y.unsigned_abs() + z.unsigned_abs())
}

pub(super) fn level_of_key(key: u32) -> u32 {
    key >> 16
}

/// Blocks that hold all points from `start` to `start + delta` and lie `margin` blocks around them.
#[cfg_attr(target_os = "none", inline(never))]
pub(super) fn region_around(start: &Position<i32>, delta: &[i32; 3], margin: i32) -> Region {
    let mut region = Region { min: start.holder(), max: start.holder() };
    for axis in 0..3 {
        region.min[axis] += (delta[axis].min(0) >> UNIT_BITS) - margin;
        region.max[axis] += (delta[axis].max(0) >> UNIT_BITS) + margin + 1;
    }
    region
}

#[cfg_attr(target_os = "none", inline(never))]
fn overlap(a: &Aabb<i32>, min: &[i32; 3], max: &[i32; 3]) -> bool {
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

    /// A live piece whose slices overlap or touch `bounds`, which is measured from the low corner of `block`.
    ///
    /// Pass the options that you collide with, and whatever they stop is shocked. Of several pieces, it is the first of
    /// the oldest span. The box may be [`MAX_RAY`] blocks wide.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn touch<S: Scalar>(
        &self,
        block: Block,
        bounds: &Aabb<S>,
        options: &SliceOptions<S>,
    ) -> Result<Option<Piece<S>>, Error> {
        let low = Position { block, offset: bounds.min }.snapped()?;
        let size =
            Position { block, offset: snap_point(&bounds.max)? }.since(&low, MAX_RAY).ok_or(Error::OutOfRange)?;
        if size[0] | size[1] | size[2] < 0 {
            return Err(Error::InvalidOption);
        }
        let (options, half_width) = (options.snapped()?, half_width(self.options.width)?);
        let (mut found, mut oldest) = (Ok(None), u32::MAX);
        self.visit_region(&region_around(&low, &size, 1), &mut |serial, piece| {
            if piece.flags.contains(Flags::LIVE)
                && (matches!(found, Ok(None)) || serial < oldest)
                && let Some(min) = piece.local(&low, MAX_RAY + 4)
            {
                let max = [min[0] + size[0], min[1] + size[1], min[2] + size[2]];
                if Slices::new(piece, &options, half_width).any(|slice| overlap(&slice, &min, &max)) {
                    (found, oldest) = (Ok(Some(piece.unsnapped())), serial);
                }
            }
        });
        found
    }

    /// Visits each piece in `region`, with the serial number of its span.
    #[cfg_attr(target_os = "none", inline(never))]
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
    #[cfg_attr(target_os = "none", inline(never))]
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
            (piece.block, piece.entry, piece.exit) = (crossing.block, crossing.entry, crossing.exit);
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
