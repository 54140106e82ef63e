//! The cursor's `f32` poses in AVX2 and AVX-512: 8 or 16 bodies an instruction, with the same bits as the plain path.

use core::arch::x86_64::*;
use core::mem::{MaybeUninit, transmute};
use core::ops::{Add, Div, Mul, Sub};

use super::{Group, LANES, Row, Segments, used_lanes};
use crate::StridedMut;
use crate::base::list::List;
use crate::motion::decode::track::Source;
use crate::motion::format::layout::Channel;
use crate::motion::play::cursor::Cursor;
use crate::motion::play::float::{self, Curve, Real};
use crate::motion::play::playback::Buffers;

/// A register of floats. A value of such a type is made only under the `play` that has its instructions.
trait Register: Real {
    const WIDTH: usize;

    /// Converts part number `part` of a row.
    fn load(row: &Row, part: usize) -> Self;

    /// The ticks from each lane's `begin` to `now`.
    fn elapsed(segments: &Segments, part: usize, now: i32) -> Self;

    /// Writes the first `count` lanes as items of the first `N` components, 3 or 4, that lie `stride` bytes apart.
    ///
    /// # Safety
    /// That many items must be valid to write, and `count` is from 1 to `WIDTH`.
    unsafe fn store<const N: usize>(components: [Self; 4], first: *mut u8, stride: usize, count: usize);
}

macro_rules! register {
    ($name:ident($type:ty), $splat:ident, $($trait:ident $method:ident $intrinsic:ident),*) => {
        #[derive(Clone, Copy)]
        struct $name($type);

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

#[inline(always)]
fn half(row: &Row, part: usize) -> __m256i {
    // SAFETY: both are 32 bytes of plain numbers.
    unsafe { transmute(row.as_chunks::<8>().0[part % 2]) }
}

#[inline(always)]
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
    fn elapsed(segments: &Segments, part: usize, now: i32) -> Self {
        // SAFETY: see `Register`.
        Self(unsafe { _mm256_cvtepi32_ps(_mm256_sub_epi32(_mm256_set1_epi32(now), half(&segments.begin, part))) })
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
            let is_packed = count == 8 && stride == 4 * N;
            if is_packed && N == 3 {
                return first.cast::<[__m256; 3]>().write_unaligned(pack_three(x, y, z));
            }
            let (xy, zw) = (_mm256_unpacklo_ps(x, y), _mm256_unpacklo_ps(z, w));
            let (a, b) = (_mm256_shuffle_ps::<0x44>(xy, zw), _mm256_shuffle_ps::<0xEE>(xy, zw));
            let (xy, zw) = (_mm256_unpackhi_ps(x, y), _mm256_unpackhi_ps(z, w));
            let (c, d) = (_mm256_shuffle_ps::<0x44>(xy, zw), _mm256_shuffle_ps::<0xEE>(xy, zw));
            if is_packed {
                let (ab, cd) = (_mm256_permute2f128_ps::<0x20>(a, b), _mm256_permute2f128_ps::<0x20>(c, d));
                let (ef, gh) = (_mm256_permute2f128_ps::<0x31>(a, b), _mm256_permute2f128_ps::<0x31>(c, d));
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
    fn elapsed(segments: &Segments, _: usize, now: i32) -> Self {
        // SAFETY: see `Register`.
        Self(unsafe { _mm512_cvtepi32_ps(_mm512_sub_epi32(_mm512_set1_epi32(now), whole(&segments.begin))) })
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
            if stride != 4 * N {
                return store_apart::<N>([x, y, z, w], first, stride, count);
            }
            let floats = u64::MAX >> (64usize.wrapping_sub(count.wrapping_mul(N)) % 64);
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
        let (xy, zw) = (_mm512_unpacklo_ps(x, y), _mm512_unpacklo_ps(z, w));
        let (a, b) = (_mm512_shuffle_ps::<0x44>(xy, zw), _mm512_shuffle_ps::<0xEE>(xy, zw));
        let (xy, zw) = (_mm512_unpackhi_ps(x, y), _mm512_unpackhi_ps(z, w));
        let (c, d) = (_mm512_shuffle_ps::<0x44>(xy, zw), _mm512_shuffle_ps::<0xEE>(xy, zw));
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
                if N == 4 || (stride == 12 && $lane + 1 < count) {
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

#[inline(always)]
fn curve<R: Register>(segments: &Segments, part: usize, now: i32) -> Curve<R> {
    #[inline(always)]
    fn three<R: Register>([x, y, z]: [&Row; 3], part: usize) -> [R; 3] {
        [R::load(x, part), R::load(y, part), R::load(z, part)]
    }
    let ([x, y, z, w], [a, b, c]) = (&segments.start, &segments.terms);
    Curve {
        start: [R::load(x, part), R::load(y, part), R::load(z, part), R::load(w, part)],
        terms: [three(a.each_ref(), part), three(b.each_ref(), part), three(c.each_ref(), part)],
        elapsed: R::elapsed(segments, part, now),
        duration: R::load(&segments.duration, part),
    }
}

/// A bit for each lane whose segment does not hold `now`.
#[inline]
#[target_feature(enable = "avx2")]
fn stale(segments: &Segments, now: i32) -> u32 {
    let eight = |part| {
        let elapsed = _mm256_sub_epi32(_mm256_set1_epi32(now), half(&segments.begin, part));
        let is_past = _mm256_cmpeq_epi32(_mm256_max_epu32(elapsed, half(&segments.duration, part)), elapsed);
        _mm256_movemask_ps(_mm256_castsi256_ps(is_past)) as u32
    };
    eight(0) | eight(1) << 8
}

/// Makes every lane hold `time`. All keys are read before any is used: a register loads slowly from numbers that were
/// only just stored one by one.
#[inline]
#[target_feature(enable = "avx2,popcnt,lzcnt,bmi1,bmi2")]
fn refresh(cursor: &mut Cursor<'_>, time: i64) {
    cursor.move_to(time);
    for (index, group) in cursor.groups.iter_mut().enumerate() {
        let stale = stale(&group.segments[0], time as i32) | stale(&group.segments[1], time as i32) << LANES;
        let stale = stale & used_lanes(index, cursor.clip.bodies);
        if stale != 0 {
            load(group, stale, &cursor.source, index, time);
        }
    }
}

/// Where the next items of a buffer go.
struct Items {
    next: *mut u8,
    stride: usize,
    left: usize,
}

impl Items {
    #[inline(always)]
    fn of<T: Copy>(buffer: &mut StridedMut<'_, T>, bodies: u32) -> Self {
        let (next, stride) = buffer.raw_parts();
        Self { next, stride, left: buffer.len().min(bodies as usize) }
    }

    /// Writes a register of items, or as many as are left.
    ///
    /// # Safety
    /// The buffer must be alive, and its items `N` floats.
    #[inline(always)]
    unsafe fn push<R: Register, const N: usize>(&mut self, components: [R; 4]) {
        let count = self.left.min(R::WIDTH);
        if count > 0 {
            // SAFETY: the buffer has `left` more items.
            unsafe { R::store::<N>(components, self.next, self.stride, count) };
            (self.next, self.left) = (self.next.wrapping_add(self.stride.wrapping_mul(count)), self.left - count);
        }
    }
}

/// A rotation is one long chain of arithmetic, which would fill the processor's queue and leave its units idle. So each
/// stage is done for several registers of bodies before the next. A register of bodies at rest skips them.
#[inline(always)]
fn evaluate<R: Register>(cursor: &Cursor<'_>, now: i32, (mut positions, mut rotations): Buffers<'_, f32>) {
    const GROUPS: usize = 4;
    let (scales, bodies) = (&cursor.clip.scales, cursor.clip.bodies);
    let (mut positions, mut rotations) = (Items::of(&mut positions, bodies), Items::of(&mut rotations, bodies));
    if let [Group { segments: [moves, turns], .. }] = &*cursor.groups
        && bodies as usize <= R::WIDTH
    {
        let (quaternions, [x, y, z]) =
            (float::rotation(&curve(turns, 0, now), scales), float::position(&curve(moves, 0, now), scales));
        // SAFETY: positions are three floats, and rotations four.
        return unsafe {
            positions.push::<R, 3>([x, y, z, z]);
            rotations.push::<R, 4>(quaternions);
        };
    }
    let mut memory = [MaybeUninit::<[R; 4]>::uninit(); 2 * GROUPS];
    for groups in cursor.groups.chunks(GROUPS) {
        let count = rotations.left.div_ceil(R::WIDTH);
        // Each register's segments of a channel, its part of their rows, and whether any of them has a term.
        let parts = |channel: Channel| {
            (0..count).map_while(move |nth| {
                let (group, part) = (groups.get(nth * R::WIDTH / LANES)?, nth % (LANES / R::WIDTH));
                let moving = group.moving >> (channel as usize * LANES + part * R::WIDTH) & ((1 << R::WIDTH) - 1);
                Some((&group.segments[channel as usize], part, moving != 0))
            })
        };
        let mut turns = List::new(&mut memory);
        for (segments, part, is_moving) in parts(Channel::Rotation) {
            if is_moving {
                _ = turns.push(float::halved_vector(&curve(segments, part, now), scales));
            }
        }
        for turn in &mut *turns {
            *turn = float::turn(*turn);
        }
        for (segments, part, is_moving) in parts(Channel::Position) {
            let [x, y, z] = if is_moving {
                float::position(&curve(segments, part, now), scales)
            } else {
                float::still_position(curve(segments, part, now).start, scales)
            };
            // SAFETY: positions are three floats.
            unsafe { positions.push::<R, 3>([x, y, z, z]) };
        }
        let mut turns = turns.iter();
        for (segments, part, is_moving) in parts(Channel::Rotation) {
            let start = curve(segments, part, now).start;
            let quaternions = if is_moving && let Some(&turn) = turns.next() {
                float::product(turn, start)
            } else {
                float::still_rotation(start)
            };
            // SAFETY: rotations are four floats.
            unsafe { rotations.push::<R, 4>(quaternions) };
        }
    }
}

#[inline(never)]
#[target_feature(enable = "avx2,popcnt,lzcnt,bmi1,bmi2")]
fn load(group: &mut Group, stale: u32, source: &Source<'_>, index: usize, time: i64) {
    group.load(stale, source, index, time);
}

#[target_feature(enable = "avx2,popcnt,lzcnt,bmi1,bmi2")]
pub(crate) fn play_avx2(cursor: &mut Cursor<'_>, time: i64, buffers: Buffers<'_, f32>) {
    refresh(cursor, time);
    evaluate::<Eight>(cursor, time as i32, buffers);
}

#[target_feature(enable = "avx512f,avx2,popcnt,lzcnt,bmi1,bmi2")]
pub(crate) fn play_avx512(cursor: &mut Cursor<'_>, time: i64, buffers: Buffers<'_, f32>) {
    // Apart, so that no wide register is kept on the stack while keys are read.
    #[inline(never)]
    #[target_feature(enable = "avx512f,bmi2")]
    fn evaluate_apart(cursor: &Cursor<'_>, now: i32, buffers: Buffers<'_, f32>) {
        evaluate::<Sixteen>(cursor, now, buffers);
    }
    refresh(cursor, time);
    evaluate_apart(cursor, time as i32, buffers);
}
