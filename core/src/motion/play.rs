//! From segments to poses and velocities, in either number type.

use super::cursor::Cursor;
use super::float;
use super::layout::{header, word};
use super::segment::Segment;
use crate::math::int::{clamp, div_floor};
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
    pub(super) fn of([position, rotation]: &[Segment; 2], time: i64, scales: &Scales) -> Self {
        let per_second = |segment: &Segment, per_u: [i64; 3], factor: i64, shift: i32| {
            // 32 significant bits of the segments a second, then as many of the change as still fit the product.
            let scale = u64::from(scales.ticks_per_second) << 31;
            let rate = div_floor(scale as i64, segment.duration.into()) as u64;
            let cut = 32u32.saturating_sub(rate.leading_zeros());
            per_u.map(|change| {
                let change = change.wrapping_mul(factor);
                let drop = 34u32.saturating_sub(change.unsigned_abs().leading_zeros());
                let product = (change >> drop).wrapping_mul((rate >> cut) as i64);
                S::from_fixed(product, shift + 31 - (cut + drop) as i32)
            })
        };
        let (mantissa, shift) = scales.position_step_parts();
        Self {
            linear: per_second(position, position.slope(time), mantissa, shift + 26),
            angular: per_second(rotation, rotation.spin(time, scales.rotation_step), 1, 21),
        }
    }
}

/// Where all bodies' positions and rotations go.
pub(super) type Buffers<'a, S> = (StridedMut<'a, [S; 3]>, StridedMut<'a, [S; 4]>);

/// The sizes of a clip's lattice steps and ticks.
#[derive(Clone, Copy, Debug)]
pub struct Scales {
    /// The bits of an `f32` whose low 16 are zero.
    pub(super) position_step: u32,
    /// A half-angle in Q30.
    pub(super) rotation_step: u32,
    pub(super) ticks_per_second: u32,
}

impl Scales {
    pub(super) fn read(head: &[u8]) -> Self {
        Self {
            position_step: word(head, header::POSITION_STEP),
            rotation_step: word(head, header::ROTATION_STEP),
            ticks_per_second: word(head, header::TICKS_PER_SECOND),
        }
    }

    /// Whether the position step lies between 2⁻⁴⁸ and 2⁴⁸, and the others are in range too.
    pub(super) fn are_sound(&self) -> bool {
        (127 - 48..127 + 48).contains(&(self.position_step >> 23))
            && self.rotation_step < 1 << 29
            && self.ticks_per_second > 0
    }

    /// The position step is the first number over two to the second.
    fn position_step_parts(&self) -> (i64, i32) {
        (i64::from(self.position_step >> 16 & 0x7F | 0x80), 134 - (self.position_step >> 23) as i32)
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

    fn position(segment: &Segment, time: i64, scales: &Scales) -> [Self; 3];

    fn rotation(segment: &Segment, time: i64, scales: &Scales) -> [Self; 4];

    /// Writes every body's pose. `time` lies in the clip, and the buffers are long enough.
    fn play(cursor: &mut Cursor<'_>, time: i64, buffers: Buffers<'_, Self>);
}

impl Player for f32 {
    const IS_FLOAT: bool = true;

    fn position(segment: &Segment, time: i64, scales: &Scales) -> [f32; 3] {
        float::position(&float::Curve::of(segment, time), scales)
    }

    fn rotation(segment: &Segment, time: i64, scales: &Scales) -> [f32; 4] {
        float::rotation(&float::Curve::of(segment, time), scales)
    }

    #[inline]
    fn play(cursor: &mut Cursor<'_>, time: i64, buffers: Buffers<'_, Self>) {
        super::lanes::play(cursor, time, buffers);
    }
}

impl Player for Q16 {
    const IS_FLOAT: bool = false;

    fn position(segment: &Segment, time: i64, scales: &Scales) -> [Self; 3] {
        let (mantissa, shift) = scales.position_step_parts();
        // Steps in Q22, times the mantissa, come to Q16 by this shift. Clips that play in Q16.16 need no other.
        let shift = clamp(shift + 6, 1, 63);
        let mut position = [Self::ZERO; 3];
        for ((out, start), offset) in position.iter_mut().zip(segment.start).zip(segment.offset(time)) {
            let halves = ((i64::from(start) << 22) + (offset >> 8)).wrapping_mul(mantissa) >> (shift - 1);
            *out = Self(clamp(halves.wrapping_add(1) >> 1, i32::MIN.into(), i32::MAX.into()) as i32);
        }
        position
    }

    fn rotation(segment: &Segment, time: i64, scales: &Scales) -> [Self; 4] {
        segment.rotation(time, scales.rotation_step).map(|part| Self(((part >> 13) + 1) >> 1))
    }

    fn play(cursor: &mut Cursor<'_>, time: i64, buffers: Buffers<'_, Self>) {
        let (mut positions, mut rotations) = buffers;
        cursor.for_each_body(time, &mut |body, [position, rotation], scales| {
            positions.set(body, Self::position(position, time, scales));
            rotations.set(body, Self::rotation(rotation, time, scales));
        });
    }
}
