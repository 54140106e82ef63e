//! A fence as a whole: its poles and spans, in the caller's memory.

use core::mem::MaybeUninit;

use super::cable::half_width;
use super::cells::{Cell, TIERS};
use super::lists::{Lists, NONE};
use super::position::{ONE, UNIT_BITS, check_block, hash, same, snap, unsnap};
use super::{Block, Cable, MAX_CAPACITY, MAX_HEIGHT, MAX_LEVELS, Position, pole_rotation};
use crate::scratch::{Scratch, ScratchSize};
use crate::{Error, Scalar};

/// What all spans of a fence have in common.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options<S> {
    /// How many cables a span has, from 1 to [`MAX_LEVELS`]; 3 by default.
    pub levels: u32,
    /// For each level, how far above the floor of a pole's block its cable is tied, within ±[`MAX_HEIGHT`].
    /// By default 0.5, 1.5, 2.5 and so on.
    pub heights: [S; MAX_LEVELS],
    /// Of a cable, in blocks: above 0, at most 1; 1/16 by default.
    pub width: S,
    /// Varies textures, bends and sparks.
    pub seed: u32,
    /// Poles conduct between levels. By default each level is a circuit of its own.
    pub linked: bool,
}

impl<S: Scalar> Default for Options<S> {
    fn default() -> Self {
        let heights = core::array::from_fn(|level| unsnap(level as i32 * ONE + ONE / 2));
        Self { levels: 3, heights, width: unsnap(ONE / 16), seed: 0, linked: false }
    }
}

impl Options<i32> {
    #[inline(never)]
    pub(super) fn is_valid(&self) -> bool {
        let within = self.heights.iter().all(|height| (-MAX_HEIGHT * ONE..=MAX_HEIGHT * ONE).contains(height));
        within && half_width(self.width).is_ok() && (1..=MAX_LEVELS as u32).contains(&self.levels)
    }
}

/// How much a fence can hold: each at most [`MAX_CAPACITY`].
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Capacity {
    /// Poles.
    pub poles: u32,
    /// Spans.
    pub spans: u32,
    /// Broken pieces.
    pub breaks: u32,
}

/// What there is to know about a pole.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pole<S> {
    /// See [`pole_rotation`].
    pub rotation_degrees: S,
    /// It is turned by 180°.
    pub flipped: bool,
    /// It is a source of power.
    pub powered: bool,
    /// Bit `n` is set if power reaches it on level `n`.
    pub live_levels: u16,
}

/// The two poles of a span, in the order in which it was added.
pub type Span = [Block; 2];

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PoleSlot {
    pub at: Block,
    pub live_levels: u16,
    pub used: bool,
    pub powered: bool,
    pub flipped: bool,
    pub queued: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SpanSlot {
    pub at: Span,
    pub poles: [u32; 2],
    /// Counts up from 1 as spans are added; 0 in a free slot. Ties go to the oldest span, also after a load.
    pub serial: u32,
    /// The levels that have no break.
    pub whole_levels: u16,
}

/// Poles, the spans between them, breaks and power.
///
/// A pole is named by its block and a span by its two poles, in either order, so there is no handle to go stale. Edits
/// keep the power up to date; queries only read.
#[derive(Debug)]
pub struct Fence<'a> {
    pub(super) options: Options<i32>,
    pub(super) poles: &'a mut [PoleSlot],
    pub(super) spans: &'a mut [SpanSlot],
    /// For each break, its [`break_key`](super::query::break_key).
    pub(super) breaks: &'a mut [u32],
    pub(super) poles_by_block: Lists<'a>,
    pub(super) spans_by_cell: Lists<'a>,
    /// Span `n` has the ends `2n` and `2n + 1`.
    pub(super) ends_by_pole: Lists<'a>,
    /// Each list is sorted by key.
    pub(super) breaks_by_span: Lists<'a>,
    /// Starts with the `queued` poles whose power is being worked out.
    pub(super) queue: &'a mut [u32],
    pub(super) queued: usize,
    pub(super) spans_in_tier: [u32; TIERS],
    pub(super) last_serial: u32,
}

/// The words of the breaks, the four families of lists and the queue.
fn word_count(capacity: &Capacity) -> usize {
    (4 * capacity.poles + 5 * capacity.spans + 2 * capacity.breaks) as usize
}

impl<'a> Fence<'a> {
    /// The bytes that a fence of this capacity needs: about 36 a pole, 60 a span and 8 a break.
    #[inline(never)]
    pub fn memory_size(capacity: &Capacity) -> Result<usize, Error> {
        if capacity.poles.max(capacity.spans).max(capacity.breaks) > MAX_CAPACITY {
            return Err(Error::OutOfRange);
        }
        let size = ScratchSize::new().add::<PoleSlot>(capacity.poles as usize).add::<SpanSlot>(capacity.spans as usize);
        Ok(size.add::<u32>(word_count(capacity)).bytes())
    }

    /// An empty fence in `memory`, which must hold [`Fence::memory_size`] bytes.
    pub fn new<S: Scalar>(
        capacity: &Capacity,
        options: &Options<S>,
        memory: &'a mut [MaybeUninit<u8>],
    ) -> Result<Self, Error> {
        let Options { levels, seed, linked, .. } = *options;
        let mut heights = [0; MAX_LEVELS];
        for (height, &given) in heights.iter_mut().zip(&options.heights).take(levels as usize) {
            *height = snap(given)?;
        }
        let options = Options { levels, heights, width: snap(options.width)?, seed, linked };
        if !options.is_valid() {
            return Err(Error::InvalidOption);
        }
        Self::empty(&options, capacity, memory)
    }

    /// `options` must be valid.
    #[inline(never)]
    pub(super) fn empty(
        options: &Options<i32>,
        capacity: &Capacity,
        memory: &'a mut [MaybeUninit<u8>],
    ) -> Result<Self, Error> {
        let memory = &mut Scratch::at_least(memory, Self::memory_size(capacity)?)?;
        let Capacity { poles, spans, breaks } = *capacity;
        let words = &mut memory.take(word_count(capacity), NONE)?;
        Ok(Self {
            poles: memory.take(poles as usize, PoleSlot::default())?,
            spans: memory.take(spans as usize, SpanSlot::default())?,
            breaks: words.split_off_mut(..breaks as usize).unwrap_or_default(),
            poles_by_block: Lists::new(words, poles, poles),
            spans_by_cell: Lists::new(words, spans, spans),
            ends_by_pole: Lists::new(words, poles, 2 * spans),
            breaks_by_span: Lists::new(words, spans, breaks),
            queue: core::mem::take(words),
            queued: 0,
            options: *options,
            spans_in_tier: [0; TIERS],
            last_serial: 0,
        })
    }

    /// The options that the fence was made or saved with, as they were snapped. Unused heights are 0.
    pub fn options<S: Scalar>(&self) -> Options<S> {
        let Options { levels, heights, width, seed, linked } = self.options;
        Options { levels, heights: heights.map(unsnap), width: unsnap(width), seed, linked }
    }

    /// How much the fence holds now.
    pub fn counts(&self) -> Capacity {
        Capacity { poles: self.poles_by_block.used, spans: self.spans_by_cell.used, breaks: self.breaks_by_span.used }
    }

    /// The block of every pole.
    pub fn poles(&self) -> impl Iterator<Item = Block> {
        self.poles.iter().filter(|pole| pole.used).map(|pole| pole.at)
    }

    /// Every span.
    pub fn spans(&self) -> impl Iterator<Item = Span> {
        self.spans.iter().filter(|span| span.serial != 0).map(|span| span.at)
    }

    /// Adds a pole. Fails with [`Error::AlreadyExists`] or [`Error::Full`].
    #[inline(never)]
    pub fn add_pole(&mut self, at: Block) -> Result<(), Error> {
        check_block(&at)?;
        if self.find_pole(&at).is_ok() {
            return Err(Error::AlreadyExists);
        }
        let pole = self.poles_by_block.acquire(self.pole_bucket(&at), NONE)?;
        *self.pole_mut(pole)? = PoleSlot { at, used: true, ..PoleSlot::default() };
        Ok(())
    }

    /// Removes a pole and its spans.
    pub fn remove_pole(&mut self, at: Block) -> Result<(), Error> {
        let pole = self.find_pole(&at)?;
        while self.unlink_span(self.ends_by_pole.next(pole, NONE) >> 1).is_some() {}
        self.withdraw_power();
        self.poles_by_block.release(self.pole_bucket(&at), pole);
        *self.pole_mut(pole)? = PoleSlot::default();
        Ok(())
    }

    /// Turns a pole by 180°, or back.
    pub fn flip_pole(&mut self, at: Block) -> Result<(), Error> {
        self.pole_mut(self.find_pole(&at)?).map(|pole| pole.flipped = !pole.flipped)
    }

    /// A pole's rotation and state. Like the other calls on a pole, it fails with [`Error::NoSuchPole`].
    pub fn pole<S: Scalar>(&self, at: Block) -> Result<Pole<S>, Error> {
        let pole = self.find_pole(&at)?;
        // A neighbour in the pole's own column does not count, so the pole itself stands in for a missing one.
        let mut oldest = [(u32::MAX, &at); 2];
        for end in self.ends_by_pole.iter(pole) {
            let Some(span) = self.spans.get(end as usize >> 1) else { continue };
            let neighbour = (span.serial, &span.at[!end as usize & 1]);
            if (neighbour.1[0] != at[0] || neighbour.1[2] != at[2]) && neighbour.0 <= oldest[1].0 {
                oldest = if neighbour.0 <= oldest[0].0 { [neighbour, oldest[0]] } else { [oldest[0], neighbour] };
            }
        }
        let &PoleSlot { flipped, powered, live_levels, .. } = self.poles.get(pole as usize).ok_or(Error::NoSuchPole)?;
        let rotation_degrees = pole_rotation(at, &[*oldest[0].1, *oldest[1].1], flipped)?;
        Ok(Pole { rotation_degrees, flipped, powered, live_levels })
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
    fn unlink_span(&mut self, span: u32) -> Option<()> {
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

    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn find_pole(&self, at: &Block) -> Result<u32, Error> {
        let mut chain = self.poles_by_block.iter(self.pole_bucket(at));
        chain
            .find(|&pole| self.poles.get(pole as usize).is_some_and(|pole| same(&pole.at, at)))
            .ok_or(Error::NoSuchPole)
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

    #[cfg_attr(target_os = "none", inline(never))]
    fn pole_bucket(&self, at: &Block) -> u32 {
        self.poles_by_block.bucket(hash(0, at))
    }

    pub(super) fn pole_mut(&mut self, pole: u32) -> Result<&mut PoleSlot, Error> {
        self.poles.get_mut(pole as usize).ok_or(Error::NoSuchPole)
    }

    pub(super) fn span_mut(&mut self, span: u32) -> Result<&mut SpanSlot, Error> {
        self.spans.get_mut(span as usize).ok_or(Error::NotFound)
    }

    #[cfg_attr(target_os = "none", inline(never))]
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
