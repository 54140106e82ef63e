//! How a track's value passes from one key to the next.
//!
//! With `u` going from 0 to 1, a segment moves by `A·u + B·4u(1−u) + C·8u(1−u)(1−2u)` lattice steps. A position adds
//! that to its start; a rotation takes it as a rotation vector and turns its start by it. Only `A`, the travel, moves
//! the end, so the keys join exactly.

use super::quaternion::{IDENTITY, turned};
use crate::base::FAST_PATHS;

/// `A`, `B` and `C`, in lattice steps.
pub(crate) type Terms = [[i32; 3]; 3];

/// The terms of a segment that does not move.
pub(crate) const HOLD: Terms = [[0; 3]; 3];

/// What a track holds at a key: a lattice point and an unused zero, or a quaternion.
pub(crate) type Value = [i32; 4];

/// A phrase's first rotation lies on a lattice this many bits finer than the keys', so that the seam does not show.
pub(crate) const START_ROTATION_SHIFT: u32 = 3;

/// Which of a body's two tracks.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Channel {
    Position = 0,
    Rotation = 1,
}

impl Channel {
    pub const BOTH: [Self; 2] = [Self::Position, Self::Rotation];

    pub fn of(track: u32) -> Self {
        if track.is_multiple_of(2) { Self::Position } else { Self::Rotation }
    }

    /// The number of this channel's track of `body`.
    pub fn track(self, body: u32) -> u32 {
        2 * body + self as u32
    }

    /// How many numbers of a [`Value`] it uses.
    pub fn numbers(self) -> usize {
        3 + self as usize
    }
}

/// The value that a phrase's opening vector stands for.
#[inline(always)]
pub(crate) fn start_value(channel: Channel, vector: &[i32; 3], rotation_step: u32) -> Value {
    // A position has no use for the identity's last number.
    let step = rotation_step >> START_ROTATION_SHIFT;
    if FAST_PATHS {
        end_value_inlined(channel, &IDENTITY, vector, step)
    } else {
        end_value(channel, &IDENTITY, vector, step)
    }
}

/// The value at the end of a segment.
#[inline(never)]
pub(crate) fn end_value(channel: Channel, start: &Value, travel: &[i32; 3], rotation_step: u32) -> Value {
    end_value_inlined(channel, start, travel, rotation_step)
}

/// [`end_value`], for the fast code that reads keys.
#[inline(always)]
pub(crate) fn end_value_inlined(channel: Channel, start: &Value, travel: &[i32; 3], rotation_step: u32) -> Value {
    let ([x, y, z], step) = (*travel, rotation_step as i32);
    match channel {
        Channel::Position => [start[0].wrapping_add(x), start[1].wrapping_add(y), start[2].wrapping_add(z), 0],
        Channel::Rotation => turned(start, &[x.wrapping_mul(step), y.wrapping_mul(step), z.wrapping_mul(step)]),
    }
}
