//! The number that names a broken piece within its span.

use crate::fence::line::position::Block;
use crate::fence::line::vector::minus;
use crate::fence::piece::cable::Cable;

const FACE_BITS: u32 = 16;

/// A piece's level, then how many faces its cable has crossed to get there. So codes rise in the order of the pieces.
///
/// A saved fence holds these numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct BreakCode(pub u32);

impl BreakCode {
    /// `block` must be one that the cable crosses.
    pub fn new(cable: &Cable<i32>, level: u32, block: &Block) -> Self {
        let [x, y, z] = minus(block, &cable.from.holder());
        let faces = x.unsigned_abs() + y.unsigned_abs() + z.unsigned_abs();
        debug_assert!(faces < 1 << FACE_BITS);
        Self(level << FACE_BITS | faces)
    }

    pub fn level(self) -> u32 {
        self.0 >> FACE_BITS
    }
}
