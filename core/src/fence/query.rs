//! Finding the pieces of a fence.
//!
//! Pieces are not stored: they are walked again when asked for. Spans are found through a hash of loose cells. Each
//! span is filed once, under the cell that holds its low corner, in the finest tier whose cells are as wide as it is.

use super::lists::NONE;
use super::position::{UNIT_BITS, hash, minus, snap_point};
use super::slices::Slices;
use super::state::SpanSlot;
use super::traverse::Walk;
use super::{Block, Fence, Flags, MAX_COORDINATE, MAX_RAY, Piece, Position, SliceOptions, Span};
use crate::math::int::clamp;
use crate::{Aabb, Error, Scalar};

/// Cells are 16, 64, 256 or 1024 blocks wide, and endlessly tall.
pub(super) const TIERS: usize = 4;

#[derive(Debug, PartialEq)]
pub(super) struct Cell {
    x: i32,
    z: i32,
    width_bits: i32,
}

impl Cell {
    pub fn of_span([from, to]: &Span) -> Self {
        let extent = (from[0] - to[0]).abs().max((from[2] - to[2]).abs());
        let mut width_bits = 4;
        while extent > 1 << width_bits {
            width_bits += 2;
        }
        Self { x: from[0].min(to[0]) >> width_bits, z: from[2].min(to[2]) >> width_bits, width_bits }
    }

    pub fn tier(&self) -> usize {
        (self.width_bits as usize / 2 - 2) % TIERS
    }
}

/// Orders the breaks of a span: the level, then the number of steps from the cable's first block.
pub(super) fn break_key(piece: &Piece<i32>) -> u32 {
    let [x, y, z] = minus(&piece.block, &piece.cable.from.holder());
    piece.level << 16 | (x.unsigned_abs() + y.unsigned_abs() + z.unsigned_abs())
}

pub(super) fn level_of_key(key: u32) -> u32 {
    key >> 16
}

/// The blocks from `min` to `max`, both included.
pub(super) type Region = Aabb<i32>;

/// Blocks that hold all points from `start` to `start + delta` and lie `margin` blocks around them.
pub(super) fn region_around(start: &Position<i32>, delta: &[i32; 3], margin: i32) -> Region {
    let mut region = Region { min: start.holder(), max: start.holder() };
    for axis in 0..3 {
        region.min[axis] += (delta[axis].min(0) >> UNIT_BITS) - margin;
        region.max[axis] += (delta[axis].max(0) >> UNIT_BITS) + margin + 1;
    }
    region
}

fn overlap(a: &Aabb<i32>, min: &[i32; 3], max: &[i32; 3]) -> bool {
    (0..3).all(|axis| a.min[axis] <= max[axis] && min[axis] <= a.max[axis])
}

impl Fence<'_> {
    /// Visits the pieces of one span, broken ones too: level by level, in the direction in which the span was added.
    pub fn span_pieces<S: Scalar>(&self, from: Block, to: Block, mut visit: impl FnMut(Piece<S>)) -> Result<(), Error> {
        let span = self.find_span(&[from, to])?;
        let slot = self.spans.get(span as usize).ok_or(Error::NotFound)?;
        self.visit_span(span, slot, &mut |piece| visit(piece.to_scalar()));
        Ok(())
    }

    /// Visits the pieces, broken ones too, in the blocks from `min` to `max` inclusive: one block, or a chunk.
    /// The order of the spans depends on the fence's capacity and history.
    pub fn pieces_in<S: Scalar>(&self, min: Block, max: Block, mut visit: impl FnMut(Piece<S>)) {
        self.visit_region(&Region { min, max }, &mut |_, piece| visit(piece.to_scalar()));
    }

    /// A live piece whose slices overlap or touch `bounds`, which is measured from the low corner of `block`.
    ///
    /// Pass the options that you collide with, and whatever they stop is shocked. Of several pieces, it is the first of
    /// the oldest span. The box may be [`MAX_RAY`] blocks wide.
    pub fn touch<S: Scalar>(
        &self,
        block: Block,
        bounds: &Aabb<S>,
        options: &SliceOptions<S>,
    ) -> Result<Option<Piece<S>>, Error> {
        let low = Position { block, offset: bounds.min }.snapped()?;
        let size =
            Position { block, offset: snap_point(&bounds.max)? }.since(&low, MAX_RAY).ok_or(Error::OutOfRange)?;
        Ok(self.first_touched(&low, &size, &options.snapped()?)?.map(Piece::to_scalar))
    }

    fn first_touched(
        &self,
        low: &Position<i32>,
        size: &[i32; 3],
        options: &SliceOptions<i32>,
    ) -> Result<Option<Piece<i32>>, Error> {
        if size[0] | size[1] | size[2] < 0 {
            return Err(Error::InvalidOption);
        }
        let (mut found, mut oldest) = (None, u32::MAX);
        self.visit_region(&region_around(low, size, 1), &mut |serial, piece| {
            if piece.flags.contains(Flags::LIVE)
                && (found.is_none() || serial < oldest)
                && let Some(min) = low.since(&piece.corner(), MAX_RAY + 4)
                && let Ok(mut slices) = Slices::new(piece, options)
            {
                let max = [min[0] + size[0], min[1] + size[1], min[2] + size[2]];
                if slices.any(|slice| overlap(&slice, &min, &max)) {
                    (found, oldest) = (Some(*piece), serial);
                }
            }
        });
        Ok(found)
    }

    /// Visits each piece in `region`, with the serial number of its span.
    pub(super) fn visit_region(&self, region: &Region, visit: &mut dyn FnMut(u32, &Piece<i32>)) {
        let (low, high) = self.height_range();
        self.visit_spans_near(region, &mut |span, slot| {
            let [from, to] = &slot.at;
            let min = [from[0].min(to[0]), from[1].min(to[1]) + low, from[2].min(to[2])];
            let max = [from[0].max(to[0]), from[1].max(to[1]) + high, from[2].max(to[2])];
            if overlap(region, &min, &max) {
                self.visit_span(span, slot, &mut |piece| {
                    if overlap(region, &piece.block, &piece.block) {
                        visit(slot.serial, piece);
                    }
                });
            }
        });
    }

    /// Visits once each span that reaches over `region`, and some others.
    fn visit_spans_near(&self, region: &Region, visit: &mut dyn FnMut(u32, &SpanSlot)) {
        let [x0, z0, x1, z1] = [region.min[0], region.min[2], region.max[0], region.max[2]]
            .map(|value| clamp(value, -MAX_COORDINATE, MAX_COORDINATE));
        let fine_cells = (((x1 - x0).max(0) >> 4) as u32 + 1).saturating_mul(((z1 - z0).max(0) >> 4) as u32 + 1);
        if fine_cells as usize > self.spans.len() {
            return (0..)
                .zip(&*self.spans)
                .filter(|(_, slot)| slot.serial != 0)
                .for_each(|(span, slot)| visit(span, slot));
        }
        for (tier, _) in (0..).zip(&self.spans_in_tier).filter(|(_, count)| **count != 0) {
            let width_bits = 4 + 2 * tier;
            for x in (x0 >> width_bits) - 1..(x1 >> width_bits) + 1 {
                for z in (z0 >> width_bits) - 1..(z1 >> width_bits) + 1 {
                    self.visit_cell(&Cell { x, z, width_bits }, visit);
                }
            }
        }
    }

    fn visit_cell(&self, cell: &Cell, visit: &mut dyn FnMut(u32, &SpanSlot)) {
        for span in self.spans_by_cell.iter(self.cell_bucket(cell)) {
            if let Some(slot) = self.spans.get(span as usize).filter(|slot| Cell::of_span(&slot.at) == *cell) {
                visit(span, slot);
            }
        }
    }

    pub(super) fn cell_bucket(&self, cell: &Cell) -> u32 {
        self.spans_by_cell.bucket(hash(cell.width_bits as u32, &[cell.x, cell.z]))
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
        let mut next_break =
            self.breaks_by_span.iter(span).find(|&slot| level_of_key(self.key_in(slot)) >= level).unwrap_or(NONE);

        // A piece is visited one step late, when it is known whether the next one is broken.
        let mut before: Option<Piece<i32>> = None;
        for crossing in Walk::new(&piece.cable.from, &delta).filter(|crossing| crossing.entry != crossing.exit) {
            let after_break = piece.is_broken();
            (piece.block, piece.entry, piece.exit) = (crossing.block, crossing.entry, crossing.exit);
            let next_key = self.key_in(next_break);
            piece.flags = if next_key == break_key(&piece) {
                (next_break, fed_from_start) = (self.breaks_by_span.next(span, next_break), false);
                Flags::BROKEN
            } else {
                let live = fed_from_start || fed_from_end && level_of_key(next_key) != level;
                Flags::LIVE.when(live) | Flags::BENT_ENTRY.when(after_break)
            };
            if let Some(before) = &mut before {
                before.flags = before.flags | Flags::BENT_EXIT.when(piece.is_broken() && !after_break);
                visit(before);
            }
            before = Some(piece);
        }
        visit(&piece);
    }
}
