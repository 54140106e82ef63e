//! The turns of rotation keys that are passed over.
//!
//! Only their products have to be taken in order. So all exponentials are worked out first, four at a time with AVX2,
//! which then takes the four parts of a product together.

use heapless::Vec;

#[cfg(x86_paths)]
use crate::base::cpu::has_avx2;
use crate::base::invariant::Invariant;
use crate::motion::format::layout::LOOSE_PHRASE;
use crate::motion::format::quaternion::{Quaternion, exponential, product};

/// More than a plain phrase has, with those that fill up the last register.
const PHRASE_TURNS: usize = LOOSE_PHRASE as usize + 3;
/// With more room, more tracks are taken together, on more stack.
const MAX_TURNS: usize = 96;

/// Rotation vectors, each with room for its quaternion.
pub(crate) struct Turns(Vec<[i32; 4], MAX_TURNS>);

impl Turns {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn has_room_for_a_phrase(&self) -> bool {
        self.count() <= MAX_TURNS - PHRASE_TURNS
    }

    #[inline(always)]
    pub(super) fn push(&mut self, [x, y, z]: [i32; 3], rotation_step: u32) {
        let step = rotation_step as i32;
        self.0.push([x.wrapping_mul(step), y.wrapping_mul(step), z.wrapping_mul(step), 0]).surely();
    }

    /// Works them out in place, so it is called once.
    #[inline(always)]
    pub fn quaternions(&mut self) -> &[Quaternion] {
        #[cfg(x86_paths)]
        if has_avx2() {
            let count = self.count();
            self.0.extend_from_slice(&[[0; 4]; 3]).surely();
            for four in self.0.as_chunks_mut().0 {
                // SAFETY: the processor has these instructions.
                *four = unsafe { x86::exponentiate(*four) };
            }
            return self.0.get(..count).surely();
        }
        for turn in &mut self.0 {
            *turn = exponential(&[turn[0], turn[1], turn[2]]);
        }
        &self.0
    }
}

/// `start`, turned by each in order.
#[inline(always)]
pub(super) fn chain(start: Quaternion, turns: &[Quaternion]) -> Quaternion {
    #[cfg(x86_paths)]
    if has_avx2() {
        // SAFETY: the processor has these instructions.
        return unsafe { x86::chain(start, turns) };
    }
    turns.iter().fold(start, |value, turn| product(turn, &value))
}

/// The steps of `format/quaternion.rs`. A number is the low half of a 64-bit lane, and the high half means nothing.
#[cfg(x86_paths)]
mod x86 {
    use core::arch::x86_64::*;
    use core::mem::transmute;

    use crate::motion::format::quaternion::*;

    /// Each [`product`] takes one register. A term is negated by flipping its bits, and by adding one with the others'.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn chain([x, y, z, w]: Quaternion, turns: &[Quaternion]) -> Quaternion {
        let mut value = _mm256_setr_epi32(x, 0, y, 0, z, 0, w, 0);
        for turn in turns {
            let zwxy = _mm256_permute4x64_epi64::<0b01_00_11_10>(value);
            let [wzyx, yxwz] = [zwxy, value].map(|parts| _mm256_shuffle_epi32::<0b01_00_11_10>(parts));
            let term = |part: usize, parts, [a, b, c, d]: [i64; 4]| {
                _mm256_xor_si256(_mm256_mul_epi32(_mm256_set1_epi32(turn[part]), parts), _mm256_setr_epi64x(a, b, c, d))
            };
            let own = _mm256_add_epi64(term(3, value, [0; 4]), _mm256_setr_epi64x(1, 1, 1, 3));
            let near = _mm256_add_epi64(own, term(2, yxwz, [-1, 0, 0, -1]));
            let far = _mm256_add_epi64(term(0, wzyx, [0, -1, 0, -1]), term(1, zwxy, [0, 0, -1, -1]));
            value = _mm256_srli_epi64::<{ UNIT_BITS as i32 }>(_mm256_add_epi64(near, far));
        }
        // SAFETY: both are 32 bytes of plain numbers.
        let [x, _, y, _, z, _, w, _]: [i32; 8] = unsafe { transmute(value) };
        [x, y, z, w]
    }

    /// The [`exponential`] of each.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn exponentiate(vectors: [[i32; 4]; 4]) -> [Quaternion; 4] {
        const HIGH_HALVES: i32 = 0b1010_1010;
        // SAFETY: both are 64 bytes of plain numbers.
        let [first, second]: [__m256i; 2] = unsafe { transmute(vectors) };
        let (xy, zw) = (_mm256_unpacklo_epi64(first, second), _mm256_unpackhi_epi64(first, second));
        let [x, y, z, w] = exponentials([xy, _mm256_srli_epi64::<32>(xy), zw]);
        let pair = |low, high| _mm256_blend_epi32::<HIGH_HALVES>(low, _mm256_slli_epi64::<32>(high));
        let (xy, zw) = (pair(x, y), pair(z, w));
        // SAFETY: as above.
        unsafe { transmute([_mm256_unpacklo_epi64(xy, zw), _mm256_unpackhi_epi64(xy, zw)]) }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn exponentials([x, y, z]: [__m256i; 3]) -> [__m256i; 4] {
        let times = |a, b| _mm256_srli_epi64::<{ UNIT_BITS as i32 }>(_mm256_mul_epi32(a, b));
        let (add, all) = (|a, b| _mm256_add_epi32(a, b), |number: i32| _mm256_set1_epi32(number));
        let squared = add(add(times(x, x), times(y, y)), times(z, z));

        // All ones in each lane that is halved more than `done` times.
        let is_halved = |done: u32| {
            let beyond = all((REACH_SQUARED << (2 * done)) as i32 + 1);
            _mm256_cmpeq_epi32(_mm256_max_epu32(squared, beyond), squared)
        };
        let less_halvings = (0..MAX_HALVINGS).fold(all(0), |sum, done| add(sum, is_halved(done)));
        let shift = add(all((UNIT_BITS - SQUARED_BITS - 1) as i32), add(less_halvings, less_halvings));
        let half_squared = _mm256_sllv_epi32(squared, shift);

        let series = |terms: [i32; 4]| {
            add(terms.into_iter().fold(all(0), |sum, term| times(add(sum, all(term)), half_squared)), all(ONE))
        };
        let (mut cos, mut sinc) = (series(COS_TERMS), series(SINC_TERMS));
        if _mm256_testz_si256(less_halvings, _mm256_set1_epi64x(u32::MAX.into())) == 0 {
            let mut sine_squared = _mm256_slli_epi32::<1>(times(times(sinc, sinc), half_squared));
            for done in 0..MAX_HALVINGS {
                let cos_squared = times(cos, cos);
                sinc = _mm256_blendv_epi8(sinc, times(sinc, cos), is_halved(done));
                cos = _mm256_blendv_epi8(cos, _mm256_sub_epi32(cos_squared, sine_squared), is_halved(done));
                sine_squared = _mm256_slli_epi32::<2>(times(sine_squared, cos_squared));
            }
        }
        let part = |angle| _mm256_slli_epi32::<{ (UNIT_BITS - ANGLE_BITS) as i32 }>(times(angle, sinc));
        [part(x), part(y), part(z), cos]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_number_of_vectors_of_any_size_give_their_plain_exponentials_and_products() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in (0..MAX_TURNS - 3).cycle().take(2000) {
            let (mut turns, mut expected) = (Turns::new(), std::vec::Vec::new());
            let largest = random.u32(..8);
            for _ in 0..count {
                let shift = random.u32(largest..largest + 6);
                let travel = [(); 3].map(|()| random.i32(..) >> shift);
                turns.push(travel, 1);
                expected.push(exponential(&travel));
            }
            assert_eq!(turns.quaternions(), expected);
            let start = [(); 4].map(|()| random.i32(..));
            assert_eq!(chain(start, &expected), expected.iter().fold(start, |value, turn| product(turn, &value)));
        }
    }
}
