//! Memory that serves each stage of a search in turn.

use super::corridor::Passage;
use super::open_list::{Entry, OpenList};
use super::route::{EXTRA_POINTS, POINTS_PER_NODE};
use crate::Error;
use crate::base::list::List;
use crate::base::scratch::Scratch;
use crate::nav::geometry::Point;

#[derive(Debug)]
pub(super) enum Course<'a> {
    /// A plan's second open list.
    Resting(OpenList<'a>),
    Corridor(List<'a, Passage>),
    Route(List<'a, Point>),
}

const _: () = assert!(size_of::<Passage>() == Course::BYTES_PER_NODE && EXTRA_POINTS == POINTS_PER_NODE);

impl<'a> Course<'a> {
    pub const BYTES_PER_NODE: usize = POINTS_PER_NODE * size_of::<Point>();

    /// It takes one node's share more, for the ends of a route.
    pub fn take(scratch: &mut Scratch<'a>, nodes: usize) -> Result<Self, Error> {
        Ok(Self::Resting(OpenList(scratch.take_list((nodes + 1) * (Self::BYTES_PER_NODE / size_of::<Entry>()))?)))
    }

    pub fn corridor(&self) -> &[Passage] {
        if let Self::Corridor(corridor) = self { corridor } else { &[] }
    }

    /// Forgets all, and gives an empty corridor. A plan swaps its two open lists, so `open` may have to give this
    /// memory back first.
    pub fn begin_corridor(&mut self, open: &mut OpenList<'a>) -> Option<&mut List<'a, Passage>> {
        if let Self::Resting(resting) = self
            && resting.0.capacity() < open.0.capacity()
        {
            core::mem::swap(resting, open);
        }
        *self = Self::Corridor(self.memory().recast());
        if let Self::Corridor(corridor) = self { Some(corridor) } else { None }
    }

    /// Forgets all, and gives an empty route.
    pub fn begin_route(&mut self) -> Option<&mut List<'a, Point>> {
        *self = Self::Route(self.memory());
        if let Self::Route(route) = self { Some(route) } else { None }
    }

    fn memory(&mut self) -> List<'a, Point> {
        match core::mem::replace(self, Self::Route(List::new(&mut []))) {
            Self::Resting(open) => open.0.recast(),
            Self::Corridor(corridor) => corridor.recast(),
            Self::Route(route) => route.recast(),
        }
    }
}
