//! The tests that a voxel passes if it meets a triangle, and the plain way to solve them for a row.

use crate::voxel::interval::Interval;
use crate::voxel::lattice::{STEP_BITS, STEPS};
use crate::voxel::triangle::{Triangle, normal};

/// The part of a voxel that counts, in steps from its low corner.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cube {
    pub low: i32,
    pub high: i32,
}

impl Cube {
    /// All of it, and one step more to make up for snapping.
    pub const TOUCHED: Self = Self { low: -1, high: STEPS + 1 };
    /// Without its high walls, so that a sheet on a wall takes one layer of voxels.
    pub const OWNED: Self = Self { low: 0, high: STEPS - 1 };

    /// The largest value of `direction · (point − from)` in the cube, along one axis.
    fn farthest(self, direction: i32, from: i32) -> i64 {
        i64::from(direction) * i64::from(if direction > 0 { self.high } else { self.low } - from)
    }
}

/// The voxels for which `per_first · first + per_second · second + offset ≥ 0`, in two of the coordinates.
#[derive(Clone, Copy, Default)]
pub(super) struct HalfPlane {
    pub per_first: i32,
    pub per_second: i32,
    pub offset: i64,
}

/// The tests that a voxel passes if it meets a triangle.
pub(super) struct Overlap {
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

    /// Calls `visit(run, y, z)` with the voxels of each row that pass, up to the voxel `last`.
    #[inline]
    pub fn for_each_row(&self, last: [usize; 3], mut visit: impl FnMut(Interval, usize, usize)) {
        for z in 0..last[2] as i32 + 1 {
            let (xs, ys) = (
                in_shadow(Interval::up_to(last[0] as i32), &self.xz, z),
                in_shadow(Interval::up_to(last[1] as i32), &self.yz, z),
            );
            for y in ys.first..ys.last + 1 {
                let mut run = in_shadow(xs, &self.xy, y);
                let height = self.normal[1] * i64::from(y) + self.normal[2] * i64::from(z);
                run.keep(self.normal[0], self.front + height);
                run.keep(-self.normal[0], self.back - height);
                if !run.is_empty() {
                    visit(run, y as usize, z as usize);
                }
            }
        }
    }
}

/// The voxels whose shadows on the plane of two axes meet the triangle's.
#[inline]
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

/// What passes a shadow's tests of the first coordinate, at this value of the second.
fn in_shadow(mut run: Interval, shadow: &[HalfPlane; 3], second: i32) -> Interval {
    for edge in shadow {
        run.keep(edge.per_first.into(), edge.offset + i64::from(edge.per_second) * i64::from(second));
    }
    run
}
