//! Telling whether all that cuts a leaf is one straight way from wall to wall, as it is in most cut leaves.

use core::hint::select_unpredictable;

use super::placed_cell::PlacedCell;
use crate::base::invariant::Invariant;
use crate::tess::cut::CutTree;
use crate::tess::failure::Stop;
use crate::tess::geometry::Point;
use crate::tess::regions::{Standing, Standings};

/// It divides the leaf into two convex polygons. Several borders may run along it.
pub(super) struct Chord {
    /// Counter-clockwise from the leaf's south-west corner. The rim from the first to the second lies to the right.
    pub ends: [Point; 2],
    /// To its right, and to its left: that is, along the rim that follows each end.
    pub standings: [Standing; 2],
}

impl Chord {
    /// `None` unless every fragment of a cut leaf lies on one chord.
    #[inline]
    pub fn of(standings: &mut Standings<'_>, cuts: &CutTree<'_>, leaf: &PlacedCell) -> Result<Option<Self>, Stop> {
        #[cfg(test)]
        if cuts.domain.always_scan {
            return Ok(None);
        }
        let (square, first) = (leaf.square, cuts.fragments_of(leaf.child).next().or_internal()?);
        let (a, b) = (first.from, first.to);
        let goes_across = (square.walls_at(a) != 0) & (square.walls_at(b) != 0) & !square.share_a_wall(a, b);
        if !goes_across || cuts.fragments_of(leaf.child).any(|fragment| fragment.other_end(a) != Some(b)) {
            return Ok(None);
        }
        let ends = select_unpredictable(square.distance_round(a) < square.distance_round(b), [a, b], [b, a]);
        // The leaf's standing is that of the rim just after the south-west corner.
        let starts_right = ends[0] == square.low;
        let mut other = leaf.standing;
        for fragment in cuts.fragments_of(leaf.child) {
            other = standings.cross(other, fragment.border.reversed_if((fragment.from == ends[0]) != starts_right))?;
        }
        Ok(Some(Self { ends, standings: if starts_right { [leaf.standing, other] } else { [other, leaf.standing] } }))
    }
}
