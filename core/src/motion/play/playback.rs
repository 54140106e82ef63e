//! From segments to poses and velocities, in either number type.

use crate::base::FAST_PATHS;
use crate::motion::decode::segment::Segment;
use crate::motion::format::layout::{header, word};
use crate::motion::format::quaternion::turned;
use crate::motion::play::cursor::Cursor;
use crate::motion::play::division::divide;
use crate::motion::play::float::{self, Curve};
use crate::{Q16, Scalar, StridedMut};

/// Where a body is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose<S> {
    /// From the clip's origin.
    pub position: [S; 3],
    /// A unit quaternion, `x, y, z, w`. Its sign may flip from one time to the next.
    pub rotation: [S; 4],
    /// Whether the body exists at this time. If not, it has the zero position and the identity rotation.
    pub present: bool,
}

/// How a body moves: the slope of the stored curve. The clip's bounds do not apply to it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Velocity<S> {
    /// Units a second.
    pub linear: [S; 3],
    /// Radians a second, about the world's axes.
    pub angular: [S; 3],
}

impl<S: Playback> Velocity<S> {
    pub(crate) fn of([position, rotation]: &[Segment; 2], time: i64, scales: &Scales) -> Self {
        let (mut velocity, (mantissa, shift)) = (Self::default(), scales.position_step_parts());
        let (slopes, spin) = (position.slopes(time), rotation.spin(time, scales.rotation_step));
        for axis in 0..3 {
            velocity.linear[axis] =
                per_second(position.blend(&slopes, axis, 0, mantissa), shift + 18, position, scales);
            velocity.angular[axis] = per_second(spin[axis].into(), 21, rotation, scales);
        }
        velocity
    }
}

/// From a change over a whole segment, with `fraction_bits`, to the change in a second.
#[inline(never)]
fn per_second<S: Scalar>(change: i64, mut fraction_bits: i32, segment: &Segment, scales: &Scales) -> S {
    // Before each step the number is brought to as many bits as the step has room for.
    let change = fill(change, 30, &mut fraction_bits);
    let product = fill(change.wrapping_mul(scales.ticks_per_second.into()), 62, &mut fraction_bits);
    S::from_fixed(divide(product, segment.duration), fraction_bits)
}

/// Shifts `value` until its size takes `bits`, and moves its binary point along.
fn fill(value: i64, bits: i32, fraction_bits: &mut i32) -> i64 {
    let spare = value.unsigned_abs().leading_zeros() as i32 - (64 - bits);
    *fraction_bits = fraction_bits.wrapping_add(spare);
    if spare < 0 { value >> (-spare & 63) } else { value << (spare & 63) }
}

/// Where all bodies' positions and rotations go.
pub(crate) type Buffers<'a, S> = (StridedMut<'a, [S; 3]>, StridedMut<'a, [S; 4]>);

/// The sizes of a clip's lattice steps and ticks.
#[derive(Clone, Copy, Debug)]
pub struct Scales {
    /// The bits of an `f32` whose low 16 are zero.
    pub(crate) position_step: u32,
    /// A half-angle in Q26.
    pub(crate) rotation_step: u32,
    pub(crate) ticks_per_second: u32,
}

impl Scales {
    pub(crate) fn read(head: &[u8]) -> Self {
        Self {
            position_step: word(head, header::POSITION_STEP),
            rotation_step: word(head, header::ROTATION_STEP),
            ticks_per_second: word(head, header::TICKS_PER_SECOND),
        }
    }

    /// Whether the position step lies between 2⁻⁴⁸ and 2⁴⁸, and the others are in range too.
    pub(crate) fn are_sound(&self) -> bool {
        (127 - 48..127 + 48).contains(&(self.position_step >> 23))
            && self.rotation_step < 1 << 25
            && self.ticks_per_second > 0
    }

    /// The position step is the first number over two to the second.
    fn position_step_parts(&self) -> (u32, i32) {
        (self.position_step >> 16 & 0x7F | 0x80, 134 - (self.position_step >> 23) as i32)
    }
}

/// The number types that a clip plays in: `f32` and [`Q16`]. No other type can implement it.
pub trait Playback: Scalar + Player {}

impl Playback for f32 {}
impl Playback for Q16 {}

/// How a number type evaluates segments. Other crates cannot name this trait, and it is no part of the interface.
#[doc(hidden)]
pub trait Player: Sized {
    const IS_FLOAT: bool;

    fn pose(segments: &[Segment; 2], time: i64, scales: &Scales) -> ([Self; 3], [Self; 4]);

    /// Writes every body's pose. `time` lies in the clip, and the buffers are long enough.
    fn play(cursor: &mut Cursor<'_>, time: i64, buffers: Buffers<'_, Self>);
}

impl Player for f32 {
    const IS_FLOAT: bool = true;

    fn pose([position, rotation]: &[Segment; 2], time: i64, scales: &Scales) -> ([f32; 3], [f32; 4]) {
        (float::position(&Curve::of(position, time), scales), float::rotation(&Curve::of(rotation, time), scales))
    }

    #[inline]
    fn play(cursor: &mut Cursor<'_>, time: i64, buffers: Buffers<'_, Self>) {
        crate::motion::play::lanes::play(cursor, time, buffers);
    }
}

impl Player for Q16 {
    const IS_FLOAT: bool = false;

    #[inline(always)]
    fn pose([position, rotation]: &[Segment; 2], time: i64, scales: &Scales) -> ([Self; 3], [Self; 4]) {
        let (mut point, mut quaternion) = ([Self::ZERO; 3], [Self::ZERO; 4]);
        let ((mantissa, shift), weights) = (scales.position_step_parts(), position.weights(time));
        for (axis, out) in point.iter_mut().enumerate() {
            // From Q22 to Q17, then rounded. A clip that plays in Q16.16 has a shift from 0 to 63.
            let halves =
                position.blend(&weights, axis, position.start[axis], mantissa).wrapping_shr((shift + 5) as u32);
            let value = halves.wrapping_add(1) >> 1;
            *out = Self(i32::try_from(value).unwrap_or((value >> 63) as i32 ^ i32::MAX));
        }
        let parts = if FAST_PATHS && rotation.is_still() {
            rotation.start
        } else {
            turned(&rotation.start, &rotation.angles(&rotation.weights(time), scales.rotation_step))
        };
        quaternion.iter_mut().zip(&parts).for_each(|(out, part)| *out = Self(((part >> 13) + 1) >> 1));
        (point, quaternion)
    }

    #[inline]
    fn play(cursor: &mut Cursor<'_>, time: i64, buffers: Buffers<'_, Self>) {
        cursor.play_each(time, buffers);
    }
}
