//! The chambers that a plan has chosen, in order, to which the search over cells then keeps.

use super::frontier::{Frontier, Halt};
use super::node::Node;
use super::plan::{Meeting, chamber_of};
use crate::base::list::List;
use crate::nav::blob::chart::Chart;
use crate::nav::blob::group::ChamberName;
use crate::nav::geometry::{Point, distance};

/// A chamber of a corridor.
#[derive(Clone, Copy, Debug)]
pub(super) struct Passage {
    pub chamber: ChamberName,
    /// Where the plan leaves it; in the last one, the goal.
    pub exit: Point,
    /// The plan's length from there on.
    pub rest: u32,
}

/// Lists the chambers from the start through `meeting` to a goal, or none if a node cannot name so many.
#[inline(never)] // Its locals would lie on the stack under the search.
pub(super) fn list_corridor(
    chart: &Chart<'_>,
    frontier: &Frontier<'_>,
    meeting: &Meeting,
    corridor: &mut List<'_, Passage>,
) -> Result<(), Halt> {
    let chain = |first: u32| core::iter::successors(frontier.follow(first), |node| frontier.follow(node.link));
    let add = |corridor: &mut List<'_, Passage>, node: &Node, exit: &Point| match chamber_of(chart, node) {
        Some(chamber) => corridor.push(Passage { chamber: chamber.name(), exit: *exit, rest: 0 }),
        None => Ok(()),
    };
    let mut exit = &meeting.point;
    for node in chain(meeting.nodes[0]) {
        add(corridor, node, core::mem::replace(&mut exit, &node.entry))?;
    }
    corridor.reverse();
    chain(meeting.nodes[1]).try_for_each(|node| add(corridor, node, &node.entry))?;

    let mut after: Option<Passage> = None;
    for passage in corridor.iter_mut().rev() {
        passage.rest = after.map_or(0, |after| after.rest.saturating_add(distance(&passage.exit, &after.exit)));
        after = Some(*passage);
    }
    if corridor.len() > u16::MAX.into() {
        corridor.truncate(0);
    }
    Ok(())
}
