//! Events: the points of a cut leaf, listed so that the walk or the scan can sort them into its own order.
//!
//! An event is ranked by its packed point. Its value is the index of the strand that starts there, or `NONE`.

use super::placed_cell::PlacedCell;
use crate::base::index::NONE;
use crate::base::list::List;
use crate::tess::collections::Ranked;
use crate::tess::failure::Stop;
use crate::tess::geometry::{Point, Wall};
use crate::tess::quadtree::Tree;

pub(super) fn add_event(events: &mut List<'_, Ranked>, at: Point, strand: u32) -> Result<(), Stop> {
    Ok(events.push(Ranked { rank: at.packed(), value: strand.into() })?)
}

/// Adds, for each wall, the corner at which it starts counter-clockwise, and its joints.
pub(super) fn add_walls(
    events: &mut List<'_, Ranked>,
    tree: &Tree<'_>,
    leaf: &PlacedCell,
    walls: &[Wall],
) -> Result<(), Stop> {
    for &wall in walls {
        let start = if wall.runs_counter_clockwise() { 0 } else { leaf.square.side };
        add_event(events, leaf.square.on_wall(wall, start), NONE)?;
        for joint in leaf.joints(tree, wall) {
            add_event(events, joint, NONE)?;
        }
    }
    Ok(())
}
