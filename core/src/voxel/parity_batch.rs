//! Marks the crossings of many small triangles at once, in loops that the compiler turns into vector code.
//!
//! A triangle under four voxels across covers some of sixteen columns. All sixteen are tested, without a branch and in
//! 16 bits, by the rules of [`super::crossings`]. Larger triangles, and those at the window's edge, take that plain
//! path.
//!
//! Every function here is inlined, since `dispatch!` compiles only what is inlined for the wider registers.

use super::grid::{BitGrid, Window};
use super::lattice::{Lattice, STEP_BITS, STEPS};
use super::mesh::{Meshes, each_mesh};
use super::parity;
use super::triangle::Triangle;
use crate::base::FAST_PATHS;
use crate::base::bits::set_bits;
use crate::base::cpu::{dispatch, prefetch};
use crate::base::invariant::Invariant;
use crate::{Error, Scalar};

/// Whether to use this path. It takes much stack and flash, and only a vector unit gains from it.
pub(super) const PAYS: bool = FAST_PATHS && cfg!(any(target_arch = "x86_64", target_arch = "aarch64"));

/// The triangles of a batch. More would spread the cost of each loop, and take more of the first cache.
const LANES: usize = 64;

/// A small triangle is shorter than this along each axis, in steps.
const SMALL: i32 = 4 * STEPS;

/// A number for each coordinate of each corner of each triangle.
type Corners<T> = [[[T; LANES]; 3]; 3];

dispatch! {
    pub(super) fn mark_crossings<S: Scalar>(
        meshes: &dyn Meshes<S>,
        lattice: &Lattice<S>,
        grid: &mut BitGrid<&mut [u64]>,
    ) -> Result<(), Error> {
        let snapper = lattice.snapper()?;
        let (mut points, mut steps): (Corners<S>, Corners<i32>) = ([[[S::ZERO; LANES]; 3]; 3], [[[0; LANES]; 3]; 3]);
        let mut flips = Flips { bits: [NO_BIT; DELAY], next: 0 };
        for mesh in each_mesh(meshes) {
            for first in (0..mesh.triangle_count()).step_by(LANES) {
                let count = (mesh.triangle_count() - first).min(LANES);
                if count < LANES {
                    // Spare lanes hold a point, which crosses nothing.
                    points = [lattice.origin.map(|part| [part; LANES]); 3];
                }
                mesh.gather(first, count, |lane, corners| {
                    for corner in 0..3 {
                        for axis in 0..3 {
                            points[corner][axis][lane % LANES] = corners[corner][axis];
                        }
                    }
                })?;
                for corner in 0..3 {
                    for axis in 0..3 {
                        snapper.snap_all(axis, &points[corner][axis], &mut steps[corner][axis])?;
                    }
                }
                mark_batch(&steps, &mut flips, grid);
            }
        }
        (0..DELAY).for_each(|slot| flips.exchange(slot, NO_BIT, grid.words_mut()));
        Ok(())
    }
}

/// How many flips a bit waits: long enough for memory to answer, and not so long that the cache drops the word again.
const DELAY: usize = 64;
const NO_BIT: u64 = u64::MAX;

/// Bits that wait to be flipped while their words come from memory.
struct Flips {
    bits: [u64; DELAY],
    next: usize,
}

impl Flips {
    /// Puts a bit in the place of the one that has waited longest, and flips that.
    #[inline(always)]
    fn exchange(&mut self, slot: usize, bit: u64, words: &mut [u64]) {
        prefetch(words.as_ptr().wrapping_add((bit / 64) as usize));
        let due = core::mem::replace(&mut self.bits[slot % DELAY], bit);
        debug_assert!(due == NO_BIT || due / 64 < words.len() as u64);
        if let Some(word) = words.get_mut((due / 64) as usize) {
            *word ^= 1 << (due % 64);
        }
    }
}

/// What each small triangle covers, and its plane.
struct Shadows {
    /// Bit `4 · dz + dx` stands for a column, counted from the first in the triangle's box.
    columns: [u16; LANES],
    /// Set for triangles that are large, or at the window's edge.
    plain: [u16; LANES],
    first_x: [i32; LANES],
    /// The first word of the row under the triangle's box.
    first_row: [u32; LANES],
    /// The last centre under the plane is `(height − slope_x · dx − slope_z · dz) / divisor` rows above that.
    height: [i32; LANES],
    slope_x: [i32; LANES],
    slope_z: [i32; LANES],
    divisor: [i32; LANES],
}

#[inline(always)]
fn mark_batch(steps: &Corners<i32>, flips: &mut Flips, grid: &mut BitGrid<&mut [u64]>) {
    let window = grid.window();
    let shadows = cast_shadows(steps, &window);
    let (row_words, slice_words) = (window.row_start(1, 0) as u32, window.row_start(0, 1) as u32);
    let (words, mut next) = (grid.words_mut(), flips.next);
    // Four triangles share a word, so that the loop over its bits ends less often.
    for (group, four) in shadows.columns.as_chunks::<4>().0.iter().enumerate() {
        for bit in set_bits(four.iter().rev().fold(0, |all, &columns| all << 16 | u64::from(columns))) {
            let (lane, dx, dz) = ((4 * group + bit / 16) % LANES, bit as i32 % 4, bit as i32 / 4 % 4);
            let height = shadows.height[lane] - shadows.slope_x[lane] * dx - shadows.slope_z[lane] * dz;
            let dy = (height as u32).checked_div(shadows.divisor[lane] as u32).surely();
            let row = shadows.first_row[lane] + dy * row_words + dz as u32 * slice_words;
            flips.exchange(next, 64 * u64::from(row) + (shadows.first_x[lane] + dx) as u64, words);
            next = next.wrapping_add(1);
        }
    }
    flips.next = next;
    if shadows.plain != [0; LANES] {
        for lane in (0..LANES).filter(|&lane| shadows.plain[lane] != 0) {
            parity::mark_crossings(
                &steps.each_ref().map(|corner| corner.each_ref().map(|axis| axis[lane % LANES])),
                grid,
            );
        }
    }
}

#[inline(always)]
fn cast_shadows(steps: &Corners<i32>, window: &Window) -> Shadows {
    let zeros = [0; LANES];
    let mut shadows = Shadows {
        columns: [0; LANES],
        plain: [0; LANES],
        first_x: zeros,
        first_row: [0; LANES],
        height: zeros,
        slope_x: zeros,
        slope_z: zeros,
        divisor: zeros,
    };
    let mut edges: EdgeTests = [[[0; LANES]; 3]; 3];
    for lane in 0..LANES {
        let Placed { corners: [a, b, c], voxel, is_batched, is_beside } = place(steps, lane, window);
        let normal = |u: usize, v: usize| (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]);
        let turn = normal(2, 0).signum();
        let upward = [normal(1, 2) * turn, normal(2, 0) * turn, normal(0, 1) * turn];

        for (side, terms) in
            [inside_of(a, b, turn), inside_of(b, c, turn), inside_of(c, a, turn)].into_iter().enumerate()
        {
            for term in 0..3 {
                edges[side][term][lane] = terms[term] as i16;
            }
        }
        shadows.height[lane] = height_of(a, upward);
        (shadows.slope_x[lane], shadows.divisor[lane], shadows.slope_z[lane]) = (upward[0], upward[1], upward[2]);
        let row = (voxel[2] as u32).wrapping_mul(window.size[1]).wrapping_add(voxel[1] as u32);
        (shadows.first_x[lane], shadows.first_row[lane]) = (voxel[0], row.wrapping_mul(window.row_words() as u32));
        shadows.columns[lane] = if is_batched { u16::MAX } else { 0 };
        shadows.plain[lane] = u16::from(!is_batched & !is_beside);
    }
    keep_covered(&mut shadows.columns, &edges);
    shadows
}

/// Where a triangle lies in the window.
struct Placed {
    /// In steps from the first centre in the triangle's box.
    corners: Triangle,
    /// The voxel under that centre.
    voxel: [i32; 3],
    /// The triangle is small, and clear of the window's edge.
    is_batched: bool,
    /// It covers no column of the window.
    is_beside: bool,
}

#[inline(always)]
fn place(steps: &Corners<i32>, lane: usize, window: &Window) -> Placed {
    let (mut corners, mut voxel, mut large, mut at_edge, mut is_beside) = ([[0; 3]; 3], [0; 3], false, false, false);
    for axis in 0..3 {
        let [a, b, c] = [steps[0][axis][lane], steps[1][axis][lane], steps[2][axis][lane]];
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        let first = (low + STEPS / 2 - 1) >> STEP_BITS;
        large |= high - low >= SMALL;
        voxel[axis] = first - window.min[axis] - i32::from(axis == 1);
        let last = ((high - STEPS / 2) >> STEP_BITS) - window.min[axis];
        at_edge |= (voxel[axis] < 0) | (last >= window.size[axis] as i32);
        is_beside |= (axis != 1) & ((last < 0) | (voxel[axis] >= window.size[axis] as i32));
        for (corner, at) in [a, b, c].into_iter().enumerate() {
            // The limit only keeps a large triangle's unused numbers in range.
            corners[corner][axis] = (at - first * STEPS - STEPS / 2).min(SMALL);
        }
    }
    Placed { corners, voxel, is_batched: !(large | at_edge), is_beside }
}

/// For each edge of each triangle, the three terms of [`inside_of`].
type EdgeTests = [[[i16; LANES]; 3]; 3];

/// `[at_first, per_x, per_z]` of a function that is not negative for the columns on the triangle's side of an edge.
#[inline(always)]
fn inside_of(from: [i32; 3], to: [i32; 3], turn: i32) -> [i32; 3] {
    let (per_x, per_z) = ((to[2] - from[2]) * turn, (from[0] - to[0]) * turn);
    let owns_boundary = if per_x != 0 { per_x > 0 } else { per_z > 0 };
    [(-(per_x * from[0] + per_z * from[2]) - i32::from(!owns_boundary)) >> STEP_BITS, per_x, per_z]
}

/// [`Shadows::height`] of the plane through `corner`.
#[inline(always)]
fn height_of(corner: [i32; 3], upward: [i32; 3]) -> i32 {
    // Whole voxels and steps apart, so that the products stay within 31 bits.
    let along_normal =
        |part: fn(i32) -> i32| upward[0] * part(corner[0]) + upward[1] * part(corner[1]) + upward[2] * part(corner[2]);
    let nudge = i32::from(upward[0] >= 0);
    // The plane is at most one voxel under the first centre, so from the row below no height is negative.
    along_normal(|at| at >> STEP_BITS) + ((along_normal(|at| at & (STEPS - 1)) - nudge) >> STEP_BITS) + upward[1]
}

/// Clears the columns that lie outside an edge of their triangle.
#[inline(always)]
fn keep_covered(columns: &mut [u16; LANES], edges: &EdgeTests) {
    for dz in 0..4 {
        for lane in 0..LANES {
            let value = |side: usize, dx: i16| {
                let [at_first, per_x, per_z] = &edges[side];
                at_first[lane].wrapping_add(per_z[lane] * dz + per_x[lane] * dx)
            };
            let outside = |dx: i16| ((value(0, dx) | value(1, dx) | value(2, dx)) >> 15) as u16 & 1 << (4 * dz + dx);
            columns[lane] &= !(outside(0) | outside(1) | outside(2) | outside(3));
        }
    }
}
