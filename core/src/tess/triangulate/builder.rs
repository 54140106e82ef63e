//! Writing triangles: their vertices, their region, and what is wrong where they lie.

use crate::tess::Triangle;
use crate::tess::collections::ranked::{Indexed, NONE};
use crate::tess::geometry::cell::Cell;
use crate::tess::geometry::predicates::{Point, one_step_off, orient};
use crate::tess::regions::cover::{Cover, Covers, Flaw, Verdict};
use crate::tess::triangulate::front::Front;

/// Rounding can turn a strip of up to this many steps inside out, so a flaw that thin proves nothing.
const HAIR: i64 = 4;

/// A point that becomes a vertex of the mesh when a triangle first uses it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Site {
    pub at: Point,
    pub vertex: u32,
}

/// The first triangle with some kind of flaw.
#[derive(Clone, Copy)]
pub(crate) struct Finding {
    pub verdict: Verdict,
    pub at: Point,
}

/// The caller's buffers.
pub(crate) struct Output<'a> {
    pub vertices: &'a mut [[i32; 2]],
    pub triangles: &'a mut [Triangle],
}

/// How much was written. Counting goes on past the ends of the buffers, to say what is needed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Progress {
    pub vertices: u32,
    pub triangles: u32,
    /// Which of the findings count.
    found: [bool; 2],
}

pub(crate) struct Canvas<'a, 'b> {
    pub output: Output<'a>,
    pub front: Front<'a>,
    pub covers: &'a mut Covers<'b>,
    /// The leaf that is being triangulated.
    pub cell: Cell,
    pub progress: Progress,
    /// An overlap of rings, and a conflict of sides.
    pub findings: [Option<Finding>; 2],
}

impl Canvas<'_, '_> {
    pub fn overlap(&self) -> Option<Point> {
        self.findings[0].filter(|_| self.progress.found[0]).map(|finding| finding.at)
    }

    pub fn conflict(&self) -> Option<&Finding> {
        if self.progress.found[1] { self.findings[1].as_ref() } else { None }
    }

    /// The region of a counter-clockwise triangle with this cover.
    #[inline]
    pub fn region(&mut self, cover: Cover, corners: &[Point; 3]) -> u32 {
        self.covers.known_region(cover).unwrap_or_else(|| self.judge(cover, corners))
    }

    pub fn vertex(&mut self, site: &mut Site) -> u32 {
        // Writing it either way, past the count, is quicker than a branch that cannot be predicted.
        let (new, next) = (site.vertex == NONE, self.progress.vertices);
        if let Some(slot) = self.output.vertices.at_mut(next) {
            *slot = [site.at.x, site.at.y];
        }
        site.vertex = core::hint::select_unpredictable(new, next, site.vertex);
        self.progress.vertices = next.wrapping_add(new.into());
        site.vertex
    }

    pub fn triangle(&mut self, vertices: [u32; 3], region: u32) {
        if let Some(slot) = self.output.triangles.at_mut(self.progress.triangles) {
            *slot = Triangle { vertices, region, cell: self.cell };
        }
        self.progress.triangles = self.progress.triangles.wrapping_add(1);
    }

    #[cold]
    fn judge(&mut self, cover: Cover, &[a, b, c]: &[Point; 3]) -> u32 {
        let verdict = self.covers.resolve(cover);
        let kind = usize::from(verdict.flaw != Flaw::Overlap);
        if verdict.flaw != Flaw::None
            && !self.progress.found[kind]
            && orient(a, b, c) > HAIR * (one_step_off(a, b) + one_step_off(a, c))
        {
            let at = Point::new((2 * a.x + b.x + c.x) >> 2, (2 * a.y + b.y + c.y) >> 2);
            (self.findings[kind], self.progress.found[kind]) = (Some(Finding { verdict, at }), true);
        }
        verdict.region
    }
}
