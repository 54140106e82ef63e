//! The cursor's `f32` poses in AVX2: eight bodies in each instruction, with the same bits as the plain path.

use core::arch::x86_64::*;
use core::mem::transmute;
use core::ops::{Add, Div, Mul, Sub};

use super::cursor::Cursor;
use super::float::{self, Curve, Real};
use super::lanes::{LANES, Segments};
use crate::StridedMut;

/// Eight floats. Only `play` makes one, so where there is one the processor has AVX2.
#[derive(Clone, Copy)]
struct Wide(__m256);

impl Real for Wide {}

impl From<f32> for Wide {
    #[inline(always)]
    fn from(value: f32) -> Self {
        // SAFETY: see `Wide`.
        Self(unsafe { _mm256_set1_ps(value) })
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $intrinsic:ident),*) => {$(
        impl $name for Wide {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: see `Wide`.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        }
    )*};
}
operators!(Add add _mm256_add_ps, Sub sub _mm256_sub_ps, Mul mul _mm256_mul_ps, Div div _mm256_div_ps);

#[target_feature(enable = "avx2,popcnt,lzcnt,bmi1,bmi2")]
pub(super) fn play(
    cursor: &mut Cursor<'_>,
    time: i64,
    positions: &mut StridedMut<'_, [f32; 3]>,
    rotations: &mut StridedMut<'_, [f32; 4]>,
) {
    cursor.move_to(time);
    let (scales, bodies, now) = (cursor.clip.scales, cursor.clip.bodies, _mm256_set1_epi32(time as i32));
    // All keys are read first: a register loads slowly from numbers that were only just stored one by one.
    for (index, group) in cursor.groups.iter_mut().enumerate() {
        let stale = [stale(&group.segments[0], now), stale(&group.segments[1], now)];
        group.load(stale, &cursor.source, index.wrapping_mul(LANES) as u32, bodies, time);
    }
    for (index, group) in cursor.groups.iter().enumerate() {
        let first = index.wrapping_mul(LANES);
        let count = (bodies as usize).wrapping_sub(first);
        let rotation = by_body(float::rotation(&curve(&group.segments[1], now), &scales));
        let [x, y, z] = float::position(&curve(&group.segments[0], now), &scales);
        let position = by_body([x, y, z, z]);
        for lane in 0..LANES {
            if lane < count {
                let [x, y, z, _] = position[lane];
                positions.set(first.wrapping_add(lane), [x, y, z]);
                rotations.set(first.wrapping_add(lane), rotation[lane]);
            }
        }
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn elapsed_and_duration(segments: &Segments, now: __m256i) -> (__m256i, __m256i) {
    // SAFETY: all are 32 bytes of plain numbers.
    let [begin, duration] =
        unsafe { transmute::<[[u32; LANES]; 2], [__m256i; 2]>([segments.begin, segments.duration]) };
    (_mm256_sub_epi32(now, begin), duration)
}

#[inline]
#[target_feature(enable = "avx2")]
fn stale(segments: &Segments, now: __m256i) -> u32 {
    let (elapsed, duration) = elapsed_and_duration(segments, now);
    _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(_mm256_max_epu32(elapsed, duration), elapsed))) as u32
}

#[inline]
#[target_feature(enable = "avx2")]
fn curve(segments: &Segments, now: __m256i) -> Curve<Wide> {
    // SAFETY: both are 32 bytes of plain numbers.
    let row = |row: &[i32; LANES]| Wide(_mm256_cvtepi32_ps(unsafe { transmute::<[i32; LANES], __m256i>(*row) }));
    let term = |[x, y, z]: &[[i32; LANES]; 3]| [row(x), row(y), row(z)];
    let (elapsed, duration) = elapsed_and_duration(segments, now);
    let ([x, y, z, w], [a, b, c]) = (&segments.start, &segments.terms);
    Curve {
        start: [row(x), row(y), row(z), row(w)],
        terms: [term(a), term(b), term(c)],
        elapsed: Wide(_mm256_cvtepi32_ps(elapsed)),
        duration: Wide(_mm256_cvtepi32_ps(duration)),
    }
}

/// From a register for each component to four components for each body.
#[inline]
#[target_feature(enable = "avx2")]
fn by_body([Wide(x), Wide(y), Wide(z), Wide(w)]: [Wide; 4]) -> [[f32; 4]; LANES] {
    let (xy_low, xy_high) = (_mm256_unpacklo_ps(x, y), _mm256_unpackhi_ps(x, y));
    let (zw_low, zw_high) = (_mm256_unpacklo_ps(z, w), _mm256_unpackhi_ps(z, w));
    let pairs = [
        _mm256_shuffle_ps::<0x44>(xy_low, zw_low),
        _mm256_shuffle_ps::<0xEE>(xy_low, zw_low),
        _mm256_shuffle_ps::<0x44>(xy_high, zw_high),
        _mm256_shuffle_ps::<0xEE>(xy_high, zw_high),
    ];
    // SAFETY: both are 128 bytes of plain numbers.
    let [b0, b4, b1, b5, b2, b6, b3, b7] = unsafe { transmute::<[__m256; 4], [[f32; 4]; LANES]>(pairs) };
    [b0, b1, b2, b3, b4, b5, b6, b7]
}
