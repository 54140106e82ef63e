//! What is chosen when a fence is made.

use crate::fence::piece::cable::half_width;
use crate::math::steps::{ONE, snap, unsnap};
use crate::{Error, Scalar};

/// The most cables in a span.
pub const MAX_LEVELS: usize = 16;
/// How far above or below its pole's block a cable can be tied, in blocks.
pub const MAX_HEIGHT: i32 = 64;
/// The most poles, spans or breaks in one fence.
pub const MAX_CAPACITY: u32 = 1 << 24;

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

impl<S: Scalar> Options<S> {
    /// The options in steps, if they are valid. Unused heights are not read, and become 0.
    pub(super) fn snapped(&self) -> Result<Options<i32>, Error> {
        let Self { levels, seed, linked, .. } = *self;
        let mut heights = [0; MAX_LEVELS];
        for (height, &given) in heights.iter_mut().zip(&self.heights).take(levels as usize) {
            *height = snap(given)?;
        }
        let options = Options { levels, heights, width: snap(self.width)?, seed, linked };
        if options.is_valid() { Ok(options) } else { Err(Error::InvalidOption) }
    }
}

impl Options<i32> {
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

impl Capacity {
    pub(super) fn is_valid(&self) -> bool {
        self.poles.max(self.spans).max(self.breaks) <= MAX_CAPACITY
    }
}
