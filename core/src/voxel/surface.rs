//! Surface voxelization, after Schwarz and Seidel, "Fast Parallel Surface and Solid Voxelization on GPUs" (2010).
//!
//! A voxel meets a triangle if it meets its plane, and its shadow meets the triangle's along each axis. Each of those
//! tests is linear in x, so a whole row is solved at once and set a word at a time.

use super::lattice::{STEP_BITS, STEPS};
use super::mesh::Triangle;
use super::raster::{Span, extent, for_each_piece, normal};
use super::{Window, span_words};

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

    /// The largest value of `direction · point` in the cube, along one axis.
    #[inline]
    fn farthest(self, direction: i64) -> i64 {
        direction * i64::from(if direction > 0 { self.high } else { self.low })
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

/// Calls `visit(index, bits)` with the voxels that meet the triangle, by word of the window's grid.
#[inline(never)]
pub(super) fn for_each_word(triangle: &Triangle, window: &Window, cube: Cube, visit: &mut dyn FnMut(usize, u64)) {
    for_each_piece(triangle, window, None, |piece| {
        let [low, high] = extent(piece);
        let first: [i32; 3] = core::array::from_fn(|axis| ((low[axis] - cube.high + STEPS - 1) >> STEP_BITS).max(0));
        let spans: [Span; 3] = core::array::from_fn(|axis| {
            let last = ((high[axis] - cube.low) >> STEP_BITS).min(window.size[axis] as i32 - 1);
            Span { first: 0, last: i64::from(last - first[axis]) }
        });
        if spans.iter().any(|span| span.is_empty()) {
            return;
        }
        let corners = piece.map(|corner| core::array::from_fn(|axis| corner[axis] - first[axis] * STEPS));
        let [x, y, z] = first.map(|voxel| voxel as usize);
        for_each_row(&corners, spans, cube, |span, row_y, row_z| {
            let row = window.row_start(y + row_y, z + row_z);
            for (word, bits) in span_words(x + span.first as usize, x + span.last as usize + 1) {
                visit(row + word, bits);
            }
        });
    });
}

/// The voxels for which `per_first · first + per_second · second + offset ≥ 0`, in two of the coordinates.
#[derive(Clone, Copy)]
struct HalfPlane {
    per_first: i32,
    per_second: i32,
    offset: i64,
}

/// The voxels whose shadows on the plane of two axes meet the triangle's, which has area `turn` there.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
fn shadow(corners: &Triangle, [first, second]: [usize; 2], turn: i64, cube: Cube) -> [HalfPlane; 3] {
    let flat = corners.map(|corner| [first, second].map(|axis| corner.get(axis).map_or(0, |&part| i64::from(part))));
    let sign = if turn < 0 { -1 } else { 1 };
    [(flat[0], flat[1]), (flat[1], flat[2]), (flat[2], flat[0])].map(|(from, to)| {
        let (per_first, per_second) = ((from[1] - to[1]) * sign, (to[0] - from[0]) * sign);
        let offset = cube.farthest(per_first) + cube.farthest(per_second) - per_first * from[0] - per_second * from[1];
        HalfPlane { per_first: per_first as i32, per_second: per_second as i32, offset: offset >> STEP_BITS }
    })
}

#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
fn clipped(mut span: Span, shadow: &[HalfPlane; 3], second: i64) -> Span {
    for edge in shadow {
        span.keep(edge.per_first.into(), edge.offset + i64::from(edge.per_second) * second);
    }
    span
}

#[inline]
fn for_each_row(corners: &Triangle, [xs, ys, zs]: [Span; 3], cube: Cube, mut visit: impl FnMut(Span, usize, usize)) {
    let normal = normal(corners);
    let xy = shadow(corners, [0, 1], normal[2], cube);
    let xz = shadow(corners, [0, 2], -normal[1], cube);
    let yz = shadow(corners, [1, 2], normal[0], cube);

    // The cube must reach both sides of the plane.
    let normal = if normal[0] < 0 { normal.map(|part| -part) } else { normal };
    let [front, back] = [1, -1].map(|side| {
        let reach =
            |axis: usize| cube.farthest(side * normal[axis]) - side * normal[axis] * i64::from(corners[0][axis]);
        (reach(0) + reach(1) + reach(2)) >> STEP_BITS
    });

    for z in 0..zs.last + 1 {
        let (xs, ys) = (clipped(xs, &xz, z), clipped(ys, &yz, z));
        for y in ys.first..ys.last + 1 {
            let mut span = clipped(xs, &xy, y);
            let height = normal[1] * y + normal[2] * z;
            span.keep(normal[0], front + height);
            span.keep(-normal[0], back - height);
            if !span.is_empty() {
                visit(span, y as usize, z as usize);
            }
        }
    }
}
