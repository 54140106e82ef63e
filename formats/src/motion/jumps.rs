//! Where the bodies of a recording jump.

use std::sync::Arc;

use rustc_hash::FxHashMap;

/// The frames that each body reaches at once, without travelling there from the frame before. Clones share their bits.
#[derive(Clone, Debug, Default)]
pub struct Jumps {
    /// For a body and a run of 64 frames, a bit for each frame.
    bits: Arc<FxHashMap<(usize, usize), u64>>,
}

impl Jumps {
    pub(super) fn insert(&mut self, frame: usize, body: usize) {
        *Arc::make_mut(&mut self.bits).entry((body, frame / 64)).or_default() |= 1 << (frame % 64);
    }

    pub fn contains(&self, frame: usize, body: usize) -> bool {
        self.bits.get(&(body, frame / 64)).is_some_and(|frames| frames >> (frame % 64) & 1 != 0)
    }
}
