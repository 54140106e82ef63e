//! The part of a line that lies in each block, in steps.

use core::array::from_fn;

use super::faces::Faces;
use super::lanes::Lanes;
use super::order::{FaceOrder, way_to_face};
use super::position::{Block, Position, all_within};
use super::vector::{same, sign};
use crate::base::FAST_PATHS;
use crate::math::steps::{ONE, STEP_BITS};

/// The longest traversal or ray cast, in blocks along each axis.
pub const MAX_RAY: i32 = 16384;

/// Negative along one axis each.
const AXES: [Lanes; 3] = [Lanes::new([-1, 0, 0]), Lanes::new([0, -1, 0]), Lanes::new([0, 0, -1])];

/// The part of a line that lies in one block.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Crossing<S> {
    /// The block.
    pub block: Block,
    /// Where the line enters or starts: from the block's low corner, 0 to 1, rounded down to 1/65536.
    pub entry: [S; 3],
    /// Where it leaves or ends. Equal to `entry` if it only touches the block.
    pub exit: [S; 3],
}

impl Crossing<i32> {
    /// Whether the line does more than touch the block.
    pub(crate) fn has_length(&self) -> bool {
        !same(&self.entry, &self.exit)
    }
}

/// The crossings of a line. Its points count from the world's origin and wrap, which their place in a block survives.
#[derive(Clone, Debug)]
pub(crate) struct Walk {
    order: FaceOrder,
    /// The block of the next crossing, and where the line enters that.
    block: Lanes,
    entry: Lanes,
    end: Lanes,
    /// Along each axis: 1 or −1.
    direction: Lanes,
    faces: [Faces; 3],
}

impl Walk {
    /// Crosses nothing. A walk is started in place, since a small board's stack has no room for a copy.
    pub const EMPTY: Self = {
        let zero = Lanes::new([0; 3]);
        Self { order: FaceOrder::EMPTY, block: zero, entry: zero, end: zero, direction: zero, faces: [Faces::EMPTY; 3] }
    };

    pub fn start(&mut self, from: &Position<i32>, delta: &[i32; 3]) {
        self.start_inlined(from, delta);
    }

    /// For short lines, where setting out is much of the work. Each caller gets a copy of its own.
    #[inline(always)]
    pub fn start_inlined(&mut self, from: &Position<i32>, delta: &[i32; 3]) {
        debug_assert!(all_within(delta, -MAX_RAY * ONE, MAX_RAY * ONE));
        self.order = FaceOrder::new(&from.offset, delta);
        self.block = Lanes::new(from.holder());
        self.entry = Lanes::new(from_fn(|axis| (from.block[axis] << STEP_BITS).wrapping_add(from.offset[axis])));
        self.end = Lanes::new(*delta);
        self.end.add(&self.entry);
        self.direction = Lanes::new(delta.map(sign));
        let to_face = |axis: usize| way_to_face(from.offset[axis], delta[axis]);
        if FAST_PATHS {
            // With its axis known, each call saves a third of its quotients.
            self.faces[0].start(&self.entry, delta, 0, to_face(0));
            self.faces[1].start(&self.entry, delta, 1, to_face(1));
            self.faces[2].start(&self.entry, delta, 2, to_face(2));
        } else {
            for axis in 0..3 {
                self.faces[axis].start(&self.entry, delta, axis, to_face(axis));
            }
        }
    }

    pub fn blocks_left(&self) -> usize {
        self.order.blocks_left as usize
    }
}

impl Iterator for Walk {
    type Item = Crossing<i32>;

    #[inline]
    fn next(&mut self) -> Option<Crossing<i32>> {
        self.order.blocks_left = self.order.blocks_left.checked_sub(1)?;
        let [is_x, _, is_z] = self.order.advance();
        // Each mask is −1 or 0, so this is 0 for x, 1 for y and 2 for z.
        let axis = ((1 + is_x - is_z) as usize).min(2);

        let (block, entry) = (self.block.get(), self.entry.within(&self.block));
        self.entry = if self.order.blocks_left == 0 { self.end } else { self.faces[axis].point() };
        let exit = self.entry.within(&self.block);
        debug_assert!(all_within(&entry, 0, ONE) && all_within(&exit, 0, ONE));

        self.faces[axis].advance();
        self.block.add_where_negative(&self.direction, &AXES[axis]);
        Some(Crossing { block, entry, exit })
    }
}
