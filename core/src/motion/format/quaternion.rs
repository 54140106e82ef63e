//! Quaternions in Q2.30, and the exponential that turns a rotation vector into one.
//!
//! A rotation vector here is the axis times *half* the angle, in Q6.26. Nothing needs a square root or a division:
//! `cos θ` and `sin θ / θ` are polynomials in θ², and larger angles are halved first and squared back afterwards.

/// `x, y, z, w`, scaled by 2³⁰.
pub(crate) type Quat30 = [i32; 4];

pub(crate) const ONE: i32 = 1 << 30;
pub(crate) const IDENTITY: Quat30 = [0, 0, 0, ONE];

/// Minimax terms in the fourth, third, second and first power of θ²/2, in Q30. They are good to 7e-8 for θ up to
/// 1.02 × π/2.
pub(crate) const COS_TERMS: [i32; 4] = [397_396, -11_899_868, 178_944_046, -1_073_740_124];
pub(crate) const SINC_TERMS: [i32; 4] = [44_722, -1_701_553, 35_790_210, -357_913_786];

/// Three halvings bring four whole turns within reach of the polynomials.
pub(crate) const MAX_HALVINGS: u32 = 3;
/// (π/2)² in Q22.
const REACH_SQUARED: u32 = 10_349_030;

/// `a × b / 2³⁰`.
#[inline(always)]
pub(crate) fn times(a: i32, b: i32) -> i32 {
    ((i64::from(a) * i64::from(b)) >> 30) as i32
}

/// `a · b / 2³⁰`.
#[inline]
pub(crate) fn dot(a: &[i32; 3], b: &[i32; 3]) -> i32 {
    a.iter().zip(b).fold(0, |sum: i32, (a, b)| sum.wrapping_add(times(*a, *b)))
}

/// Evaluates one of the two polynomials at θ², given in Q29.
#[inline(always)]
fn series(terms: &[i32; 4], squared: i32) -> i32 {
    terms.iter().fold(0, |sum: i32, term| times(sum.wrapping_add(*term), squared)).wrapping_add(ONE)
}

/// `cos |v|` and `sin |v| / |v|` in Q30.
#[inline(always)]
pub(crate) fn cos_and_sinc(vector: &[i32; 3]) -> (i32, i32) {
    let (squared, mut halvings) = (dot(vector, vector), 0);
    while halvings < MAX_HALVINGS && squared as u32 > REACH_SQUARED << (2 * halvings) {
        halvings += 1;
    }
    let squared = squared << (7 - 2 * halvings);
    let (mut cos, mut sinc) = (series(&COS_TERMS, squared), series(&SINC_TERMS, squared));
    let mut sine_squared = times(times(sinc, sinc), squared) << 1;
    for _ in 0..halvings {
        let cos_squared = times(cos, cos);
        (sinc, cos) = (times(sinc, cos), cos_squared.wrapping_sub(sine_squared));
        sine_squared = times(sine_squared, cos_squared) << 2;
    }
    (cos, sinc)
}

/// Bit `4k + i` says that part `i` of the left factor counts against part `k` of a product of quaternions.
const SUBTRACTED: u32 = 0b0111_0010_0001_0100;

/// `start`, turned about the world's axes by a rotation vector.
#[inline(always)]
pub(crate) fn turned(start: &Quat30, vector: &[i32; 3]) -> Quat30 {
    let (cos, sinc) = cos_and_sinc(vector);
    let (mut turn, mut product) = ([cos; 4], [0; 4]);
    turn.iter_mut().zip(vector).for_each(|(out, part)| *out = times(*part, sinc) << 4);
    for k in 0..4 {
        let mut sum = 0i64;
        for i in 0..4 {
            let term = i64::from(turn[i]) * i64::from(start[(i ^ k ^ 3) % 4]);
            sum = if SUBTRACTED >> (4 * k + i) & 1 == 0 { sum.wrapping_add(term) } else { sum.wrapping_sub(term) };
        }
        product[k] = (sum >> 30) as i32;
    }
    product
}
