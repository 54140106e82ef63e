//! Quaternions in Q2.30, and the exponential that turns a rotation vector into one.
//!
//! A rotation vector here is the axis times *half* the angle, in Q6.26. Nothing needs a square root or a division:
//! `cos θ` and `sin θ / θ` are polynomials in θ², and larger angles are halved first and squared back afterwards.

/// `x, y, z, w`, scaled by 2³⁰.
pub(super) type Quat30 = [i32; 4];

pub(super) const ONE: i32 = 1 << 30;
pub(super) const IDENTITY: Quat30 = [0, 0, 0, ONE];

/// Minimax terms in θ⁸, θ⁶, θ⁴ and θ², good to 7e-8 for θ up to 1.02 × π/2.
pub(super) const COS_TERMS: [i32; 4] = [24_837, -1_487_483, 44_736_011, -536_870_062];
pub(super) const SINC_TERMS: [i32; 4] = [2_795, -212_694, 8_947_553, -178_956_893];

/// Three halvings bring four whole turns within reach of the polynomials.
pub(super) const MAX_HALVINGS: u32 = 3;
/// (π/2)² in Q52.
const REACH_SQUARED: u64 = 11_112_186_650_000_000;

#[inline]
pub(super) fn wide(a: i32, b: i32) -> i64 {
    i64::from(a) * i64::from(b)
}

#[inline]
pub(super) fn dot(a: [i32; 3], b: [i32; 3]) -> i64 {
    wide(a[0], b[0]).wrapping_add(wide(a[1], b[1])).wrapping_add(wide(a[2], b[2]))
}

/// Evaluates one of the two polynomials at θ², given in Q29.
#[inline]
fn series(terms: &[i32; 4], squared: i32) -> i32 {
    terms.iter().fold(0, |sum: i32, term| (wide(sum.wrapping_add(*term), squared) >> 29) as i32).wrapping_add(ONE)
}

/// `cos |v|` and `sin |v| / |v|` in Q30.
#[inline]
pub(super) fn cos_and_sinc(vector: [i32; 3]) -> (i32, i32) {
    let mut squared = dot(vector, vector) as u64;
    let mut halvings = 0;
    while squared > REACH_SQUARED && halvings < MAX_HALVINGS {
        squared >>= 2;
        halvings += 1;
    }
    let squared = (squared >> 23) as i32;
    let (mut cos, mut sinc) = (series(&COS_TERMS, squared), series(&SINC_TERMS, squared));
    for doubled in 0..halvings {
        // `sinc << doubled` is the sine over the smallest angle, which keeps `squared` as it is.
        let sine_squared = wide((wide(sinc, squared) >> (30 - doubled)) as i32, sinc) >> (29 - doubled);
        sinc = (wide(sinc, cos) >> 30) as i32;
        cos = (wide(cos, cos) >> 30).wrapping_sub(sine_squared) as i32;
    }
    (cos, sinc)
}

/// `start`, turned about the world's axes by a rotation vector.
#[inline]
pub(super) fn turned(start: Quat30, vector: [i32; 3]) -> Quat30 {
    let (w, sinc) = cos_and_sinc(vector);
    let part = |v: i32| (wide(v, sinc) >> 26) as i32;
    let turn = [part(vector[0]), part(vector[1]), part(vector[2])];
    let [x, y, z] = turn;
    let [a, b, c, d] = start;
    let sum = |with_w: i32, rest: i64| (wide(w, with_w).wrapping_add(rest) >> 30) as i32;
    [
        sum(a, dot(turn, [d, c, b.wrapping_neg()])),
        sum(b, dot([y, z, x], [d, a, c.wrapping_neg()])),
        sum(c, dot([z, x, y], [d, b, a.wrapping_neg()])),
        sum(d, dot(turn, [a, b, c]).wrapping_neg()),
    ]
}
