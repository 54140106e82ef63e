//! Passes over all leaves, until one stands or the labels prove wrong. Mostly the first stands.

use super::builder::{Conflict, MeshBuilder};
use super::leaves::Filler;
use crate::Error;
use crate::tess::cut::CutTree;
use crate::tess::failure::Failure;
use crate::tess::regions::{Flaw, SouthEdge};

/// Fills the leaves. It starts again if it finds the background, and if snap rounding has changed a finished leaf.
pub(crate) fn triangulate(
    mesh: &mut MeshBuilder<'_, '_>,
    filler: &mut Filler<'_>,
    cuts: &mut CutTree<'_>,
    south: &mut SouthEdge<'_>,
) -> Result<(), Failure> {
    // Tiles that no line cuts could not find the background, so none looks for it.
    let finds_background = cuts.domain.edge_closes && !cuts.domain.has_seams();
    let mut may_add_background = finds_background;
    loop {
        filler.fill_leaves(mesh, cuts, south)?;
        let Some(Conflict { verdict, at }) = mesh.conflict else {
            if core::mem::take(&mut filler.rounding.reached_back) {
                continue;
            }
            return Ok(());
        };
        let (cause, region) = match verdict.flaw {
            // No border leads into the region that the first cell lies in: it is known only by those that leave it.
            Some(Flaw::NeverEntered(region)) if core::mem::take(&mut may_add_background) => {
                south.add_background(mesh.standings, region, verdict.line)?;
                continue;
            }
            Some(Flaw::NeverEntered(region)) if !finds_background => (Error::OpenRegion, region),
            _ => (Error::ContradictoryLabels, verdict.region),
        };
        return Err(Failure::of_labels(cause, verdict.line, region, cuts.domain.on_grid(at)));
    }
}
