//! Surface voxelization, after Schwarz and Seidel, "Fast Parallel Surface and Solid Voxelization on GPUs" (2010).
//!
//! A voxel meets a triangle if it meets its plane, and its shadow meets the triangle's along each axis. Each of those
//! tests is linear in x, so a whole row is solved at once and set a word at a time.

#[cfg(x86_paths)]
mod avx2;

use crate::base::cpu::callback;
use crate::voxel::lattice::{STEP_BITS, STEPS};
use crate::voxel::mesh::Triangle;
use crate::voxel::raster::{Span, extent, for_each_piece, normal};
use crate::voxel::{Window, span_words};

/// The part of a voxel that counts, in steps from its low corner.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cube {
    low: i32,
    high: i32,
}

impl Cube {
    /// All of it, and one step more to make up for snapping.
    pub const TOUCHED: Self = Self { low: -1, high: STEPS + 1 };
    /// Without its high walls, so that a sheet on a wall takes one layer of voxels.
    pub const OWNED: Self = Self { low: 0, high: STEPS - 1 };

    /// The largest value of `direction · (point − from)` in the cube, along one axis.
    #[inline]
    fn farthest(self, direction: i32, from: i32) -> i64 {
        i64::from(direction) * i64::from(if direction > 0 { self.high } else { self.low } - from)
    }
}

/// Sets the voxels that meet the triangle.
pub(crate) fn mark(triangle: &Triangle, window: &Window, cube: Cube, words: &mut [u64]) {
    for_each_word(triangle, window, cube, &mut |index, bits| {
        if let Some(word) = words.get_mut(index) {
            *word |= bits;
        }
    });
}

/// Calls `visit(index, bits)` with the voxels that meet the triangle, by word of the window's grid. `bits` may be zero.
#[inline(never)]
pub(crate) fn for_each_word(triangle: &Triangle, window: &Window, cube: Cube, visit: &mut callback!(usize, u64)) {
    for_each_piece(triangle, window, None, |piece| {
        let [low, high] = extent(piece);
        let (mut corners, mut first, mut last) = (*piece, [0; 3], [0; 3]);
        for axis in 0..3 {
            let start = ((low[axis] - cube.high + STEPS - 1) >> STEP_BITS).max(0);
            let end = ((high[axis] - cube.low) >> STEP_BITS).min(window.size[axis] as i32 - 1);
            if end < start {
                return;
            }
            (first[axis], last[axis]) = (start as usize, (end - start) as usize);
            corners.iter_mut().for_each(|corner| corner[axis] -= start * STEPS);
        }
        let (overlap, [x, y, z]) = (Overlap::new(&corners, cube), first);

        #[cfg(x86_paths)]
        if (0..3).all(|axis| high[axis] - low[axis] < crate::voxel::surface::avx2::MAX_EXTENT)
            && crate::base::cpu::has_avx2()
        {
            let (start, per_y, per_z) =
                (window.row_start(y, z) + x / 64, window.row_start(1, 0), window.row_start(0, 1));
            let visit = &mut *visit;
            let visit_row = move |bits: u64, row_y: usize, row_z: usize| {
                let word = start + row_y * per_y + row_z * per_z;
                visit(word, bits << (x % 64));
                if x % 64 + last[0] >= 64 {
                    visit(word + 1, bits >> (64 - x % 64));
                }
            };
            // SAFETY: the processor has AVX2 and BMI.
            return unsafe { crate::voxel::surface::avx2::for_each_row(&overlap, last, visit_row) };
        }
        overlap.for_each_row(last, |span, row_y, row_z| {
            let row = window.row_start(y + row_y, z + row_z);
            for (word, bits) in span_words(x + span.first as usize, x + span.last as usize + 1) {
                visit(row + word, bits);
            }
        });
    });
}

/// The voxels for which `per_first · first + per_second · second + offset ≥ 0`, in two of the coordinates.
#[derive(Clone, Copy, Default)]
pub(crate) struct HalfPlane {
    pub per_first: i32,
    pub per_second: i32,
    pub offset: i64,
}

/// The tests that a voxel passes if it meets a triangle.
pub(crate) struct Overlap {
    pub xy: [HalfPlane; 3],
    pub xz: [HalfPlane; 3],
    pub yz: [HalfPlane; 3],
    /// The cube reaches both sides of the plane where `normal · voxel` lies from `−front` to `back`.
    pub normal: [i64; 3],
    pub front: i64,
    pub back: i64,
}

impl Overlap {
    #[inline]
    pub fn new(corners: &Triangle, cube: Cube) -> Self {
        let normal = normal(corners);
        let (mut front, mut back) = (0, 0);
        for axis in 0..3 {
            let (low, high) = (cube.low - corners[0][axis], cube.high - corners[0][axis]);
            let (farthest, nearest) = if normal[axis] > 0 { (high, low) } else { (low, high) };
            front += normal[axis] * i64::from(farthest);
            back -= normal[axis] * i64::from(nearest);
        }
        Self {
            xy: shadow(corners, [0, 1], normal[2] < 0, cube),
            xz: shadow(corners, [0, 2], normal[1] > 0, cube),
            yz: shadow(corners, [1, 2], normal[0] < 0, cube),
            normal,
            front: front >> STEP_BITS,
            back: back >> STEP_BITS,
        }
    }

    /// Calls `visit(span, y, z)` with the voxels of each row that pass, up to the voxel `last`.
    #[inline]
    pub fn for_each_row(&self, last: [usize; 3], mut visit: impl FnMut(Span, usize, usize)) {
        for z in 0..last[2] as i32 + 1 {
            let (xs, ys) = (clipped(Span::up_to(last[0]), &self.xz, z), clipped(Span::up_to(last[1]), &self.yz, z));
            for y in ys.first..ys.last + 1 {
                let mut span = clipped(xs, &self.xy, y);
                let height = self.normal[1] * i64::from(y) + self.normal[2] * i64::from(z);
                span.keep(self.normal[0], self.front + height);
                span.keep(-self.normal[0], self.back - height);
                if !span.is_empty() {
                    visit(span, y as usize, z as usize);
                }
            }
        }
    }
}

/// The voxels whose shadows on the plane of two axes meet the triangle's.
#[inline(always)]
fn shadow(corners: &Triangle, [first, second]: [usize; 2], clockwise: bool, cube: Cube) -> [HalfPlane; 3] {
    let (first, second, sign) = (first.min(2), second.min(2), if clockwise { -1 } else { 1 });
    let (mut edges, mut from) = ([HalfPlane::default(); 3], &corners[2]);
    for (edge, to) in edges.iter_mut().zip(corners) {
        let (per_first, per_second) = ((from[second] - to[second]) * sign, (to[first] - from[first]) * sign);
        let offset = cube.farthest(per_first, from[first]) + cube.farthest(per_second, from[second]);
        (*edge, from) = (HalfPlane { per_first, per_second, offset: offset >> STEP_BITS }, to);
    }
    edges
}

fn clipped(mut span: Span, shadow: &[HalfPlane; 3], second: i32) -> Span {
    for edge in shadow {
        span.keep(edge.per_first.into(), edge.offset + i64::from(edge.per_second) * i64::from(second));
    }
    span
}
