//! Events: the points of a cut leaf, listed so that the walk or the scan can sort them into its own order.
//!
//! An event is ranked by its packed point, and its value is a [`Handover`].

use core::hint::select_unpredictable;

use super::placed_cell::PlacedCell;
use super::scan_line::{ROOF, Strand};
use crate::base::index::NONE;
use crate::base::list::List;
use crate::tess::collections::Ranked;
use crate::tess::failure::Stop;
use crate::tess::geometry::{Point, Wall};
use crate::tess::input::Stretch;
use crate::tess::quadtree::Tree;

/// What happens to the strands at an event. Either may be `NONE`.
#[derive(Clone, Copy)]
pub(super) struct Handover {
    pub starts: u32,
    /// Only the fast code notes this: a strand of the same border, from whose end the other goes on.
    pub ends: u32,
}

impl Handover {
    pub const fn of(event: &Ranked) -> Self {
        Self { starts: (event.value >> 32) as u32, ends: event.value as u32 }
    }

    pub const fn at(self, at: Point) -> Ranked {
        Ranked { rank: at.packed(), value: (self.starts as u64) << 32 | self.ends as u64 }
    }
}

pub(super) fn add_point(events: &mut List<'_, Ranked>, at: Point) -> Result<(), Stop> {
    Ok(events.push(Handover { starts: NONE, ends: NONE }.at(at))?)
}

/// Adds the ends of all strands but the floor and the roof.
///
/// A border's fragments are listed in its order, so a strand that goes on from another is next to it. If `merges`, the
/// end of the one and the start of the other are a single event.
pub(super) fn add_strands(events: &mut List<'_, Ranked>, strands: &[Strand], merges: bool) -> Result<(), Stop> {
    let leads_to = |a: &Stretch, b: &Stretch| merges & (a.to == b.from) & (a.border == b.border);
    let (mut follows_last, mut leads_to_last) = (false, false);
    for (index, Strand { stretch, .. }) in (0..).zip(strands).skip(ROOF as usize + 1) {
        let next = strands.get(index as usize + 1).map_or(stretch, |next| &next.stretch);
        let (follows_next, leads_to_next) = (leads_to(next, stretch), leads_to(stretch, next));
        let ends = select_unpredictable(follows_last, index - 1, select_unpredictable(follows_next, index + 1, NONE));
        events.push(Handover { starts: index, ends }.at(stretch.from))?;
        add_point(events, stretch.to)?;
        events.truncate(events.len() - usize::from(leads_to_last | leads_to_next));
        (follows_last, leads_to_last) = (leads_to_next, follows_next);
    }
    Ok(())
}

/// Adds, for each wall, the corner at which it starts counter-clockwise, and its joints.
#[inline]
pub(super) fn add_walls(
    events: &mut List<'_, Ranked>,
    tree: &Tree<'_>,
    leaf: &PlacedCell,
    walls: &[Wall],
) -> Result<(), Stop> {
    for &wall in walls {
        let start = if wall.runs_counter_clockwise() { 0 } else { leaf.square.side };
        add_point(events, leaf.square.on_wall(wall, start))?;
        for joint in leaf.joints(tree, wall) {
            add_point(events, joint)?;
        }
    }
    Ok(())
}
