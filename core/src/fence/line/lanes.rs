//! Three wrapping integers that are worked on together: in one vector register where SSE2 is certain, else in turn.

use super::position::UNIT_BITS;
pub(crate) use chosen::Lanes;

#[cfg(x86_paths)]
#[expect(clippy::undocumented_unsafe_blocks, reason = "SSE2 is enabled, and any bits make a vector or an array")]
mod chosen {
    use core::arch::x86_64::{__m128i, _mm_add_epi32, _mm_and_si128, _mm_slli_epi32, _mm_srai_epi32, _mm_sub_epi32};
    use core::mem::transmute;

    #[derive(Clone, Copy, Debug)]
    pub struct Lanes(__m128i);

    impl Lanes {
        #[inline]
        pub const fn new([x, y, z]: [i32; 3]) -> Self {
            Self(unsafe { transmute::<[i32; 4], __m128i>([x, y, z, 0]) })
        }

        #[inline]
        pub fn get(&self) -> [i32; 3] {
            let [x, y, z, _] = unsafe { transmute::<__m128i, [i32; 4]>(self.0) };
            [x, y, z]
        }

        #[inline]
        pub fn add(&mut self, other: &Self) {
            self.0 = unsafe { _mm_add_epi32(self.0, other.0) };
        }

        /// Adds the lanes of `other` in which `signs` is negative.
        #[inline]
        pub fn add_where_negative(&mut self, other: &Self, signs: &Self) {
            self.0 = unsafe { _mm_add_epi32(self.0, _mm_and_si128(other.0, _mm_srai_epi32::<31>(signs.0))) };
        }

        /// This point, from the low corner of a block.
        #[inline]
        pub fn within(&self, block: &Self) -> [i32; 3] {
            Self(unsafe { _mm_sub_epi32(self.0, _mm_slli_epi32::<{ super::UNIT_BITS as i32 }>(block.0)) }).get()
        }
    }
}

#[cfg(not(x86_paths))]
mod chosen {
    #[derive(Clone, Copy, Debug)]
    pub struct Lanes([i32; 3]);

    impl Lanes {
        #[inline]
        pub const fn new(lanes: [i32; 3]) -> Self {
            Self(lanes)
        }

        #[inline]
        pub fn get(&self) -> [i32; 3] {
            self.0
        }

        #[inline]
        pub fn add(&mut self, other: &Self) {
            self.add_where_negative(other, &Self([-1; 3]));
        }

        pub fn add_where_negative(&mut self, other: &Self, signs: &Self) {
            for lane in 0..3 {
                self.0[lane] = self.0[lane].wrapping_add(other.0[lane] & signs.0[lane] >> 31);
            }
        }

        pub fn within(&self, block: &Self) -> [i32; 3] {
            core::array::from_fn(|lane| self.0[lane].wrapping_sub(block.0[lane] << super::UNIT_BITS))
        }
    }
}
