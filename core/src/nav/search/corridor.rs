//! The chambers that a plan has chosen, in order, to which the search over cells then keeps.

use super::frontier::Frontier;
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
    /// Where the plan leaves the next one, or else the goal. To aim at this one's own exit would bend the route to it.
    pub aim: Point,
    /// The plan's length from there on.
    pub rest: u32,
}

/// Lists the chambers from the start through `meeting` to a goal, or none if they are too many to hold or to number.
#[inline(never)] // Its locals would lie on the stack under the search.
pub(super) fn list_corridor(
    chart: &Chart<'_>,
    frontier: &Frontier<'_>,
    meeting: &Meeting,
    corridor: &mut List<'_, Passage>,
) {
    let chain = |first: u32| core::iter::successors(frontier.follow(first), |node| frontier.follow(node.link));
    let add = |corridor: &mut List<'_, Passage>, node: &Node, exit: &Point| {
        let chamber = chamber_of(chart, node)?.name();
        corridor.push(Passage { chamber, aim: *exit, rest: 0 }).ok().filter(|()| corridor.len() <= u16::MAX.into())
    };
    let mut exit = &meeting.point;
    let listed =
        chain(meeting.nodes[0]).try_for_each(|node| add(corridor, node, core::mem::replace(&mut exit, &node.entry)));
    corridor.reverse();
    if listed.and_then(|()| chain(meeting.nodes[1]).try_for_each(|node| add(corridor, node, &node.entry))).is_none() {
        corridor.truncate(0);
    }

    // So far, each has its own exit.
    let Some(&Passage { mut aim, .. }) = corridor.last() else { return };
    let mut rest = 0u32;
    for passage in corridor.iter_mut().rev() {
        let exit = core::mem::replace(&mut passage.aim, aim);
        passage.rest = rest;
        (aim, rest) = (exit, rest.saturating_add(distance(&exit, &aim)));
    }
}
