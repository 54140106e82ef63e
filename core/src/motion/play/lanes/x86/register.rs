//! Vector registers of floats: how they load a row of lanes, and store their lanes as the caller's items.
//!
//! What calls an intrinsic is always inlined, since only that gets the instructions of its caller.

use core::arch::x86_64::*;
use core::mem::transmute;
use core::ops::{Add, Div, Mul, Sub};

use crate::motion::play::float::Real;
use crate::motion::play::group::rows::{LANES, Row};

/// Picks for a shuffle: the low two floats of each operand, or the high two.
const LOW_PAIRS: i32 = 0b01_00_01_00;
const HIGH_PAIRS: i32 = 0b11_10_11_10;
/// Picks for a permutation: the low half of each operand, or the high half.
const LOW_HALVES: i32 = 0x20;
const HIGH_HALVES: i32 = 0x31;

/// A register of floats. A value of such a type is made only where the processor has its instructions.
pub(super) trait Register: Real {
    const WIDTH: usize;

    /// Converts part number `part` of a row.
    fn load(row: &Row, part: usize) -> Self;

    /// The ticks to `now` from each lane of that part of `begin`.
    fn elapsed(begin: &Row, part: usize, now: i32) -> Self;

    /// Writes the first `count` lanes as items of the first `N` components, 3 or 4, that lie `stride` bytes apart.
    ///
    /// # Safety
    /// That many items must be valid to write, and `count` is from 1 to `WIDTH`.
    unsafe fn store<const N: usize>(components: [Self; 4], first: *mut u8, stride: usize, count: usize);
}

macro_rules! register {
    ($name:ident($type:ty), $splat:ident, $($trait:ident $method:ident $intrinsic:ident),*) => {
        #[derive(Clone, Copy)]
        pub(super) struct $name($type);

        impl Real for $name {}

        impl From<f32> for $name {
            #[inline(always)]
            fn from(value: f32) -> Self {
                // SAFETY: see `Register`.
                Self(unsafe { $splat(value) })
            }
        }

        $(impl $trait for $name {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: see `Register`.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        })*
    };
}
register!(Eight(__m256), _mm256_set1_ps, Add add _mm256_add_ps, Sub sub _mm256_sub_ps, Mul mul _mm256_mul_ps, Div div _mm256_div_ps);
register!(Sixteen(__m512), _mm512_set1_ps, Add add _mm512_add_ps, Sub sub _mm512_sub_ps, Mul mul _mm512_mul_ps, Div div _mm512_div_ps);

/// Eight lanes of a row.
pub(super) fn half(row: &Row, part: usize) -> __m256i {
    // SAFETY: both are 32 bytes of plain numbers.
    unsafe { transmute(row.as_chunks::<8>().0[part % 2]) }
}

fn whole(row: &Row) -> __m512i {
    // SAFETY: both are 64 bytes of plain numbers.
    unsafe { transmute(*row) }
}

impl Register for Eight {
    const WIDTH: usize = 8;

    #[inline(always)]
    fn load(row: &Row, part: usize) -> Self {
        // SAFETY: see `Register`.
        Self(unsafe { _mm256_cvtepi32_ps(half(row, part)) })
    }

    #[inline(always)]
    fn elapsed(begin: &Row, part: usize, now: i32) -> Self {
        // SAFETY: see `Register`.
        Self(unsafe { _mm256_cvtepi32_ps(_mm256_sub_epi32(_mm256_set1_epi32(now), half(begin, part))) })
    }

    #[inline(always)]
    unsafe fn store<const N: usize>(
        [Self(x), Self(y), Self(z), Self(w)]: [Self; 4],
        first: *mut u8,
        stride: usize,
        count: usize,
    ) {
        // SAFETY: see `Register`; and the caller vouches for the items.
        unsafe {
            let is_packed = count == 8 && stride == size_of::<[f32; N]>();
            if is_packed && N == 3 {
                return first.cast::<[__m256; 3]>().write_unaligned(pack_three(x, y, z));
            }
            // Transposed, each half of `a` to `d` holds one item.
            let (xy, zw) = (_mm256_unpacklo_ps(x, y), _mm256_unpacklo_ps(z, w));
            let (a, b) = (_mm256_shuffle_ps::<LOW_PAIRS>(xy, zw), _mm256_shuffle_ps::<HIGH_PAIRS>(xy, zw));
            let (xy, zw) = (_mm256_unpackhi_ps(x, y), _mm256_unpackhi_ps(z, w));
            let (c, d) = (_mm256_shuffle_ps::<LOW_PAIRS>(xy, zw), _mm256_shuffle_ps::<HIGH_PAIRS>(xy, zw));
            if is_packed {
                let (ab, cd) = (_mm256_permute2f128_ps::<LOW_HALVES>(a, b), _mm256_permute2f128_ps::<LOW_HALVES>(c, d));
                let (ef, gh) =
                    (_mm256_permute2f128_ps::<HIGH_HALVES>(a, b), _mm256_permute2f128_ps::<HIGH_HALVES>(c, d));
                return first.cast::<[__m256; 4]>().write_unaligned([ab, cd, ef, gh]);
            }
            let [a, e, b, f, c, g, d, h] = transmute::<[__m256; 4], [__m128; 8]>([a, b, c, d]);
            store_each::<N, 8>([a, b, c, d, e, f, g, h], first, stride, count);
        }
    }
}

/// Eight items of three floats. Each float is moved to the place that it has in its register, and then picked.
#[inline]
#[target_feature(enable = "avx2")]
fn pack_three(x: __m256, y: __m256, z: __m256) -> [__m256; 3] {
    let x = _mm256_permutevar8x32_ps(x, _mm256_setr_epi32(0, 3, 6, 1, 4, 7, 2, 5));
    let y = _mm256_permutevar8x32_ps(y, _mm256_setr_epi32(5, 0, 3, 6, 1, 4, 7, 2));
    let z = _mm256_permutevar8x32_ps(z, _mm256_setr_epi32(2, 5, 0, 3, 6, 1, 4, 7));
    let in_turn = |a, b, c| _mm256_blend_ps::<0b0010_0100>(_mm256_blend_ps::<0b1001_0010>(a, b), c);
    [in_turn(x, y, z), in_turn(z, x, y), in_turn(y, z, x)]
}

impl Register for Sixteen {
    const WIDTH: usize = 16;

    #[inline(always)]
    fn load(row: &Row, _: usize) -> Self {
        // SAFETY: see `Register`.
        Self(unsafe { _mm512_cvtepi32_ps(whole(row)) })
    }

    #[inline(always)]
    fn elapsed(begin: &Row, _: usize, now: i32) -> Self {
        // SAFETY: see `Register`.
        Self(unsafe { _mm512_cvtepi32_ps(_mm512_sub_epi32(_mm512_set1_epi32(now), whole(begin))) })
    }

    #[inline(always)]
    unsafe fn store<const N: usize>(
        [Self(x), Self(y), Self(z), Self(w)]: [Self; 4],
        first: *mut u8,
        stride: usize,
        count: usize,
    ) {
        // SAFETY: see `Register`; and the caller vouches for the items, past which the masks allow no write.
        unsafe {
            if stride != size_of::<[f32; N]>() {
                return store_apart::<N>([x, y, z, w], first, stride, count);
            }
            // A bit for each float to write.
            let floats = u64::MAX >> (64 - count * N);
            for part in 0..N {
                if floats >> (16 * part) == 0 {
                    return;
                }
                // Float `i` of packed items is component `i % N` of lane `i / N`.
                let (picks, from_zw) = const { packing::<N>() }[part];
                let (xy, zw) =
                    (_mm512_permutex2var_ps(x, whole(&picks), y), _mm512_permutex2var_ps(z, whole(&picks), w));
                let packed = _mm512_mask_blend_ps(from_zw, xy, zw);
                _mm512_mask_storeu_ps(first.wrapping_add(64 * part).cast(), (floats >> (16 * part)) as u16, packed);
            }
        }
    }
}

/// For each register of packed items: where its floats lie in a pair of components, and which are of the second pair.
const fn packing<const N: usize>() -> [(Row, u16); N] {
    let mut parts = [([0; LANES], 0); N];
    let mut float = 0;
    while float < N * LANES {
        let (lane, component) = (float / N, float % N);
        parts[float / LANES].0[float % LANES] = (component % 2 * LANES + lane) as i32;
        parts[float / LANES].1 |= (component as u16 / 2) << (float % LANES);
        float += 1;
    }
    parts
}

/// `Register::store` of sixteen lanes, for items with gaps between them.
#[inline(always)]
unsafe fn store_apart<const N: usize>([x, y, z, w]: [__m512; 4], first: *mut u8, stride: usize, count: usize) {
    // SAFETY: as for `Register::store`.
    unsafe {
        // Transposed, each quarter of `a` to `d` holds one item.
        let (xy, zw) = (_mm512_unpacklo_ps(x, y), _mm512_unpacklo_ps(z, w));
        let (a, b) = (_mm512_shuffle_ps::<LOW_PAIRS>(xy, zw), _mm512_shuffle_ps::<HIGH_PAIRS>(xy, zw));
        let (xy, zw) = (_mm512_unpackhi_ps(x, y), _mm512_unpackhi_ps(z, w));
        let (c, d) = (_mm512_shuffle_ps::<LOW_PAIRS>(xy, zw), _mm512_shuffle_ps::<HIGH_PAIRS>(xy, zw));
        let [a, e, i, m, b, f, j, n, c, g, k, o, d, h, l, p] = transmute::<[__m512; 4], [__m128; 16]>([a, b, c, d]);
        store_each::<N, 16>([a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p], first, stride, count);
    }
}

/// `Register::store`, once each item has a register of its own.
#[inline(always)]
unsafe fn store_each<const N: usize, const WIDTH: usize>(
    items: [__m128; WIDTH],
    first: *mut u8,
    stride: usize,
    count: usize,
) {
    let mut place = first;
    // Written out, so that each item goes straight from its register to its place.
    macro_rules! store {
        ($($lane:literal)*) => {$(
            let Some(item) = items.get($lane).filter(|_| $lane < count) else { return };
            // SAFETY: as for `Register::store`. Three floats may spill over where the next item will cover that.
            unsafe {
                if N == 4 || (stride == size_of::<[f32; 3]>() && $lane + 1 < count) {
                    _mm_storeu_ps(place.cast(), *item);
                } else {
                    let [x, y, z, _] = transmute::<__m128, [f32; 4]>(*item);
                    place.cast::<[f32; 3]>().write_unaligned([x, y, z]);
                }
            }
            place = place.wrapping_add(stride);
        )*};
    }
    store!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    let _ = place;
}
