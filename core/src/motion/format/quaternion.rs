//! Quaternions in Q2.30, and the exponential that turns a rotation vector into one.
//!
//! A rotation vector here is the axis times *half* the angle, in Q6.26. Nothing needs a square root or a division:
//! `cos θ` and `sin θ / θ` are polynomials in θ², and larger angles are halved first and squared back afterwards.
//! Sums wrap, since a damaged clip may hold any numbers.

use crate::base::FAST_PATHS;

/// `x, y, z, w`, in Q30.
pub(crate) type Quaternion = [i32; 4];

/// The bits of fraction in a quaternion, and in a rotation vector.
pub(crate) const UNIT_BITS: u32 = 30;
pub(crate) const ANGLE_BITS: u32 = 26;

/// Rounding to this many moves a rotation by under half of what the finest lattice leaves of the least bound.
const SETTLED_BITS: u32 = 18;

pub(crate) const ONE: i32 = 1 << UNIT_BITS;
pub(crate) const IDENTITY: Quaternion = [0, 0, 0, ONE];

/// Minimax terms in the fourth, third, second and first power of θ²/2, in Q30. They are good to 7e-8 for θ up to
/// 1.02 × π/2.
pub(crate) const COS_TERMS: [i32; 4] = [397_396, -11_899_868, 178_944_046, -1_073_740_124];
pub(crate) const SINC_TERMS: [i32; 4] = [44_722, -1_701_553, 35_790_210, -357_913_786];

/// Three halvings bring four whole turns within reach of the polynomials.
pub(crate) const MAX_HALVINGS: u32 = 3;
/// The bits of fraction in the [`dot`] of two rotation vectors.
pub(crate) const SQUARED_BITS: u32 = 2 * ANGLE_BITS - UNIT_BITS;
/// (π/2)², with [`SQUARED_BITS`].
pub(crate) const REACH_SQUARED: u32 = 10_349_030;

/// `a × b / 2³⁰`.
pub(crate) fn times(a: i32, b: i32) -> i32 {
    ((i64::from(a) * i64::from(b)) >> UNIT_BITS) as i32
}

/// An angle times a factor in Q30, in Q30.
pub(crate) fn angle_times(angle: i32, factor: i32) -> i32 {
    times(angle, factor) << (UNIT_BITS - ANGLE_BITS)
}

/// `a · b / 2³⁰`.
pub(crate) fn dot(a: &[i32; 3], b: &[i32; 3]) -> i32 {
    a.iter().zip(b).fold(0, |sum: i32, (a, b)| sum.wrapping_add(times(*a, *b)))
}

/// `start`, turned about the world's axes by a rotation vector.
// Inlined, with its parts, for the fast cursor's loops. The small code has one copy.
#[inline(always)]
pub(crate) fn turned(start: &Quaternion, vector: &[i32; 3]) -> Quaternion {
    #[inline(never)]
    fn apart(start: &Quaternion, vector: &[i32; 3]) -> Quaternion {
        product(&exponential(vector), start)
    }
    if FAST_PATHS { product(&exponential(vector), start) } else { apart(start, vector) }
}

/// The quaternion of a rotation vector.
#[inline(always)]
pub(crate) fn exponential(vector: &[i32; 3]) -> Quaternion {
    let (cos, sinc) = cos_and_sinc(vector);
    let mut turn = [cos; 4];
    turn.iter_mut().zip(vector).for_each(|(part, angle)| *part = angle_times(*angle, sinc));
    turn
}

/// A quaternion near unit length, brought back to it and rounded to [`SETTLED_BITS`]. A stream turns one start into the
/// next without end, so its length must not drift, and it has to be short to store.
pub(crate) fn settled(quaternion: &Quaternion) -> Quaternion {
    const DROPPED: u32 = UNIT_BITS - SETTLED_BITS;
    let excess = quaternion.iter().fold(-ONE, |sum, part| sum.wrapping_add(times(*part, *part)));
    let mut settled = *quaternion;
    for part in &mut settled {
        *part = part.wrapping_sub(times(*part, excess >> 1)).wrapping_add(1 << (DROPPED - 1)) >> DROPPED << DROPPED;
    }
    settled
}

/// `cos |v|` and `sin |v| / |v|` in Q30.
#[inline(always)]
pub(crate) fn cos_and_sinc(vector: &[i32; 3]) -> (i32, i32) {
    let (squared, mut halvings) = (dot(vector, vector), 0);
    while halvings < MAX_HALVINGS && squared as u32 > REACH_SQUARED << (2 * halvings) {
        halvings += 1;
    }
    let half_squared = squared << (UNIT_BITS - SQUARED_BITS - 1 - 2 * halvings);
    let (mut cos, mut sinc) = (series(&COS_TERMS, half_squared), series(&SINC_TERMS, half_squared));
    let mut sine_squared = times(times(sinc, sinc), half_squared) << 1;
    for _ in 0..halvings {
        let cos_squared = times(cos, cos);
        (sinc, cos) = (times(sinc, cos), cos_squared.wrapping_sub(sine_squared));
        sine_squared = times(sine_squared, cos_squared) << 2;
    }
    (cos, sinc)
}

/// Evaluates one of the two polynomials at θ²/2, in Q30.
fn series(terms: &[i32; 4], half_squared: i32) -> i32 {
    terms.iter().fold(0, |sum: i32, term| times(sum.wrapping_add(*term), half_squared)).wrapping_add(ONE)
}

/// Hamilton's product. As a loop over a table it takes less flash, and the fast code unrolls it.
#[inline(always)]
pub(crate) fn product(left: &Quaternion, right: &Quaternion) -> Quaternion {
    const X: u8 = 0;
    const Y: u8 = 1;
    const Z: u8 = 2;
    const W: u8 = 3;
    /// For each part of the product: the sign, and the part of `right`, that go with `left`'s `x, y, z, w`.
    const FACTORS: [[(i8, u8); 4]; 4] = [
        [(1, W), (1, Z), (-1, Y), (1, X)],
        [(-1, Z), (1, W), (1, X), (1, Y)],
        [(1, Y), (-1, X), (1, W), (1, Z)],
        [(-1, X), (-1, Y), (-1, Z), (1, W)],
    ];
    let mut product = [0; 4];
    for (part, factors) in product.iter_mut().zip(&FACTORS) {
        let mut sum = 0i64;
        for (left, &(sign, other)) in left.iter().zip(factors) {
            let term = i64::from(*left) * i64::from(right[usize::from(other) % 4]);
            sum = if sign > 0 { sum.wrapping_add(term) } else { sum.wrapping_sub(term) };
        }
        *part = (sum >> UNIT_BITS) as i32;
    }
    product
}
