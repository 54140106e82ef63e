//! A fence as a whole, laid out in the caller's memory.

use core::mem::MaybeUninit;

use super::chains::Chains;
use super::options::{Capacity, Options};
use super::slots::{PoleSlot, SpanSlot};
use super::tiles::TIERS;
use crate::base::index::NONE;
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::math::steps::unsnap;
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
    /// The [`BreakCode`](super::break_code::BreakCode) in each break's slot.
    pub(super) breaks: &'a mut [u32],
    /// Two hash tables, with a bucket for each slot.
    pub(super) poles_by_block: Chains<'a>,
    pub(super) spans_by_tile: Chains<'a>,
    /// Its items are [`SpanEnd`](super::slots::SpanEnd)s.
    pub(super) ends_by_pole: Chains<'a>,
    /// Each chain is sorted by code.
    pub(super) breaks_by_span: Chains<'a>,
    /// The poles whose power is being worked out. It is empty between edits.
    pub(super) queue: List<'a, u32>,
    /// Lets a query pass over an empty tier of tiles.
    pub(super) spans_in_tier: [u32; TIERS],
    pub(super) last_serial: u32,
}

/// The words of the queue, the break codes and the four families of chains. They are one array, to spare the padding.
fn word_count(&Capacity { poles, spans, breaks }: &Capacity) -> usize {
    let links = (poles + poles) + (spans + spans) + (poles + 2 * spans) + (spans + breaks);
    (poles + breaks + links) as usize
}

impl<'a> Fence<'a> {
    /// The bytes that a fence of this capacity needs: about 36 a pole, 60 a span and 8 a break.
    pub fn memory_size(capacity: &Capacity) -> Result<usize, Error> {
        if !capacity.is_valid() {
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
        Self::empty(&options.snapped()?, capacity, memory)
    }

    pub(super) fn empty(
        options: &Options<i32>,
        capacity: &Capacity,
        memory: &'a mut [MaybeUninit<u8>],
    ) -> Result<Self, Error> {
        debug_assert!(options.is_valid());
        let memory = &mut Scratch::at_least(memory, Self::memory_size(capacity)?)?;
        let Capacity { poles, spans, breaks } = *capacity;

        let mut words = memory.take_uninit(word_count(capacity)).or_internal()?;
        let queue = List::new(words.split_off_mut(..poles as usize).or_internal()?);
        words.fill(MaybeUninit::new(NONE));
        // SAFETY: every word was just written.
        let mut words = unsafe { words.assume_init_mut() };
        let mut take_words = |count: u32| words.split_off_mut(..count as usize).surely();
        let mut chains = |chain_count, item_count| Chains::new(take_words(chain_count + item_count), chain_count);
        Ok(Self {
            options: *options,
            poles: memory.take(poles as usize, PoleSlot::default()).or_internal()?,
            spans: memory.take(spans as usize, SpanSlot::default()).or_internal()?,
            poles_by_block: chains(poles, poles),
            spans_by_tile: chains(spans, spans),
            ends_by_pole: chains(poles, 2 * spans),
            breaks_by_span: chains(spans, breaks),
            breaks: take_words(breaks),
            queue,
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
        Capacity { poles: self.poles_by_block.used, spans: self.spans_by_tile.used, breaks: self.breaks_by_span.used }
    }
}
