//! Where the bodies of a recording jump.

use std::sync::Arc;

/// The frames that each body reaches at once, without travelling there from the frame before. Clones share their bits.
#[derive(Clone, Debug, Default)]
pub struct Jumps {
    bodies: usize,
    /// Frame by frame, then body by body; empty if nothing jumps.
    bits: Arc<Vec<u8>>,
}

impl Jumps {
    pub(super) fn none(frames: usize, bodies: usize) -> Self {
        Self { bodies, bits: Arc::new(vec![0; (frames * bodies).div_ceil(8)]) }
    }

    pub(super) fn insert(&mut self, frame: usize, body: usize) {
        let bit = frame * self.bodies + body;
        Arc::make_mut(&mut self.bits)[bit / 8] |= 1 << (bit % 8);
    }

    pub fn contains(&self, frame: usize, body: usize) -> bool {
        let bit = frame * self.bodies + body;
        self.bits.get(bit / 8).is_some_and(|byte| byte >> (bit % 8) & 1 != 0)
    }
}
