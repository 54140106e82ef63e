//! Cutting all the stretches.
//!
//! A stretch is first bent through every corner within one step of it, or in a tile two. Otherwise rounding would
//! open a sliver wherever one polygon has a corner in the middle of its neighbour's side.

use super::bundles::{Bundle, Bundles};
use super::cut_tree::{CutTree, Mark, Near};
use super::sharp_corners::{End, keep_sharp_corner};
use super::within_cell::WithinCell;
use crate::base::list::List;
use crate::tess::collections::{Ranked, sort_by_rank};
use crate::tess::failure::Stop;
use crate::tess::geometry::Point;
use crate::tess::input::{Stretch, try_each_corner};

/// Fills the leaves of a finished tree with the fragments of all stretches. `near` and `bundles` are working room.
#[inline(never)]
pub(crate) fn cut<'a>(
    cuts: &mut CutTree<'_>,
    stretches: &[Stretch],
    near: &mut List<'a, Ranked>,
    bundles: List<'a, Bundle>,
) -> Result<(), Stop> {
    let (near, within) = (&mut Near { corners: near, bundles: Bundles(bundles) }, &mut WithinCell::new());
    try_each_corner(stretches, |corner| {
        if within.mark(cuts, corner, &mut near.bundles)? { Ok(()) } else { cuts.mark(corner, Mark::Corner) }
    })?;

    // The two ends of what has been cut of the line at hand.
    let mut so_far: Option<[End<'_>; 2]> = None;
    for stretch in stretches.iter().filter(|stretch| stretch.from != stretch.to) {
        let [start, end] = cut_stretch(cuts, within, stretch, near)?;
        let mut line_start = start;
        if let Some([first, previous]) = so_far
            && previous.stretch.border == stretch.border
        {
            line_start = first;
            if previous.stretch.to == stretch.from {
                // The corner with the stretch before.
                keep_sharp_corner(cuts, previous, start)?;
            }
        }
        if stretch.to == line_start.stretch.from {
            // The corner that closes a ring.
            keep_sharp_corner(cuts, end, line_start)?;
        }
        so_far = Some([line_start, end]);
    }
    Ok(())
}

/// Cuts a stretch, bent through the corners near it, and gives its start and its end.
fn cut_stretch<'a>(
    cuts: &mut CutTree<'_>,
    within: &mut WithinCell,
    stretch: &'a Stretch,
    near: &mut Near<'_, '_>,
) -> Result<[End<'a>; 2], Stop> {
    let (forward, start) = (stretch.forward(), cuts.fragments.len());
    near.corners.truncate(0);
    if !within.trace(cuts, &forward, near)? {
        cuts.trace(&forward, Some(near))?;
    }
    if !near.corners.is_empty() {
        cuts.fragments.truncate(start);
        trace_bent(cuts, &forward, near.corners)?;
    }
    debug_assert!(cuts.fragments.len() > start, "a stretch has length");
    cuts.link_from(start)?;
    let [west, east] = [start, cuts.fragments.len() - 1].map(|index| End { stretch, fragment: index as u32 });
    Ok(if stretch.is_forward() { [west, east] } else { [east, west] })
}

/// Traces a forward stretch by way of these corners, in the order of their ranks.
fn trace_bent(cuts: &mut CutTree<'_>, stretch: &Stretch, corners: &mut List<'_, Ranked>) -> Result<(), Stop> {
    corners.push(Ranked { rank: u64::MAX, value: stretch.to.packed() })?;
    sort_by_rank(corners);
    let mut from = stretch.from;
    for to in corners.iter().map(|corner| Point::unpack(corner.value)) {
        cuts.trace(&Stretch { from, to, ..*stretch }.forward(), None)?;
        from = to;
    }
    Ok(())
}
