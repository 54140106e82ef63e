//! What a fence keeps of each pole and each span. Both are known inside it by the number of their slot.

use crate::fence::line::position::Block;

/// The two poles of a span, in the order in which it was added.
pub type Span = [Block; 2];

/// A set of levels: bit `n` stands for level `n`.
pub(super) type Levels = u16;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PoleSlot {
    pub at: Block,
    /// The levels on which power reaches it.
    pub live_levels: Levels,
    pub used: bool,
    pub is_source: bool,
    pub flipped: bool,
    /// It is in the queue of poles whose power is being worked out.
    pub queued: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SpanSlot {
    pub at: Span,
    pub poles: [u32; 2],
    /// Counts up from 1 as spans are added; 0 in a free slot. Ties go to the oldest span, also after a load.
    ///
    /// Two spans may share one, since the count wraps and a saved fence may hold any.
    pub serial: u32,
    /// The levels that have no break.
    pub whole_levels: Levels,
}

impl SpanSlot {
    pub fn is_used(&self) -> bool {
        self.serial != 0
    }
}

/// One end of a span, as an item in the chain of its pole.
#[derive(Clone, Copy, Debug)]
pub(super) struct SpanEnd(pub u32);

impl SpanEnd {
    /// In the order of the span's poles.
    pub fn both_of(span: u32) -> [Self; 2] {
        [Self(2 * span), Self(2 * span + 1)]
    }

    pub fn span(self) -> u32 {
        self.0 / 2
    }

    /// Which of the span's two poles is at its other end.
    pub fn far_side(self) -> usize {
        1 - self.0 as usize % 2
    }
}
