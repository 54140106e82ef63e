//! Marks the crossings of many small triangles at once, in loops that the compiler turns into vector code.
//!
//! A triangle under four voxels across covers some of sixteen columns. All sixteen are tested, without a branch and in
//! 32 bits, by the rules of [`super::crossings`]. Larger triangles take that plain path.

use super::lattice::{STEP_BITS, STEPS};
use super::mesh::each_mesh;
use super::{BitGrid, Lattice, Meshes, parity, set_bits};
use crate::cpu::{dispatch, prefetch};
use crate::{Error, Scalar};

const LANES: usize = 64;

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
        (0..DELAY).for_each(|_| flips.push(NO_BIT, grid.words_mut()));
        Ok(())
    }
}

const DELAY: usize = 32;
const NO_BIT: u64 = u64::MAX;

/// Bits that wait to be flipped while their words come from memory.
struct Flips {
    bits: [u64; DELAY],
    next: usize,
}

impl Flips {
    #[inline(always)]
    fn push(&mut self, bit: u64, words: &mut [u64]) {
        prefetch(words.as_ptr().wrapping_add((bit / 64) as usize));
        let due = core::mem::replace(&mut self.bits[self.next % DELAY], bit);
        self.next = self.next.wrapping_add(1);
        if let Some(word) = words.get_mut((due / 64) as usize) {
            *word ^= 1 << (due % 64);
        }
    }
}

/// What each small triangle covers, and its plane.
struct Shadows {
    /// Bit `4 · dz + dx` stands for a column, counted from the first in the triangle's box.
    columns: [u16; LANES],
    large: [u16; LANES],
    first: [[i32; LANES]; 3],
    /// The last centre under the plane is `(height − slope_x · dx − slope_z · dz) / divisor`, from the first.
    height: [i32; LANES],
    slope_x: [i32; LANES],
    slope_z: [i32; LANES],
    divisor: [i32; LANES],
}

#[inline(always)]
fn mark_batch(steps: &Corners<i32>, flips: &mut Flips, grid: &mut BitGrid<&mut [u64]>) {
    let window = grid.window();
    let shadows = cast_shadows(steps);
    let words = grid.words_mut();
    for (group, four) in shadows.columns.as_chunks::<4>().0.iter().enumerate() {
        for bit in set_bits(four.iter().rev().fold(0, |all, &columns| all << 16 | u64::from(columns))) {
            let (lane, dx, dz) = ((4 * group + bit / 16) % LANES, bit as i32 % 4, bit as i32 / 4 % 4);
            let divisor = shadows.divisor[lane];
            // The plane is at most one voxel under the first centre, so this is not negative.
            let height = shadows.height[lane] - shadows.slope_x[lane] * dx - shadows.slope_z[lane] * dz + divisor;
            let dy = (height as u32).checked_div(divisor as u32).unwrap_or(0) as i32 - 1;
            let at = |axis: usize, by: i32| shadows.first[axis][lane] + by - window.min[axis];
            let (x, y, z) = (at(0, dx) as u32, at(1, dy).min(window.size[1] as i32 - 1), at(2, dz) as u32);
            if x < window.size[0] && y >= 0 && z < window.size[2] {
                flips.push(64 * window.row_start(y as usize, z as usize) as u64 + u64::from(x), words);
            }
        }
    }
    if shadows.large != [0; LANES] {
        for lane in (0..LANES).filter(|&lane| shadows.large[lane] != 0) {
            parity::mark_crossings(
                &steps.each_ref().map(|corner| corner.each_ref().map(|axis| axis[lane % LANES])),
                grid,
            );
        }
    }
}

#[inline(always)]
fn cast_shadows(steps: &Corners<i32>) -> Shadows {
    let zeros = [0; LANES];
    let mut shadows = Shadows {
        columns: [0; LANES],
        large: [0; LANES],
        first: [zeros; 3],
        height: zeros,
        slope_x: zeros,
        slope_z: zeros,
        divisor: zeros,
    };
    for lane in 0..LANES {
        let (mut corners, mut large) = ([[0; 3]; 3], false);
        for axis in 0..3 {
            let [a, b, c] = [steps[0][axis][lane], steps[1][axis][lane], steps[2][axis][lane]];
            let (low, high) = (a.min(b).min(c), a.max(b).max(c));
            let first = (low + STEPS / 2 - 1) >> STEP_BITS;
            large |= high - low >= 4 * STEPS;
            shadows.first[axis][lane] = first;
            for (corner, at) in [a, b, c].into_iter().enumerate() {
                // From the first centre. The limit only keeps a large triangle's unused numbers in range.
                corners[corner][axis] = (at - first * STEPS - STEPS / 2).min(4 * STEPS);
            }
        }
        let [a, b, c] = corners;
        let normal = |u: usize, v: usize| (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]);
        let turn = normal(2, 0).signum();
        let normal = [normal(1, 2) * turn, normal(2, 0) * turn, normal(0, 1) * turn];

        let edge = |from: [i32; 3], to: [i32; 3]| {
            let (per_x, per_z) = ((to[2] - from[2]) * turn, (from[0] - to[0]) * turn);
            let owns_boundary = if per_x != 0 { per_x > 0 } else { per_z > 0 };
            [(-(per_x * from[0] + per_z * from[2]) - i32::from(!owns_boundary)) >> STEP_BITS, per_x, per_z]
        };
        let edges = [edge(a, b), edge(b, c), edge(c, a)];
        let mut outside = 0u32;
        for column in (0..16).rev() {
            let value = |[at_first, per_x, per_z]: [i32; 3]| at_first + per_x * (column % 4) + per_z * (column / 4);
            outside = outside << 1 | (value(edges[0]) | value(edges[1]) | value(edges[2])) as u32 >> 31;
        }

        // Whole voxels and steps apart, so that the products stay within 31 bits.
        let along_normal =
            |part: fn(i32) -> i32| normal[0] * part(a[0]) + normal[1] * part(a[1]) + normal[2] * part(a[2]);
        let nudge = i32::from(normal[0] >= 0);
        shadows.height[lane] =
            along_normal(|at| at >> STEP_BITS) + ((along_normal(|at| at & (STEPS - 1)) - nudge) >> STEP_BITS);
        (shadows.slope_x[lane], shadows.divisor[lane], shadows.slope_z[lane]) = (normal[0], normal[1], normal[2]);
        (shadows.columns[lane], shadows.large[lane]) = (if large { 0 } else { !outside as u16 }, u16::from(large));
    }
    shadows
}
