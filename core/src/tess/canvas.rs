//! Writing triangles: their vertices, their region, and what is wrong where they lie.

use super::Triangle;
use super::code::Cell;
use super::cover::{Cover, Covers, Flaw, Verdict};
use super::front::Front;
use super::geometry::{Point, orient};
use super::list::{Indexed, NONE};

/// Rounding can turn a strip of up to this many steps inside out, so a flaw that thin proves nothing.
const HAIR: i64 = 4;

/// A point that becomes a vertex of the mesh when a triangle first uses it.
#[derive(Clone, Copy, Default)]
pub(super) struct Site {
    pub at: Point,
    pub vertex: u32,
}

impl Site {
    pub const fn unused(at: Point) -> Self {
        Self { at, vertex: NONE }
    }
}

/// The first triangle with some kind of flaw.
#[derive(Clone, Copy)]
pub(super) struct Finding {
    pub verdict: Verdict,
    pub at: Point,
}

/// The caller's buffers. Counting goes on past their ends, to say what is needed.
pub(super) struct Output<'a> {
    pub vertices: &'a mut [[i32; 2]],
    pub triangles: &'a mut [Triangle],
    pub vertex_count: u32,
    pub triangle_count: u32,
}

pub(super) struct Canvas<'a, 'b> {
    pub output: Output<'a>,
    pub front: Front<'a>,
    pub covers: &'a mut Covers<'b>,
    /// The leaf that is being triangulated.
    pub cell: Cell,
    pub overlap: Option<Finding>,
    pub conflict: Option<Finding>,
}

impl Canvas<'_, '_> {
    /// Writes a counter-clockwise triangle, unless it lies in no region.
    #[inline]
    pub fn paint(&mut self, cover: Cover, [a, b, c]: [&mut Site; 3]) {
        let region = cover.plain_region().unwrap_or_else(|| self.judge(cover, [a.at, b.at, c.at]));
        if region != 0 {
            let vertices = [self.vertex(a), self.vertex(b), self.vertex(c)];
            self.triangle(vertices, region);
        }
    }

    #[inline]
    pub fn vertex(&mut self, site: &mut Site) -> u32 {
        let output = &mut self.output;
        let new = site.vertex == NONE;
        if new {
            if let Some(slot) = output.vertices.at_mut(output.vertex_count) {
                *slot = [site.at.x, site.at.y];
            }
            site.vertex = output.vertex_count;
            output.vertex_count = output.vertex_count.wrapping_add(1);
        }
        site.vertex
    }

    #[inline]
    pub fn triangle(&mut self, vertices: [u32; 3], region: u32) {
        let output = &mut self.output;
        if let Some(slot) = output.triangles.at_mut(output.triangle_count) {
            *slot = Triangle { vertices, region, cell: self.cell };
        }
        output.triangle_count = output.triangle_count.wrapping_add(1);
    }

    /// The region of a triangle that has several claims on it.
    #[cold]
    pub fn judge(&mut self, cover: Cover, [a, b, c]: [Point; 3]) -> u32 {
        let verdict = self.covers.resolve(cover);
        let extent = |p: i32, q: i32, r: i32| p.max(q).max(r) - p.min(q).min(r);
        let length = extent(a.x, b.x, c.x).max(extent(a.y, b.y, c.y));
        if verdict.flaw != Flaw::None && orient(a, b, c) > 2 * HAIR * i64::from(length) {
            let at = Point::new((2 * a.x + b.x + c.x) >> 2, (2 * a.y + b.y + c.y) >> 2);
            let first = if verdict.flaw == Flaw::Overlap { &mut self.overlap } else { &mut self.conflict };
            first.get_or_insert(Finding { verdict, at });
        }
        verdict.region
    }
}
