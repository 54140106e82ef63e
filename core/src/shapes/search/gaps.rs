//! Finds where the solid is too far from every part.
//!
//! A part is convex, so it is near all of a triangle if it is near its three corners. A face of the mesh for which no
//! one part is, is halved until the pieces are covered or tiny. Inside the solid, the voxels' centres are tried.

use heapless::Vec;

use super::cover::Cover;
use super::rows::Rows;
use super::state::Search;
use crate::base::invariant::Invariant;
use crate::shapes::geometry::{Bounds, Vec3};
use crate::shapes::prepare::corners_of;
use crate::voxel::solid::Role;

/// A piece with no longer edge than this is not halved, but must go to one part.
const TINY: f32 = 0.5;

/// The faces answer for the voxels that are no deeper than this. Those of a thin plate may lie outside the mesh.
const SKIN: f32 = 0.75;

/// Halving twice makes the longest edge a third shorter at least, and it starts below 2^14.
const MOST_PIECES: usize = 64;

/// Is given points that some one part must get near, and may change the parts. It gives the reach to go on with, or
/// `None` to stop.
type Visit<'v> = dyn FnMut(&mut Search<'_>, &[Vec3]) -> Option<f32> + 'v;

struct Finder<'v> {
    reach: f32,
    /// The part that was near last, and is likely to be again.
    hint: usize,
    visit: &'v mut Visit<'v>,
}

/// Visits the gaps in a box. A visit must close its gap, by a part or by a longer reach. Gives `None` if one stops.
pub(super) fn for_each_gap(search: &mut Search<'_>, within: Bounds, reach: f32, visit: &mut Visit<'_>) -> Option<()> {
    let (solid, mut finder) = (search.solid, Finder { reach, hint: 0, visit });
    search.work += solid.faces.len() as u64 / 8;
    for corners in solid.faces.iter().filter(|face| face.role != Role::Spare).map(corners_of) {
        if Bounds::around(corners).overlaps(&within) {
            finder.follow_face(search, corners, &within)?;
        }
    }
    finder.follow_voxels(search, within)
}

impl Finder<'_> {
    fn is_near(&mut self, cover: &Cover<'_>, points: &[Vec3], work: &mut u64) -> bool {
        let reach = self.reach;
        let holds = |index: &usize| {
            *work += 1;
            points.iter().all(|&point| cover.get(*index).is_within(point, reach))
        };
        let others = cover.meeting(Bounds::around(points.first().copied()).grown(reach + 0.01));
        let found = [self.hint].into_iter().chain(others).find(holds);
        found.inspect(|&index| self.hint = index).is_some()
    }

    /// Says whether there was a gap.
    fn close(&mut self, search: &mut Search<'_>, points: &[Vec3]) -> Option<bool> {
        let is_gap = !self.is_near(&search.cover, points, &mut search.work);
        if is_gap {
            self.reach = (self.visit)(search, points)?;
        }
        Some(is_gap)
    }

    fn follow_face(&mut self, search: &mut Search<'_>, corners: [Vec3; 3], within: &Bounds) -> Option<()> {
        let mut pieces = Vec::<[Vec3; 3], MOST_PIECES>::new();
        let mut next = Some(corners);
        while let Some(piece) = next.take().or_else(|| pieces.pop()) {
            if !Bounds::around(piece).overlaps(within) || self.is_near(&search.cover, &piece, &mut search.work) {
                continue;
            }
            for corner in piece {
                self.close(search, &[corner])?;
            }
            let [a, b, c] = piece;
            let length = |[from, to, _]: &[Vec3; 3]| (*to - *from).length();
            let longer = |one, other| if length(&other) > length(&one) { other } else { one };
            let [from, to, tip] = longer(longer([a, b, c], [b, c, a]), [c, a, b]);
            if (to - from).length() <= TINY {
                self.close(search, &piece)?;
            } else {
                let middle = (from + to) * 0.5;
                pieces.push([middle, to, tip]).surely();
                next = Some([from, middle, tip]);
            }
        }
        Some(())
    }

    /// Takes a layer at a time, and a few of its gaps from each scan, since the parts may not change during one.
    fn follow_voxels(&mut self, search: &mut Search<'_>, within: Bounds) -> Option<()> {
        let mut layer = within.meet(search.solid.bounds());
        let (mut z, last) = (libm::ceilf(layer.low.0[2]), layer.high.0[2]);
        while z <= last {
            (layer.low.0[2], layer.high.0[2]) = (z - 0.25, z + 0.25);
            let (Search { scanner, cover, solid, work, .. }, mut gaps) = (&mut *search, Vec::<Vec3, 32>::new());
            scanner.for_each_left_out(cover, solid, Rows::all(layer), &mut |voxel| {
                let is_skin = solid.field.of_voxel(voxel) > -SKIN;
                if !gaps.is_full() && !is_skin && !self.is_near(cover, &[voxel], work) {
                    _ = gaps.push(voxel);
                }
            });
            for &gap in &gaps {
                self.close(search, &[gap])?;
            }
            z += f32::from(!gaps.is_full());
        }
        Some(())
    }
}
