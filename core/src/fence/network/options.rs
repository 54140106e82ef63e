//! What is chosen when a fence is made.

use crate::Scalar;
use crate::fence::line::position::{ONE, unsnap};
use crate::fence::piece::cable::half_width;
use crate::fence::{MAX_HEIGHT, MAX_LEVELS};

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

/// How much a fence can hold: each at most [`MAX_CAPACITY`](super::MAX_CAPACITY).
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
