//! One pass: visiting the leaves in the order of their codes, and choosing how to fill each.

use super::balanced;
use super::builder::{MeshBuilder, Progress};
use super::chord::Chord;
use super::placed_cell::{Neighbourhood, PlacedCell};
use super::scan::{Outcome, Workspace, scan};
use super::uncut::fill_uncut;
use super::walk::walk;
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::tess::cut::{CutTree, SnapRounding};
use crate::tess::failure::{Stop, push_counted};
use crate::tess::regions::SouthEdge;

pub(crate) struct Filler<'a> {
    /// The cells that are still to be visited, the next one last. They are in scratch to spare the stack.
    pub pending: List<'a, PlacedCell>,
    pub workspace: Workspace<'a>,
    pub rounding: SnapRounding,
}

impl Filler<'_> {
    /// Fills every leaf afresh, or those up to the first conflict.
    pub(super) fn fill_leaves(
        &mut self,
        mesh: &mut MeshBuilder<'_, '_>,
        cuts: &mut CutTree<'_>,
        south: &SouthEdge<'_>,
    ) -> Result<(), Stop> {
        mesh.go_back_to(Progress::default());
        mesh.front.clear(cuts.domain)?;
        self.pending.truncate(0);
        push_counted(&mut self.pending, PlacedCell::root(cuts.domain, &cuts.tree))?;
        let (mut south, high) = (south.eastward(), cuts.domain.high());
        while let Some(next) = self.pending.last_mut()
            && mesh.conflict.is_none()
        {
            if next.child.is_node() {
                open_last(&mut self.pending, cuts)?;
                continue;
            }
            let low = next.square.low;
            if low.x < high.x && low.y < high.y {
                debug_assert!(cuts.domain.holds(next.square.high()), "no leaf reaches over the edge");
                mesh.cell = next.cell;
                next.standing =
                    if low.y == 0 { south.standing_at(mesh.standings, low.x)? } else { mesh.front.slot(low)?.standing };
                fill_leaf(mesh, &mut self.workspace, &mut self.rounding, cuts, next)?;
            }
            self.pending.pop();
        }
        Ok(())
    }
}

/// Replaces the last cell by its quarters. Inside the loop above, its selects would become branches that mispredict.
#[inline(never)]
fn open_last(pending: &mut List<'_, PlacedCell>, cuts: &CutTree<'_>) -> Result<(), Stop> {
    let neighbourhood = Neighbourhood::of(pending.pop().or_internal()?, &cuts.tree);
    for quadrant in (0..4).rev() {
        let quarter = neighbourhood.quarter(quadrant);
        cuts.prefetch(quarter.child);
        pending.push(quarter).or_internal()?;
    }
    Ok(())
}

fn fill_leaf(
    mesh: &mut MeshBuilder<'_, '_>,
    workspace: &mut Workspace<'_>,
    rounding: &mut SnapRounding,
    cuts: &mut CutTree<'_>,
    leaf: &PlacedCell,
) -> Result<(), Stop> {
    let quick = cuts.domain.is_quick() && cuts.domain.balance && !cuts.domain.touches_seam(&leaf.square);
    if !cuts.is_cut(leaf.child) {
        if !(quick && balanced::fill_uncut(mesh, leaf)?) {
            fill_uncut(mesh, &cuts.tree, leaf)?;
        }
    } else if let Some(chord) = &Chord::of(mesh.standings, cuts, leaf)? {
        if !(quick && balanced::fill_crossed(mesh, leaf, chord)?) {
            walk(mesh, &mut workspace.events, &mut workspace.vertices, &cuts.tree, leaf, chord)?;
        }
    } else if scan(mesh, workspace, cuts, leaf)? == Outcome::FragmentsCross {
        rounding.round(cuts, leaf.child, &leaf.square, &mut workspace.events)?;
        // Snap rounding leaves no crossing.
        let outcome = scan(mesh, workspace, cuts, leaf)?;
        (outcome == Outcome::Filled).then_some(()).or_internal()?;
    }
    Ok(())
}
