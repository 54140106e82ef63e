//! Triangulating a leaf that one border cuts from wall to wall, as most cut leaves are, by a walk round its boundary.
//!
//! The chord's ends divide the boundary into two arcs, each round a convex polygon. That is eaten from the chord inward.

use core::hint::select_unpredictable;

use super::canvas::{Canvas, Site};
use super::cover::Cover;
use super::cuts::Cuts;
use super::geometry::{Point, Square};
use super::list::{Full, Indexed, Keyed, NONE, sort};
use super::sweep::{Sweep, Task, Vertex};
use super::tree::{UNSPLIT, Wall};

/// A bit for each wall that a point of the square is on.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
fn walls(square: &Square, at: Point) -> u32 {
    let (low, high) = (square.low, square.high());
    u32::from(at.y == low.y)
        | u32::from(at.x == high.x) << 1
        | u32::from(at.y == high.y) << 2
        | u32::from(at.x == low.x) << 3
}

/// Grows counter-clockwise along the boundary, from 0 at the south-west corner.
fn distance_round(square: &Square, at: Point) -> u64 {
    let (x, y) = (at.x - square.low.x, at.y - square.low.y);
    (if x >= y { x + y } else { 4 * square.side - x - y }) as u64
}

/// The ends of the chord, in the order of the walk, if every piece of the leaf lies on it.
#[inline]
pub(super) fn chord(cuts: &Cuts<'_>, &Task { leaf, ref square, .. }: &Task) -> Option<[Point; 2]> {
    #[cfg(test)]
    if cuts.frame.always_sweep {
        return None;
    }
    let first = cuts.pieces_of(leaf).next()?;
    let (a, b) = (first.from, first.to);
    let (at_a, at_b) = (walls(square, a), walls(square, b));
    let across = at_a != 0 && at_b != 0 && at_a & at_b == 0;
    let alone = across && cuts.pieces_of(leaf).all(|piece| piece.other_end(a) == Some(b));
    alone.then(|| if distance_round(square, a) < distance_round(square, b) { [a, b] } else { [b, a] })
}

impl Sweep<'_> {
    #[inline(never)]
    pub fn walk(
        &mut self,
        canvas: &mut Canvas<'_, '_>,
        cuts: &Cuts<'_>,
        task: &Task,
        [start, end]: [Point; 2],
    ) -> Result<(), Full> {
        let square = &task.square;
        // The arc from `start` to `end` lies to the right of the chord. The leaf's cover is that of the first step.
        let starts_right = start == square.low;
        let mut other = task.cover;
        for piece in cuts.pieces_of(task.leaf) {
            other = canvas.covers.cross(other, piece.border ^ u32::from((piece.from == start) != starts_right))?;
        }
        let (right, left) = if starts_right { (task.cover, other) } else { (other, task.cover) };

        self.list_boundary(cuts, task, [start, end])?;
        self.vertices.truncate(0);
        let (mut ends, mut cover, mut last) = ([0; 2], left, u64::MAX);
        for &Keyed { key, value } in self.events.iter() {
            if core::mem::replace(&mut last, key) == key {
                continue;
            }
            let (at, index) = (Point::from_key(value), self.vertices.len() as u32);
            let vertex = if at.x == square.low.x || at.y == square.low.y { canvas.front.take(at)? } else { NONE };
            self.vertices.push(Vertex { site: Site { at, vertex }, links: [walls(square, at), 0], top: cover })?;
            if at == start {
                (ends[0], cover) = (index, right);
            } else if at == end {
                (ends[1], cover) = (index, left);
            }
        }
        for (cover, [from, to]) in [(right, ends), (left, [ends[1], ends[0]])] {
            if cover != Cover::EMPTY {
                self.fill_arc(canvas, cover, from, to)?;
            }
        }
        self.hand_on(canvas, *square, true).map(drop)
    }

    /// Sorts the corners, the joints and the ends of the chord into the events, counter-clockwise.
    #[inline]
    fn list_boundary(&mut self, cuts: &Cuts<'_>, task: &Task, ends: [Point; 2]) -> Result<(), Full> {
        self.events.truncate(0);
        for (&corner, wall) in task.square.corners().iter().zip([Wall::South, Wall::East, Wall::North, Wall::West]) {
            self.boundary_point(&task.square, corner)?;
            let neighbour = task.neighbours[wall as usize];
            let mut joints = wall.joints(task.square, neighbour);
            while neighbour != UNSPLIT
                && let Some(at) = joints.next(&cuts.tree)
            {
                self.boundary_point(&task.square, at)?;
            }
        }
        ends.iter().try_for_each(|&at| self.boundary_point(&task.square, at))?;
        sort(&mut self.events);
        Ok(())
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn boundary_point(&mut self, square: &Square, at: Point) -> Result<(), Full> {
        Ok(self.events.push(Keyed { key: distance_round(square, at), value: at.key() })?)
    }

    /// Cuts off a triangle at one end of the chord or the other, whichever leaves the shorter chord. A chord along a
    /// wall would pass over that wall's vertices, and at most one of the two choices gives such a one.
    #[inline]
    fn fill_arc(&mut self, canvas: &mut Canvas<'_, '_>, cover: Cover, mut from: u32, mut to: u32) -> Result<(), Full> {
        let count = self.vertices.len() as u32;
        loop {
            let (after, before) =
                (if from + 1 == count { 0 } else { from + 1 }, if to == 0 { count } else { to }.wrapping_sub(1));
            if after == to {
                return Ok(());
            }
            let forward = self.chord_cost(after, to)? <= self.chord_cost(from, before)?;
            self.emit(canvas, cover, [from, select_unpredictable(forward, after, before), to])?;
            (from, to) = select_unpredictable(forward, (after, to), (from, before));
        }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn chord_cost(&self, from: u32, to: u32) -> Result<u32, Full> {
        let (from, to) = (self.vertices.at(from).ok_or(Full)?, self.vertices.at(to).ok_or(Full)?);
        let length = from.site.at.x.abs_diff(to.site.at.x) + from.site.at.y.abs_diff(to.site.at.y);
        Ok(length | u32::from(from.links[0] & to.links[0] != 0) << 31)
    }
}

#[cfg(test)]
mod tests {
    use std::boxed::Box;
    use std::collections::{BTreeMap, BTreeSet};
    use std::vec;
    use std::vec::Vec;

    use super::super::canvas::Output;
    use super::super::frame::{Frame, Snap};
    use super::super::geometry::{Point, orient};
    use super::super::{Line, Options, Triangle, job};
    use crate::math::hash::Random;
    use crate::{Q16, Strided};

    #[test]
    fn the_walk_gives_the_vertices_and_areas_of_the_sweep() {
        let mut random = Random::new(3);
        for round in 0..100 {
            let pitch = [1, 64, 256][round % 3];
            let points: Vec<_> =
                (0..8).map(|_| [0; 2].map(|_| Q16((random.below(8192) / pitch * pitch) as i32))).collect();
            let lines = [Line::ring(0..4, 1), Line::ring(0..3, 2), Line::ring(4..8, 3)];
            let options = Options { balance: round % 2 == 0, ..Options::new([Q16(0); 2], Q16(256), [32; 2]) };
            let [walked, swept] = [false, true].map(|always_sweep| {
                let points = (Strided::from(&points[..]), Snap::new(&options).unwrap());
                let frame = Frame { always_sweep, ..Frame::new(&options).unwrap() };
                let (mut vertices, mut triangles) = (vec![[0; 2]; 2000], vec![Triangle::default(); 4000]);
                let output = Output { vertices: &mut vertices, triangles: &mut triangles };
                let report = job::run(&points, &lines, &frame, &mut Box::new_uninit_slice(1 << 18), output).unwrap();
                let mut areas = BTreeMap::new();
                for triangle in &triangles[..report.triangles] {
                    let [a, b, c] =
                        triangle.vertices.map(|index| vertices[index as usize]).map(|[x, y]| Point::new(x, y));
                    *areas.entry((triangle.cell.code, triangle.region)).or_insert(0) += orient(a, b, c);
                }
                (report.triangles, BTreeSet::from_iter(vertices.drain(..report.vertices)), areas)
            });
            assert_eq!(walked, swept);
        }
    }
}
