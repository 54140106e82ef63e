//! The memory of a search: its nodes, a hash table from cells to nodes, and the open list.
//!
//! All three start small and grow with the nodes that are met, so that a query pays nothing for spare scratch.

use super::node::{Node, Offer, State, UNCHAINED, UNREACHED};
use super::open_list::{Entry, OpenList};
use crate::Error;
use crate::base::index::{Indexed, NONE};
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::base::scratch::Scratch;
use crate::nav::geometry::{Bounds, Point};

/// The buckets that the table starts with. More would slow the shortest searches; fewer would make most grow it.
const FIRST_BUCKETS: usize = 512;
/// How many times larger the table gets when it is half full. More rebuilds it less often, and touches more memory.
const TABLE_GROWTH: usize = 4;

/// Why a search cannot go on. Unlike an [`Error`], it fits in a register beside an index.
#[derive(Clone, Copy, Debug)]
pub(super) enum Halt {
    OutOfNodes,
    Internal,
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        if let Error::Full = error { Self::OutOfNodes } else { Self::Internal }
    }
}

#[derive(Debug)]
pub(super) struct Frontier<'a> {
    pub nodes: List<'a, Node>,
    /// The first node of each chain. A power of two long, or empty while there is no node.
    buckets: List<'a, u32>,
    pub open: OpenList<'a>,
}

impl<'a> Frontier<'a> {
    /// Each node brings a bucket and a place in the open list.
    pub const BYTES_PER_NODE: usize = size_of::<Node>() + size_of::<u32>() + size_of::<Entry>();

    pub fn take(scratch: &mut Scratch<'a>, nodes: usize) -> Result<Self, Error> {
        Ok(Self {
            nodes: scratch.take_list(nodes)?,
            buckets: scratch.take_list(nodes)?,
            open: OpenList(scratch.take_list(nodes)?),
        })
    }

    pub fn clear(&mut self) {
        self.nodes.truncate(0);
        self.buckets.truncate(0);
        self.open.clear();
    }

    /// The node that a link leads to, unless that is [`NONE`].
    pub fn follow(&self, link: u32) -> Option<&Node> {
        debug_assert!(link == NONE || (link as usize) < self.nodes.len());
        self.nodes.get(link as usize)
    }

    /// A node that was added.
    pub fn node(&self, index: u32) -> Result<&Node, Halt> {
        Ok(self.nodes.get(index as usize).or_internal()?)
    }

    pub fn node_mut(&mut self, index: u32) -> Result<&mut Node, Halt> {
        Ok(self.nodes.at_mut(index).or_internal()?)
    }

    /// The node for the whole of `cell`, if the search has met it.
    pub fn find(&self, cell: u32) -> Option<u32> {
        self.find_where(cell, |_| true)
    }

    /// Of the nodes that were added for `cell`, one that `is_wanted`.
    pub fn find_where(&self, cell: u32, is_wanted: impl Fn(&Node) -> bool) -> Option<u32> {
        let mut index = *self.buckets.get(bucket_of(cell, &self.buckets))?;
        loop {
            let node = self.follow(index)?;
            if node.cell == cell && is_wanted(node) {
                return Some(index);
            }
            index = node.next_in_bucket;
        }
    }

    /// Of the two parts from `first` on, the one that holds `station`.
    pub fn part_with(&self, first: u32, station: &Point) -> Result<u32, Halt> {
        Ok(first + u32::from(!self.node(first)?.stations().contains(station)))
    }

    /// The state of the smallest part of `cell` that holds `station`.
    pub fn state_at(&self, cell: u32, station: &Point) -> Result<State, Halt> {
        let Some(mut index) = self.find(cell) else { return Ok(State::Unjudged) };
        loop {
            match self.node(index)? {
                Node { state: State::Split, link, .. } => index = self.part_with(*link, station)?,
                part => return Ok(part.state),
            }
        }
    }

    pub fn add(&mut self, node: Node) -> Result<u32, Halt> {
        Ok(self.nodes.add(node)?)
    }

    /// Adds a probe or an arrival, and puts it in the open list.
    pub fn add_event(&mut self, state: State, number: u32, offer: &Offer) -> Result<(), Halt> {
        debug_assert!(matches!(state, State::Probe | State::Arrival));
        let index = self.add(Node::new(state, number, 0, &Bounds::default()))?;
        self.offer(index, offer)
    }

    /// Adds a node that [`find`](Self::find) will give for its cell.
    pub fn add_cell(&mut self, node: Node) -> Result<u32, Halt> {
        debug_assert_eq!(self.find_where(node.cell, |other| other.chamber == node.chamber), None);
        if self.nodes.len() * 2 >= self.buckets.len() && self.buckets.len() * 2 <= self.buckets.capacity() {
            self.grow_table()?;
        }
        let index = self.add(node)?;
        self.chain(index)?;
        Ok(index)
    }

    /// Puts the node for a whole cell in its bucket.
    fn chain(&mut self, index: u32) -> Result<(), Halt> {
        let node = self.nodes.at_mut(index).or_internal()?;
        let bucket = bucket_of(node.cell, &self.buckets);
        node.next_in_bucket = core::mem::replace(self.buckets.get_mut(bucket).or_internal()?, index);
        Ok(())
    }

    #[cold]
    fn grow_table(&mut self) -> Result<(), Halt> {
        let mut length = (self.buckets.len() * TABLE_GROWTH).max(FIRST_BUCKETS);
        while length > self.buckets.capacity() {
            length /= 2;
        }
        self.buckets.truncate(0);
        (0..length).try_for_each(|_| self.buckets.push(NONE)).or_internal()?;
        for index in 0..self.nodes.len() as u32 {
            if self.node(index)?.next_in_bucket != UNCHAINED {
                self.chain(index)?;
            }
        }
        Ok(())
    }

    /// Gives a node a route, if that is better than the one it has, and puts it in the open list.
    pub fn offer(&mut self, index: u32, offer: &Offer) -> Result<(), Halt> {
        let node = self.node_mut(index)?;
        debug_assert!(matches!(node.state, State::Open | State::Probe | State::Arrival) && offer.total != UNREACHED);
        if offer.total < node.total {
            (node.entry, node.cost, node.total, node.link) = (offer.entry, offer.cost, offer.total, offer.link);
            let is_from_goal = node.is_from_goal;
            if self.open.push(index, offer.total).is_err() {
                return self.drop_stale_entries(is_from_goal);
            }
        }
        Ok(())
    }

    /// The open list has a place for every node, so it is only ever full of stale entries.
    #[cold]
    fn drop_stale_entries(&mut self, is_from_goal: bool) -> Result<(), Halt> {
        self.open.clear();
        for (node, index) in
            self.nodes.iter().zip(0..).filter(|(node, _)| node.is_waiting() && node.is_from_goal == is_from_goal)
        {
            self.open.push(index, node.total).or_internal()?;
        }
        Ok(())
    }
}

/// Cells that are near in space have near numbers, and so fall in different buckets.
fn bucket_of(cell: u32, buckets: &[u32]) -> usize {
    (cell ^ cell >> FIRST_BUCKETS.ilog2()) as usize & buckets.len().wrapping_sub(1)
}
