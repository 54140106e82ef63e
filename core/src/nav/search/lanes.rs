//! The inner loop of a search over cells as they were baked, eight neighbours at a time.
//!
//! It gives the routes of [`AStar::route_to`]. One by one, each is a long chain of arithmetic with a dozen comparisons
//! that no processor can predict.

use super::astar::{AStar, Origin, nearest_goal};
use super::frontier::{Full, State};
use crate::base::cpu::dispatch;
use crate::nav::geometry::{distance, part_way, root, share, times};

const LANES: usize = 8;
/// One coordinate of each lane's point, for each axis.
type Points = [[i32; LANES]; 3];

dispatch! {
    /// Offers each open neighbour of `cell` the route through `from`.
    pub(super) fn reach_neighbours(search: &mut AStar<'_>, from: &Origin<'_>, cell: u32) -> Result<(), Full> {
        let (mut links, mut open, mut outcome) = (search.graph.links_of(cell), [0; 8 * LANES], Ok(()));
        while !links.is_empty() && outcome.is_ok() {
            let mut count = 0;
            links.clone().take(open.len()).for_each(|link| search.graph.prefetch_cell(search.graph.follow(link)));
            for link in links.by_ref().take(open.len()) {
                let Ok(index) = search.node_for(search.graph.follow(link)) else {
                    outcome = Err(Full);
                    break;
                };
                open[count % open.len()] = index;
                count += usize::from(search.frontier.get(index).is_some_and(|node| node.state == State::Open));
            }
            for row in open.get(..count).unwrap_or_default().chunks(LANES) {
                reach_row(search, from, row);
            }
        }
        outcome
    }
}

#[inline(always)]
fn reach_row(search: &mut AStar<'_>, from: &Origin<'_>, row: &[u32]) {
    let (mut lo, mut hi) = (Points::default(), Points::default());
    for lane in 0..LANES {
        let Some(&index) = row.get(lane) else { break };
        let hull = search.frontier.get(index).map(|node| search.space.hull(&node.stations())).unwrap_or_default();
        (0..3).for_each(|axis| (lo[axis][lane], hi[axis][lane]) = (hull.lo[axis], hull.hi[axis]));
    }
    let entries = doorways(from, &lo, &hi, row.len());
    let (steps, rests) = (squares(&entries, &from.entry), squares(&entries, from.aim));
    for lane in 0..LANES {
        let Some(&index) = row.get(lane) else { break };
        let entry = [entries[0][lane], entries[1][lane], entries[2][lane]];
        let rest = match search.goals {
            [_] => root(rests[lane]),
            goals => distance(&entry, nearest_goal(goals, &entry)),
        };
        let offer = search.route_by(from, &entry, root(steps[lane]), rest);
        search.frontier.offer(index, &offer);
    }
}

/// [`doorway`](super::astar::doorway) to each of the first `count` boxes.
#[inline(always)]
fn doorways(from: &Origin<'_>, lo: &Points, hi: &Points, count: usize) -> Points {
    let (mut before, mut after, mut shares, mut points) = ([0; LANES], [0; LANES], [0; LANES], Points::default());
    for axis in 0..3 {
        let (own_lo, own_hi, entry, aim) = (from.hull.lo[axis], from.hull.hi[axis], from.entry[axis], from.aim[axis]);
        for lane in 0..LANES {
            let (lo, hi) = (lo[axis][lane], hi[axis][lane]);
            let (if_apart, face) = ((((hi - own_lo) | (own_hi - lo)) >> 31) as u32, own_lo.max(lo).min(hi));
            before[lane] |= (face - entry).unsigned_abs() & if_apart;
            after[lane] |= (face - aim).unsigned_abs() & if_apart;
        }
    }
    for lane in 0..count.min(LANES) {
        shares[lane] = share(before[lane], after[lane]);
    }
    for axis in 0..3 {
        for lane in 0..LANES {
            let crossing = part_way(from.entry[axis], from.aim[axis], shares[lane]);
            points[axis][lane] =
                crossing.max(from.hull.lo[axis]).min(from.hull.hi[axis]).max(lo[axis][lane]).min(hi[axis][lane]);
        }
    }
    points
}

/// The square of each point's distance from `to`.
#[inline(always)]
fn squares(points: &Points, to: &[i32; 3]) -> [u64; LANES] {
    let mut sums = [0; LANES];
    for axis in 0..3 {
        for lane in 0..LANES {
            let offset = points[axis][lane] - to[axis];
            sums[lane] += times(offset, offset) as u64;
        }
    }
    sums
}
