//! The overlap tests for a small triangle: sixteen voxels of a row at once, in place of divisions.

use core::arch::x86_64::*;

use super::overlap::{HalfPlane, Overlap};
use crate::base::bits::set_bits;
use crate::voxel::grid::Window;
use crate::voxel::lattice::STEPS;

/// A triangle shorter than this along each axis meets at most sixteen voxels along it, and its tests fit 32 bits.
pub(super) const MAX_EXTENT: i32 = 14 * STEPS;

/// A multiple of each of the numbers 0 to 15.
type Ramp = [__m256i; 2];

#[target_feature(enable = "avx2")]
#[inline]
fn ramp(slope: i32) -> Ramp {
    let first = _mm256_mullo_epi32(_mm256_set1_epi32(slope), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
    [first, _mm256_add_epi32(first, _mm256_set1_epi32(8 * slope))]
}

/// A bit for each place at which no ramp plus its offset is negative.
#[target_feature(enable = "avx2")]
#[inline]
fn passing<const N: usize>(ramps: &[Ramp; N], offsets: [i32; N]) -> u64 {
    let mut failing = 0;
    for half in 0..2 {
        let mut signs = _mm256_setzero_si256();
        for test in 0..N {
            signs = _mm256_or_si256(signs, _mm256_add_epi32(ramps[test][half], _mm256_set1_epi32(offsets[test])));
        }
        failing |= _mm256_movemask_ps(_mm256_castsi256_ps(signs)) << (8 * half);
    }
    u64::from(!failing as u16)
}

fn offsets([a, b, c]: &[HalfPlane; 3], second: usize) -> [i32; 3] {
    let at = |edge: &HalfPlane| edge.offset as i32 + edge.per_second * second as i32;
    [at(a), at(b), at(c)]
}

/// Calls `visit(index, bits)` with the words of the window's grid, for the tests of the voxels from `first` on.
#[target_feature(enable = "avx2,bmi1,bmi2")]
#[inline]
pub(super) fn for_each_word(
    overlap: &Overlap,
    window: &Window,
    first: [usize; 3],
    last: [usize; 3],
    visit: &mut impl FnMut(usize, u64),
) {
    let [x, y, z] = first;
    let (start, per_y, per_z) = (window.row_start(y, z) + x / 64, window.row_start(1, 0), window.row_start(0, 1));
    for_each_row(overlap, last, move |bits, row_y, row_z| {
        let word = start + row_y * per_y + row_z * per_z;
        visit(word, bits << (x % 64));
        if x % 64 + last[0] >= 64 {
            visit(word + 1, bits >> (64 - x % 64));
        }
    });
}

/// Calls `visit(bits, y, z)` with the voxels of each row that meet the triangle, up to the voxel `last`.
#[target_feature(enable = "avx2,bmi1,bmi2")]
#[inline]
fn for_each_row(overlap: &Overlap, last: [usize; 3], mut visit: impl FnMut(u64, usize, usize)) {
    debug_assert!(last.iter().all(|&last| last < 16));
    let ramps = |[a, b, c]: &[HalfPlane; 3]| [ramp(a.per_first), ramp(b.per_first), ramp(c.per_first)];
    let (xy, xz, yz) = (ramps(&overlap.xy), ramps(&overlap.xz), ramps(&overlap.yz));
    let up_to = |last: usize| (2u64 << (last % 16)) - 1;
    // The shadows come first, so that the loops below do not wait for their bounds.
    let (mut xs_by_y, mut xs_by_z, mut ys_by_z) = ([0; 16], [0; 16], [0; 16]);
    for at in 0..last[1].max(last[2]) % 16 + 1 {
        xs_by_y[at] = passing(&xy, offsets(&overlap.xy, at)) as u16;
        xs_by_z[at] = (passing(&xz, offsets(&overlap.xz, at)) & up_to(last[0])) as u16;
        ys_by_z[at] = (passing(&yz, offsets(&overlap.yz, at)) & up_to(last[1])) as u16;
    }

    let (per_x, per_y, per_z) = (overlap.normal[0] as i32, overlap.normal[1] as i32, overlap.normal[2] as i32);
    let plane = [ramp(per_x), ramp(-per_x)];
    for z in 0..last[2] % 16 + 1 {
        for y in set_bits(ys_by_z[z].into()) {
            let height = per_y * y as i32 + per_z * z as i32;
            let on_plane = passing(&plane, [overlap.front as i32 + height, overlap.back as i32 - height]);
            visit(on_plane & u64::from(xs_by_y[y % 16] & xs_by_z[z]), y, z);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::hash::Random;
    use crate::voxel::surface::overlap::Cube;

    #[test]
    fn gives_the_rows_of_the_plain_path() {
        if !crate::base::cpu::has_avx2() {
            return std::eprintln!("skipped: this processor has no AVX2");
        }
        let mut random = Random::new(1);
        for case in 0..20_000 {
            // Coarse steps put corners on walls. The start may lie before a window that cuts the triangle.
            let (step, extent) = ([1, 64, STEPS][case % 3], 1 + random.below(MAX_EXTENT as u32));
            let start = [0; 3].map(|_| random.below(extent + 256) as i32 - extent as i32);
            let corners = [start; 3].map(|at| at.map(|at| (at + random.below(extent) as i32) / step * step));
            let overlap = Overlap::new(&corners, [Cube::TOUCHED, Cube::OWNED][case % 2]);
            let last = [0; 3].map(|_| random.below(16).max(random.below(16)) as usize);

            let (mut plain, mut fast) = ([[0; 16]; 16], [[0; 16]; 16]);
            overlap.for_each_row(last, |run, y, z| plain[z][y] = (2 << run.last) - (1 << run.first));
            // SAFETY: the processor has AVX2 and BMI.
            unsafe { for_each_row(&overlap, last, |bits, y, z| fast[z][y] = bits) };
            assert_eq!(fast, plain, "{corners:?}");
        }
    }
}
