//! What a search knows of each box that it has met.

use crate::base::index::NONE;
use crate::nav::geometry::{Bounds, Point};
use crate::nav::query::space::Space;

/// The total of a node to which no route is known.
pub(super) const UNREACHED: u32 = u32::MAX;
pub(super) const UNCHAINED: u32 = NONE - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    /// Not yet judged against the agent's radius and obstacles.
    Unjudged,
    Blocked,
    /// Cut in two: `link` is the first part, and the second follows it.
    Split,
    /// Free. Once it is reached, `link` is the node before it.
    Open,
    /// Free, and expanded.
    Closed,
    /// Not a box but a look, put off until it is worth it, from the node `link` into the node numbered `cell`.
    Probe,
    /// A probe that has been followed.
    Spent,
    /// Not a box but the arrival at goal number `cell`, from the node `link`.
    Arrival,
}

/// A cell, or a part of one. Its [`State`] says what `link` and `cell` mean.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub state: State,
    /// In a plan, whether it was reached from a goal.
    pub is_from_goal: bool,
    /// The place of its chamber in the corridor. In a plan, where a node is a chamber, its place in its group.
    pub chamber: u16,
    /// Those of [`Self::stations`], narrowed.
    pub corners: [[i16; 3]; 2],
    /// Where the best route so far enters the box.
    pub entry: Point,
    /// The cost from the start to `entry`. A split node is on no route, and keeps a to-do list here.
    pub cost: u32,
    /// `cost` and the estimate of the rest, or [`UNREACHED`].
    pub total: u32,
    pub link: u32,
    pub cell: u32,
    /// [`UNCHAINED`], unless it is the node that the frontier's table gives for its cell.
    pub next_in_bucket: u32,
}

impl Node {
    /// One to which no route is known.
    pub fn new(state: State, cell: u32, chamber: u16, stations: &Bounds) -> Self {
        let narrow = |&[x, y, z]: &Point| [x as i16, y as i16, z as i16];
        Self {
            state,
            is_from_goal: false,
            chamber,
            corners: [narrow(&stations.lo), narrow(&stations.hi)],
            entry: [0; 3],
            cost: 0,
            total: UNREACHED,
            link: NONE,
            cell,
            next_in_bucket: UNCHAINED,
        }
    }

    pub fn stations(&self) -> Bounds {
        let wide = |[x, y, z]: [i16; 3]| [x.into(), y.into(), z.into()];
        Bounds { lo: wide(self.corners[0]), hi: wide(self.corners[1]) }
    }

    /// The [`Space::hull`] of its stations.
    #[inline(never)] // One copy for all that is outside the inner loops.
    pub fn hull(&self, space: &Space<'_>) -> Bounds {
        space.hull(&self.stations())
    }

    /// Whether this is a box to which the search has found a route.
    pub fn is_reached(&self) -> bool {
        matches!(self.state, State::Open | State::Closed) && self.total != UNREACHED
    }

    /// Whether the node waits in the open list.
    pub fn is_waiting(&self) -> bool {
        matches!(self.state, State::Open | State::Probe | State::Arrival) && self.total != UNREACHED
    }
}

/// A route to a node, with the fields of a [`Node`] that it would set.
pub(super) struct Offer {
    pub entry: Point,
    pub cost: u32,
    pub total: u32,
    pub link: u32,
}
