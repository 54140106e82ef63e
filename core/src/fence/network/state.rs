//! A fence as a whole, laid out in the caller's memory.

use core::mem::MaybeUninit;

use super::cells::TIERS;
use super::lists::{Lists, NONE};
use super::poles::PoleSlot;
use super::spans::SpanSlot;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::fence::line::position::{snap, unsnap};
use crate::fence::{Capacity, MAX_CAPACITY, MAX_LEVELS, Options};
use crate::{Error, Scalar};

/// Poles, the spans between them, breaks and power.
///
/// A pole is named by its block and a span by its two poles, in either order, so there is no handle to go stale. Edits
/// keep the power up to date; queries only read.
#[derive(Debug)]
pub struct Fence<'a> {
    pub(super) options: Options<i32>,
    pub(super) poles: &'a mut [PoleSlot],
    pub(super) spans: &'a mut [SpanSlot],
    /// For each break, its [`break_key`](super::breaks::break_key).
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
}
