//! Visiting the leaves in the order of their codes.
//!
//! Each leaf takes its cover from the one south of it, so the regions flood northward in this one pass.

use crate::base::FAST_PATHS;
use crate::tess::collections::ranked::{Full, Keyed, List, NONE, prefetch};
use crate::tess::cut::cut_tree::Cuts;
use crate::tess::cut::snap_round::Snapper;
use crate::tess::geometry::predicates::STEP_BITS;
use crate::tess::input::read::Borders;
use crate::tess::quadtree::tree::{Child, ROOT};
use crate::tess::regions::cover::Cover;
use crate::tess::triangulate::balanced;
use crate::tess::triangulate::builder::{Canvas, Progress};
use crate::tess::triangulate::placed_cell::Task;
use crate::tess::triangulate::scan::Sweep;
use crate::tess::triangulate::uncut::fill_uncut;
use crate::tess::triangulate::walk::Chord;

pub(crate) struct Filler<'a> {
    /// The cells that are still to be visited, the next one last.
    pub pending: List<'a, Task>,
    pub sweep: Sweep<'a>,
    pub snapper: Snapper,
}

impl Filler<'_> {
    /// Triangulates every leaf afresh, or those up to the first conflict.
    #[inline(never)]
    pub fn fill(
        &mut self,
        canvas: &mut Canvas<'_, '_>,
        cuts: &mut Cuts<'_>,
        borders: &Borders<'_>,
    ) -> Result<(), Full> {
        canvas.progress = Progress::default();
        canvas.front.clear(cuts.frame.diagonals())?;
        let mut south = South { arrivals: &borders.arrivals, cover: borders.start };
        let mut root = Task { child: ROOT as Child, ..Task::default() };
        root.square.side = 1 << ((cuts.frame.depth + STEP_BITS) & 31);
        self.pending.truncate(0);
        self.pending.add(root)?;
        let high = cuts.frame.high();
        while let [.., task] = &mut *self.pending
            && canvas.conflict().is_none()
        {
            if task.child > 0 {
                split(&mut self.pending, cuts)?;
                continue;
            }
            let low = task.square.low;
            if low.x < high.x && low.y < high.y {
                canvas.cell = task.cell;
                task.cover = if low.y == 0 { south.cover_at(canvas, low.x)? } else { canvas.front.slot(low)?.cover };
                fill_leaf(&mut self.sweep, &mut self.snapper, canvas, cuts, task)?;
            }
            self.pending.pop();
        }
        Ok(())
    }
}

/// Replaces the last cell by its quarters.
#[inline(never)]
fn split(pending: &mut List<'_, Task>, cuts: &Cuts<'_>) -> Result<(), Full> {
    let (node, tree) = (pending.pop().ok_or(Full)?, &cuts.tree);
    let own = tree.children(node.child as u32);
    let mut beyond = [own; 4];
    for wall in 0..4 {
        beyond[wall] = tree.children(node.neighbours[wall]);
    }
    for index in 0..4 {
        let quarter = node.quarter(3 - index, own, &beyond);
        tree.prefetch(quarter.child as u32);
        prefetch(&cuts.pieces, cuts.first_piece(quarter.leaf()));
        pending.add(quarter)?;
    }
    Ok(())
}

#[inline]
fn fill_leaf(
    sweep: &mut Sweep<'_>,
    snapper: &mut Snapper,
    canvas: &mut Canvas<'_, '_>,
    cuts: &mut Cuts<'_>,
    task: &Task,
) -> Result<(), Full> {
    let quick = FAST_PATHS && cuts.frame.balance;
    #[cfg(test)]
    let quick = quick && !cuts.frame.never_quick;
    if cuts.first_piece(task.leaf()) == NONE {
        if !(quick && balanced::fill_uncut(canvas, task)?) {
            fill_uncut(canvas, &cuts.tree, task)?;
        }
    } else if let Some(chord) = &Chord::of(canvas, cuts, task)? {
        if !(quick && balanced::fill_chord(canvas, task, chord)?) {
            sweep.walk(canvas, cuts, task, chord)?;
        }
    } else if !sweep.triangulate(canvas, cuts, task)? {
        snapper.round(cuts, task, &mut sweep.events)?;
        let finished = sweep.triangulate(canvas, cuts, task)?;
        debug_assert!(finished, "snap rounding leaves no crossing");
    }
    Ok(())
}

/// The borders that are still to come in through the south edge of the grid, and the cover west of them.
struct South<'a> {
    arrivals: &'a [Keyed],
    cover: Cover,
}

impl South<'_> {
    fn cover_at(&mut self, canvas: &mut Canvas<'_, '_>, x: i32) -> Result<Cover, Full> {
        while let [arrival, later @ ..] = self.arrivals
            && arrival.key <= x as u64
        {
            self.cover = canvas.covers.cross(self.cover, arrival.value as u32)?;
            self.arrivals = later;
        }
        Ok(self.cover)
    }
}
