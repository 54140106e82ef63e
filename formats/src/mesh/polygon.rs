//! Triangulates the faces of an OBJ file by ear clipping.
//!
//! A face of n corners always gives n - 2 triangles that keep each of its edges, also if it is warped or crosses
//! itself. A closed mesh therefore stays closed, which a general triangulator does not promise.

use std::array::from_fn;
use std::collections::VecDeque;

use super::affine::{cross, dot};

/// Ear clipping takes quadratic time.
const MAX_CONCAVE_CORNERS: usize = 10_000;

/// Replaces the triangles of a fan by ones that stay inside its polygon, unless they already do.
pub(super) fn mend_fan(positions: &[[f64; 3]], fan: &mut [[u32; 3]]) -> Result<(), String> {
    let Some(&[hub, second, _]) = fan.first() else { return Ok(()) };
    let from_hub = |index: u32| from_fn(|axis| positions[index as usize][axis] - positions[hub as usize][axis]);
    let areas = || fan.iter().map(|&[_, b, c]| cross(from_hub(b), from_hub(c)));
    let normal = areas().fold([0.0; 3], |sum, area| from_fn(|axis| sum[axis] + area[axis]));
    // Corners along a straight edge are off it by the file's rounding.
    let slack = 1e-7 * dot(normal, normal);
    if areas().all(|area| dot(area, normal) >= -slack) {
        return Ok(());
    }

    let corners: Vec<u32> = [hub, second].into_iter().chain(fan.iter().map(|triangle| triangle[2])).collect();
    if corners.len() > MAX_CONCAVE_CORNERS {
        return Err(format!("a concave face of {} corners is past the limit of {MAX_CONCAVE_CORNERS}", corners.len()));
    }
    let [u, v] = axes_facing(normal);
    let points = corners.iter().map(|&corner| from_hub(corner)).map(|point| [point[u], point[v]]);
    for (slot, triangle) in fan.iter_mut().zip(Ring::new(points.collect()).triangulate()) {
        *slot = triangle.map(|corner| corners[corner]);
    }
    Ok(())
}

/// The two axes in whose plane a polygon with this normal is largest and runs counter-clockwise.
fn axes_facing(normal: [f64; 3]) -> [usize; 2] {
    let axis = (0..3).max_by(|&a, &b| normal[a].abs().total_cmp(&normal[b].abs())).unwrap_or(0);
    let [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    if normal[axis] > 0.0 { [u, v] } else { [v, u] }
}

/// The corners that are not yet clipped, as a linked list.
struct Ring {
    points: Vec<[f64; 2]>,
    previous: Vec<usize>,
    next: Vec<usize>,
    clipped: Vec<bool>,
    triangles: Vec<[usize; 3]>,
}

impl Ring {
    fn new(points: Vec<[f64; 2]>) -> Self {
        let count = points.len();
        Self {
            points,
            previous: (0..count).map(|corner| (corner + count - 1) % count).collect(),
            next: (0..count).map(|corner| (corner + 1) % count).collect(),
            clipped: vec![false; count],
            triangles: Vec::with_capacity(count - 2),
        }
    }

    fn triangulate(mut self) -> Vec<[usize; 3]> {
        // One round serves a simple polygon. One that touches itself can free an ear far from the last clip.
        for _ in 0..4 {
            self.clip_ears();
        }
        // What is left has no area, or crosses itself.
        for corner in 0..self.points.len() {
            if !self.clipped[corner] && !self.is_done() {
                self.clip(corner);
            }
        }
        self.triangles
    }

    fn is_done(&self) -> bool {
        self.triangles.len() + 2 == self.points.len()
    }

    fn clip_ears(&mut self) {
        let mut candidates: VecDeque<usize> = (0..self.points.len()).collect();
        while let Some(corner) = candidates.pop_front().filter(|_| !self.is_done()) {
            if !self.clipped[corner] && self.is_ear(corner) {
                self.clip(corner);
                candidates.extend([self.previous[corner], self.next[corner]]);
            }
        }
    }

    fn is_ear(&self, corner: usize) -> bool {
        let [a, b, c] = self.triangle(corner).map(|corner| self.points[corner]);
        if a == b || b == c || c == a {
            return true;
        }
        // A face with a hole runs through the ends of a slit twice, and the second pass must not block the first.
        let blocks =
            |p| turn(a, b, p) >= 0.0 && turn(b, c, p) >= 0.0 && turn(c, a, p) >= 0.0 && ![a, b, c].contains(&p);
        turn(a, b, c) > 0.0
            && !self.points.iter().zip(&self.clipped).any(|(&point, &clipped)| !clipped && blocks(point))
    }

    fn triangle(&self, corner: usize) -> [usize; 3] {
        [self.previous[corner], corner, self.next[corner]]
    }

    fn clip(&mut self, corner: usize) {
        let triangle @ [before, _, after] = self.triangle(corner);
        (self.next[before], self.previous[after], self.clipped[corner]) = (after, before, true);
        self.triangles.push(triangle);
    }
}

/// Positive if `c` lies to the left of the line from `a` to `b`.
fn turn(a: [f64; 2], b: [f64; 2], c: [f64; 2]) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}
