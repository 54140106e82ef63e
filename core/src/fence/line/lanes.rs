//! Three wrapping integers that are worked on together: as lanes of an SSE2 register on x86-64, and elsewhere in turn.

#[cfg(not(x86_paths))]
pub(super) use plain::Lanes;
#[cfg(x86_paths)]
pub(super) use sse2::Lanes;

#[cfg(any(test, not(x86_paths)))]
mod plain {
    use crate::math::steps::STEP_BITS;

    #[derive(Clone, Copy, Debug)]
    pub struct Lanes([i32; 3]);

    impl Lanes {
        pub const fn new(lanes: [i32; 3]) -> Self {
            Self(lanes)
        }

        pub fn get(&self) -> [i32; 3] {
            self.0
        }

        pub fn add(&mut self, other: &Self) {
            self.add_where_negative(other, &Self([-1; 3]));
        }

        /// Adds the lanes of `other` in which `signs` is negative.
        pub fn add_where_negative(&mut self, other: &Self, signs: &Self) {
            for lane in 0..3 {
                self.0[lane] = self.0[lane].wrapping_add(other.0[lane] & signs.0[lane] >> 31);
            }
        }

        /// This point, from the low corner of a block.
        pub fn within(&self, block: &Self) -> [i32; 3] {
            core::array::from_fn(|lane| self.0[lane].wrapping_sub(block.0[lane] << STEP_BITS))
        }
    }
}

#[cfg(x86_paths)]
#[expect(clippy::undocumented_unsafe_blocks, reason = "SSE2 is enabled, and any bits make a vector or an array")]
mod sse2 {
    use core::arch::x86_64::{__m128i, _mm_add_epi32, _mm_and_si128, _mm_slli_epi32, _mm_srai_epi32, _mm_sub_epi32};
    use core::mem::transmute;

    use crate::math::steps::STEP_BITS;

    #[derive(Clone, Copy, Debug)]
    pub struct Lanes(__m128i);

    impl Lanes {
        pub const fn new([x, y, z]: [i32; 3]) -> Self {
            Self(unsafe { transmute::<[i32; 4], __m128i>([x, y, z, 0]) })
        }

        pub fn get(&self) -> [i32; 3] {
            let [x, y, z, _] = unsafe { transmute::<__m128i, [i32; 4]>(self.0) };
            [x, y, z]
        }

        #[inline]
        pub fn add(&mut self, other: &Self) {
            self.0 = unsafe { _mm_add_epi32(self.0, other.0) };
        }

        #[inline]
        pub fn add_where_negative(&mut self, other: &Self, signs: &Self) {
            self.0 = unsafe { _mm_add_epi32(self.0, _mm_and_si128(other.0, _mm_srai_epi32::<31>(signs.0))) };
        }

        #[inline]
        pub fn within(&self, block: &Self) -> [i32; 3] {
            Self(unsafe { _mm_sub_epi32(self.0, _mm_slli_epi32::<{ STEP_BITS as i32 }>(block.0)) }).get()
        }
    }
}

#[cfg(all(test, x86_paths))]
mod tests {
    use super::{plain, sse2};
    use crate::math::hash::Random;

    #[test]
    fn vector_lanes_equal_the_plain_ones() {
        let mut random = Random::new(1);
        for _ in 0..1000 {
            let values = [(); 3].map(|()| [(); 3].map(|()| random.next() as i32));
            let ([mut a, b, c], [mut x, y, z]) = (values.map(plain::Lanes::new), values.map(sse2::Lanes::new));
            a.add(&b);
            x.add(&y);
            a.add_where_negative(&b, &c);
            x.add_where_negative(&y, &z);
            assert_eq!((a.get(), a.within(&c)), (x.get(), x.within(&z)));
        }
    }
}
