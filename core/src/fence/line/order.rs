//! The order in which a line meets the faces of the blocks.
//!
//! After Amanatides and Woo, "A Fast Voxel Traversal Algorithm for Ray Tracing" (1987), but the times of the next three
//! faces are compared as cross-multiplied integers, so nothing drifts. A tie at an edge or a corner is decided as if
//! the line were moved by (ε, ε², ε³). That does not depend on its direction, so the way back has the same blocks.

use core::hint::select_unpredictable;

use crate::math::steps::{ONE, STEP_BITS};

/// Says across which axis a line leaves each block.
///
/// A line's *extent* along an axis is how far it goes there, in steps and without a sign. It is at most 2^30.
#[derive(Clone, Debug)]
pub(super) struct FaceOrder {
    pub blocks_left: u32,
    /// For each pair of axes, how much sooner the first meets a face than the second, times both their extents; less 1
    /// if the first goes backward, which is the tie rule. It stays within ±2^46.
    lead: [i64; 3],
    /// The extent along each axis, times a block.
    stride: [i64; 3],
}

impl FaceOrder {
    pub const EMPTY: Self = Self { blocks_left: 0, lead: [0; 3], stride: [0; 3] };

    /// For the line that starts `offset` from any block's low corner, and ends `delta` further.
    #[inline]
    pub fn new(offset: &[i32; 3], delta: &[i32; 3]) -> Self {
        let (mut blocks_left, mut lead, mut stride, mut to_face) = (1, [0; 3], [0; 3], [0; 3]);
        for axis in 0..3 {
            blocks_left += (((offset[axis] & (ONE - 1)) + delta[axis]) >> STEP_BITS).unsigned_abs();
            stride[axis] = i64::from(delta[axis].abs()) << STEP_BITS;
            to_face[axis] = way_to_face(offset[axis], delta[axis]);
        }
        for pair in 0..3 {
            let [a, b] = axes_of(pair);
            let time = |axis: usize, other: usize| i64::from(to_face[axis]) * i64::from(delta[other].abs());
            lead[pair] = time(b, a) - time(a, b) - i64::from(delta[a] < 0);
        }
        Self { blocks_left, lead, stride }
    }

    /// Passes the next face. Gives all ones for its axis and 0 for the others: a branch on that could not be predicted.
    #[inline]
    pub fn advance(&mut self) -> [i64; 3] {
        // An axis is next if it leads both others. Each sign bit says that the second of its pair leads.
        let [xy, xz, yz] = self.lead;
        let is_next = [!(xy | xz) >> 63, (xy & !yz) >> 63, (xz & yz) >> 63];
        for pair in 0..3 {
            let [a, b] = axes_of(pair);
            self.lead[pair] += (self.stride[a] & is_next[b]) - (self.stride[b] & is_next[a]);
        }
        is_next
    }
}

/// Along one axis, the steps from `offset` to the first face in the direction of `delta`. A block owns its low face.
#[inline]
pub(super) fn way_to_face(offset: i32, delta: i32) -> i32 {
    let from_low_face = offset & (ONE - 1);
    select_unpredictable(delta < 0, from_low_face, ONE - from_low_face)
}

/// The pairs are xy, xz and yz.
#[inline]
fn axes_of(pair: usize) -> [usize; 2] {
    [usize::from(pair == 2), 1 + usize::from(pair != 0)]
}
