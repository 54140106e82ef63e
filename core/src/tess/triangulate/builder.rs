//! Writing the mesh: its vertices, its triangles, and the first flaws under them.

use core::hint::select_unpredictable;

use super::front::Front;
use crate::base::index::{Indexed, NONE};
use crate::tess::geometry::{Cell, Point, one_step_off, orient};
use crate::tess::mesh::Triangle;
use crate::tess::regions::{Flaw, Standing, Standings, Verdict};

/// Rounding can turn a strip of up to this many steps inside out, so a flaw that thin proves nothing. More would let
/// wrong labels pass, and less would refuse right ones.
const HAIR: i64 = 4;

/// The caller's buffers.
pub(crate) struct Output<'a> {
    pub vertices: &'a mut [[i32; 2]],
    pub triangles: &'a mut [Triangle],
}

impl Output<'_> {
    /// So many of each, if there are.
    pub fn first(&mut self, vertices: usize, triangles: usize) -> Option<(&mut [[i32; 2]], &mut [Triangle])> {
        self.vertices.get_mut(..vertices).zip(self.triangles.get_mut(..triangles))
    }
}

/// How far the mesh has come. Counting goes on past the ends of the buffers, to say what is needed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Progress {
    pub vertices: u32,
    pub triangles: u32,
    /// The first place that the rings of several regions hold.
    pub overlap: Option<Point>,
}

/// A place on which the sides of lines disagree.
#[derive(Clone, Copy)]
pub(super) struct Conflict {
    pub verdict: Verdict,
    pub at: Point,
}

pub(crate) struct MeshBuilder<'a, 'b> {
    pub output: Output<'a>,
    pub progress: Progress,
    pub(super) front: Front<'a>,
    pub(super) standings: &'a mut Standings<'b>,
    /// The leaf that is being filled.
    pub(super) cell: Cell,
    /// The first. It ends the pass once that leaf is filled.
    pub(super) conflict: Option<Conflict>,
}

impl<'a, 'b> MeshBuilder<'a, 'b> {
    pub fn new(output: Output<'a>, front: Front<'a>, standings: &'a mut Standings<'b>) -> Self {
        Self { output, progress: Progress::default(), front, standings, cell: Cell::ROOT, conflict: None }
    }

    /// Forgets all that was written and found since a time when there was no conflict.
    pub(super) fn go_back_to(&mut self, progress: Progress) {
        (self.progress, self.conflict) = (progress, None);
    }

    /// The index of the vertex at a point: `known`, or a new one if that is `NONE`.
    pub(super) fn vertex(&mut self, at: Point, known: u32) -> u32 {
        // Writing it either way, past the count, is quicker than a branch that cannot be predicted.
        let (is_new, next) = (known == NONE, self.progress.vertices);
        if let Some(slot) = self.output.vertices.at_mut(next) {
            *slot = at.to_array();
        }
        self.progress.vertices = next.wrapping_add(is_new.into());
        select_unpredictable(is_new, next, known)
    }

    pub(super) fn triangle(&mut self, vertices: [u32; 3], region: u32) {
        debug_assert!(region != 0 && vertices.iter().all(|&vertex| vertex < self.progress.vertices));
        if let Some(slot) = self.output.triangles.at_mut(self.progress.triangles) {
            *slot = Triangle { vertices, region, cell: self.cell };
        }
        self.progress.triangles = self.progress.triangles.wrapping_add(1);
    }

    /// The region of a counter-clockwise triangle whose standing may have a flaw. It notes the first of each kind.
    #[cold]
    pub(super) fn judge(&mut self, standing: Standing, &[a, b, c]: &[Point; 3]) -> u32 {
        let verdict = self.standings.resolve(standing);
        if let Some(flaw) = verdict.flaw
            && orient(a, b, c) > HAIR * (one_step_off(a, b) + one_step_off(a, c))
        {
            let at = Point::new((2 * a.x + b.x + c.x) >> 2, (2 * a.y + b.y + c.y) >> 2);
            if flaw == Flaw::Overlap {
                self.progress.overlap.get_or_insert(at);
            } else {
                self.conflict.get_or_insert(Conflict { verdict, at });
            }
        }
        verdict.region
    }
}
