//! The crossings of a line with the faces of the blocks, in lattice units.
//!
//! After Amanatides and Woo, "A Fast Voxel Traversal Algorithm for Ray Tracing" (1987), but the times of the next three
//! faces are compared as cross-multiplied integers, so nothing drifts. A tie at an edge or a corner is decided as if
//! the line were moved by (ε, ε², ε³). That does not depend on its direction, so the way back has the same blocks.
//!
//! The faces across one axis are met at equal steps, so their points are kept as in Bresenham's algorithm: a whole
//! part, and a remainder that carries into it.

use core::array::from_fn;
use core::hint::select_unpredictable;

use super::lanes::Lanes;
use super::position::{ONE, UNIT_BITS, same};
use crate::base::FAST_PATHS;
use crate::fence::{Block, Crossing, Position};
use crate::math::int::div_floor;

/// Negative along one axis each.
const AXES: [Lanes; 3] = [Lanes::new([-1, 0, 0]), Lanes::new([0, -1, 0]), Lanes::new([0, 0, -1])];

/// The order in which a line steps along the axes.
#[derive(Clone, Debug)]
pub(crate) struct Steps {
    /// How many blocks are still to come.
    pub left: u32,
    /// For the pairs xy, xz and yz, how much sooner the first axis meets a face than the second, times both their runs;
    /// less 1 if the first runs backward, which is the tie rule. A run is at most 2^30 units, so a lead is within
    /// ±2^46.
    lead: [i64; 3],
    /// The run along each axis, times a block.
    stride: [i64; 3],
}

impl Steps {
    pub const NONE: Self = Self { left: 0, lead: [0; 3], stride: [0; 3] };

    /// Gives the way to the first face along each axis.
    #[inline]
    pub fn start(&mut self, offset: &[i32; 3], delta: &[i32; 3]) -> [i32; 3] {
        self.left = 1;
        let mut to_face = [0; 3];
        for axis in 0..3 {
            let start = offset[axis] & (ONE - 1);
            self.left += ((start + delta[axis]) >> UNIT_BITS).unsigned_abs();
            self.stride[axis] = i64::from(delta[axis].abs()) << UNIT_BITS;
            to_face[axis] = select_unpredictable(delta[axis] < 0, start, ONE - start);
        }
        for pair in 0..3 {
            let [a, b] = axes(pair);
            let reach = |to_face: i32, delta: i32| i64::from(to_face) * i64::from(delta.abs());
            self.lead[pair] = reach(to_face[b], delta[a]) - reach(to_face[a], delta[b]) + i64::from(delta[a] >> 31);
        }
        to_face
    }

    /// Takes a step, and gives all ones for its axis and 0 for the others. A branch on that could not be predicted.
    #[inline]
    pub fn advance(&mut self) -> [i64; 3] {
        let [xy, xz, yz] = self.lead;
        let chosen = [!(xy | xz) >> 63, (xy & !yz) >> 63, (xz & yz) >> 63];
        for pair in 0..3 {
            let [a, b] = axes(pair);
            self.lead[pair] += (self.stride[a] & chosen[b]) - (self.stride[b] & chosen[a]);
        }
        chosen
    }
}

/// The pairs xy, xz and yz.
#[inline]
fn axes(pair: usize) -> [usize; 2] {
    [usize::from(pair == 2), 1 + usize::from(pair != 0)]
}

/// Where the line meets the next face across one axis.
#[derive(Clone, Copy, Debug)]
struct Face {
    /// The point, rounded down, and what that leaves over, times the run along the axis.
    point: Lanes,
    rest: Lanes,
    /// The way to the next such point, likewise, but with a carry made beforehand.
    onward: Lanes,
    onward_rest: Lanes,
}

impl Face {
    #[inline(always)]
    fn start(&mut self, across: usize, from: &Lanes, to_face: i32, delta: &[i32; 3]) {
        let run = delta[across % 3].abs();
        let (mut wholes, mut rests) = ([[0; 3]; 2], [[0; 3]; 2]);
        for carry in 0..2 {
            let way = if carry == 0 { to_face } else { ONE };
            for axis in 0..3 {
                let product = i64::from(way) * i64::from(delta[axis]);
                let whole =
                    if FAST_PATHS && axis == across { way * (delta[axis] >> 31 | 1) } else { quotient(product, run) };
                wholes[carry][axis] = whole.wrapping_add(carry as i32);
                rests[carry][axis] = (product as i32).wrapping_sub(wholes[carry][axis].wrapping_mul(run));
            }
        }
        (self.point, self.onward) = (Lanes::new(wholes[0]), Lanes::new(wholes[1]));
        (self.rest, self.onward_rest) = (Lanes::new(rests[0]), Lanes::new(rests[1]));
        self.point.add(from);
    }

    #[inline]
    fn advance(&mut self, run: i32) {
        self.point.add(&self.onward);
        self.rest.add(&self.onward_rest);
        let wrongly_carried = self.rest;
        self.point.add_where_negative(&Lanes::new([-1; 3]), &wrongly_carried);
        self.rest.add_where_negative(&Lanes::new([run; 3]), &wrongly_carried);
    }
}

/// `product / run`, rounded down and wrapped. An axis without a run is never crossed, so any number serves it.
#[inline]
fn quotient(product: i64, run: i32) -> i32 {
    let run = run as u32;
    if !FAST_PATHS {
        return div_floor(product, run.into()) as i32;
    }
    // All the quotients of a run share the one division.
    let reciprocal = u64::MAX.checked_div(run.max(1).into()).unwrap_or(0);
    let size = (product ^ product >> 63) as u64;
    let at_most_one_short = ((u128::from(size) * u128::from(reciprocal)) >> 64) as u32;
    let rest = (size as u32).wrapping_sub(at_most_one_short.wrapping_mul(run));
    at_most_one_short.wrapping_add((rest >= run).into()) as i32 ^ (product >> 63) as i32
}

/// Its points count from the world's origin, and wrap.
#[derive(Clone, Debug)]
pub(crate) struct Walk {
    pub steps: Steps,
    block: Lanes,
    entry: Lanes,
    end: Lanes,
    /// Along each axis: 1 or −1.
    direction: Lanes,
    faces: [Face; 3],
}

impl Walk {
    /// Crosses nothing until it is started.
    pub const NONE: Self = {
        let zero = Lanes::new([0; 3]);
        let face = Face { point: zero, rest: zero, onward: zero, onward_rest: zero };
        Self { steps: Steps::NONE, block: zero, entry: zero, end: zero, direction: zero, faces: [face; 3] }
    };

    #[inline(always)]
    pub fn start(&mut self, from: &Position<i32>, delta: &[i32; 3]) {
        let to_face = self.steps.start(&from.offset, delta);
        self.block = Lanes::new(from.holder());
        self.entry = Lanes::new(from_fn(|axis| (from.block[axis] << UNIT_BITS).wrapping_add(from.offset[axis])));
        self.end = Lanes::new(*delta);
        self.end.add(&self.entry);
        self.direction = Lanes::new(from_fn(|axis| delta[axis] >> 31 | 1));
        let [x, y, z] = &mut self.faces;
        x.start(0, &self.entry, to_face[0], delta);
        y.start(1, &self.entry, to_face[1], delta);
        z.start(2, &self.entry, to_face[2], delta);
    }

    /// The block of the next crossing.
    #[inline]
    pub fn block(&self) -> Block {
        self.block.get()
    }

    /// Like `next`, but passes over the blocks that the line only touches.
    pub fn next_with_length(&mut self) -> Option<Crossing<i32>> {
        loop {
            let next = self.next();
            if !matches!(&next, Some(crossing) if same(&crossing.entry, &crossing.exit)) {
                return next;
            }
        }
    }
}

impl Iterator for Walk {
    type Item = Crossing<i32>;

    fn next(&mut self) -> Option<Crossing<i32>> {
        self.steps.left = self.steps.left.checked_sub(1)?;
        let [_, along_y, along_z] = self.steps.advance();
        let axis = ((along_y & 1 | along_z & 2) as usize).min(2);
        let (block, entry) = (self.block.get(), self.entry.within(&self.block));
        self.entry = if self.steps.left == 0 { self.end } else { self.faces[axis].point };
        let exit = self.entry.within(&self.block);
        self.faces[axis].advance((self.steps.stride[axis] >> UNIT_BITS) as i32);
        self.block.add_where_negative(&self.direction, &AXES[axis]);
        Some(Crossing { block, entry, exit })
    }
}
