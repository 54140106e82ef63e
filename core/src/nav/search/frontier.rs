//! The memory of a search: its nodes, a hash table from cells to nodes, and the open list.
//!
//! All three start small and grow with the nodes that are met, so that a query pays nothing for spare scratch.

use crate::base::list::List;
use crate::base::scratch::Scratch;
use crate::nav::geometry::{Bounds, Point};
use crate::nav::memory::take;

/// Stands for no node, and for no cell.
pub(super) const NONE: u32 = u32::MAX;

/// The scratch is used up.
pub(super) struct Full;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    /// Not yet judged against the agent's radius and obstacles.
    Unjudged,
    Blocked,
    /// Cut in two: `link` is the first part, and the second follows it.
    Split,
    /// Free. Once it is reached, `link` is the node before it.
    Open,
    Closed,
    /// A probe that has been followed.
    Spent,
    /// Not a box but a look, put off until it is worth it, from the node `link` into the node numbered `cell`.
    Probe,
    /// Not a box but the arrival at goal number `cell`, from the node `link`.
    Arrival,
}

/// A cell, or a part of one.
#[derive(Clone, Copy, Debug)]
#[repr(C)] // Thumb reaches a byte in one instruction only near the start of a struct.
pub(in crate::nav) struct Node {
    pub(super) state: State,
    is_whole_cell: bool,
    corners: [[i16; 3]; 2],
    /// Where the best route so far enters the box.
    pub entry: Point,
    /// The cost from the start to `entry`. A split node is on no route, and keeps a to-do list here.
    pub cost: u32,
    /// `cost` and the estimate of the rest; `u32::MAX` until the node is reached.
    pub total: u32,
    pub link: u32,
    pub cell: u32,
    next_in_bucket: u32,
}

impl Node {
    /// Whether the search has found a route to the node.
    #[inline]
    pub fn is_reached(&self) -> bool {
        matches!(self.state, State::Open | State::Closed) && self.total != u32::MAX
    }

    /// Whether the node waits in the open list.
    #[inline]
    pub fn is_waiting(&self) -> bool {
        matches!(self.state, State::Open | State::Probe | State::Arrival) && self.total != u32::MAX
    }

    pub fn stations(&self) -> Bounds {
        let [[a, b, c], [x, y, z]] = self.corners;
        Bounds { lo: [a.into(), b.into(), c.into()], hi: [x.into(), y.into(), z.into()] }
    }
}

/// A route to a node, with the fields of a [`Node`] that it would set.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Offer {
    pub entry: Point,
    pub cost: u32,
    pub total: u32,
    pub link: u32,
}

#[inline]
fn bucket_of(cell: u32, buckets: &[u32]) -> usize {
    // Cells that are near in space have near numbers, and so fall in different buckets.
    (cell ^ cell >> 9) as usize & buckets.len().wrapping_sub(1)
}

#[derive(Debug)]
pub(super) struct Frontier<'a> {
    pub nodes: List<'a, Node>,
    /// A power of two long.
    buckets: List<'a, u32>,
    /// A binary heap of `total << 32 | node`. A node that improves is added again, and its old entry skipped.
    open: List<'a, u64>,
}

impl<'a> Frontier<'a> {
    pub fn new(scratch: &mut Scratch<'a>, nodes: usize) -> Self {
        Self {
            nodes: List::new(take(scratch, nodes)),
            buckets: List::new(take(scratch, nodes)),
            open: List::new(take(scratch, nodes)),
        }
    }

    pub fn get(&self, index: u32) -> Option<&Node> {
        self.nodes.get(index as usize)
    }

    pub fn get_mut(&mut self, index: u32) -> Option<&mut Node> {
        self.nodes.get_mut(index as usize)
    }

    pub fn clear(&mut self) {
        self.nodes.truncate(0);
        self.buckets.truncate(0);
        self.open.truncate(0);
    }

    /// The part of `cell` that holds `station`, if the search has met the cell.
    pub fn find_part(&self, cell: u32, station: &Point) -> Option<&Node> {
        let mut node = self.get(self.find(cell)?)?;
        while node.state == State::Split {
            let first = self.get(node.link)?;
            node = if first.stations().contains(station) { first } else { self.get(node.link + 1)? };
        }
        Some(node)
    }

    /// The node for the whole of `cell`, if the search has met it.
    #[inline]
    pub fn find(&self, cell: u32) -> Option<u32> {
        let mut index = *self.buckets.get(bucket_of(cell, &self.buckets))?;
        loop {
            let node = self.get(index)?;
            if node.cell == cell {
                return Some(index);
            }
            index = node.next_in_bucket;
        }
    }

    pub fn add(&mut self, cell: u32, stations: &Bounds, state: State) -> Result<u32, Full> {
        let (index, Bounds { lo: [a, b, c], hi: [x, y, z] }) = (self.nodes.len() as u32, *stations);
        let node = Node {
            state,
            is_whole_cell: false,
            corners: [[a as i16, b as i16, c as i16], [x as i16, y as i16, z as i16]],
            entry: [0; 3],
            cost: 0,
            total: u32::MAX,
            link: NONE,
            cell,
            next_in_bucket: NONE,
        };
        self.nodes.push(node).map(|()| index).map_err(|_| Full)
    }

    /// Adds a probe or an arrival, and puts it in the open list.
    pub fn add_event(&mut self, state: State, number: u32, offer: &Offer) -> Result<(), Full> {
        let index = self.add(number, &Bounds { lo: [0; 3], hi: [0; 3] }, state)?;
        self.offer(index, offer);
        Ok(())
    }

    /// Adds a node that [`find`](Self::find) will give for its cell.
    #[inline(always)]
    pub fn add_cell(&mut self, cell: u32, stations: &Bounds, state: State) -> Result<u32, Full> {
        if self.nodes.len() * 2 >= self.buckets.len() && self.buckets.len() * 2 <= self.buckets.capacity() {
            self.grow_table();
        }
        let index = self.add(cell, stations, state)?;
        self.chain(index, true);
        Ok(index)
    }

    /// Puts a node in its bucket, if it `is_whole` or was so before.
    fn chain(&mut self, index: u32, is_whole: bool) {
        let Some(node) = self.nodes.get_mut(index as usize) else { return };
        node.is_whole_cell |= is_whole;
        let bucket = bucket_of(node.cell, &self.buckets);
        if let Some(head) = self.buckets.get_mut(bucket).filter(|_| node.is_whole_cell) {
            node.next_in_bucket = core::mem::replace(head, index);
        }
    }

    #[cold]
    fn grow_table(&mut self) {
        let mut length = (self.buckets.len() * 4).max(512);
        while length > self.buckets.capacity() {
            length /= 2;
        }
        self.buckets.truncate(0);
        (0..length).for_each(|_| _ = self.buckets.push(NONE));
        (0..self.nodes.len() as u32).for_each(|index| self.chain(index, false));
    }

    /// Gives a node a route, if that is better than the one it has, and puts it in the open list.
    #[inline(always)]
    pub fn offer(&mut self, index: u32, offer: &Offer) {
        if let Some(node) = self.get_mut(index).filter(|node| offer.total < node.total) {
            (node.entry, node.cost, node.total, node.link) = (offer.entry, offer.cost, offer.total, offer.link);
            if !insert(&mut self.open, index, offer.total) {
                self.drop_stale_entries();
            }
        }
    }

    /// The list has a place for every node, so it is only ever full of old entries.
    #[cold]
    fn drop_stale_entries(&mut self) {
        self.open.truncate(0);
        for (node, index) in self.nodes.iter().zip(0..).filter(|(node, _)| node.is_waiting()) {
            insert(&mut self.open, index, node.total);
        }
    }

    /// The node with the least total.
    #[inline]
    pub fn peek(&self) -> Option<u32> {
        self.open.first().map(|&entry| entry as u32)
    }

    /// Takes out the node with the least total.
    pub fn pop(&mut self) -> Option<()> {
        let last = self.open.pop()?;
        let heap = &mut *self.open;
        // Sink the hole to the bottom without comparing with `last`: that branch would be a coin toss.
        let mut hole = 0;
        while let Some(&left) = heap.get(2 * hole + 1) {
            let right = heap.get(2 * hole + 2).copied().unwrap_or(u64::MAX);
            *heap.get_mut(hole)? = left.min(right);
            hole = 2 * hole + 1 + usize::from(right < left);
        }
        rise(heap, hole, last);
        Some(())
    }
}

fn insert(heap: &mut List<'_, u64>, index: u32, total: u32) -> bool {
    let (entry, hole) = (u64::from(total) << 32 | u64::from(index), heap.len());
    heap.push(entry).map(|()| rise(heap, hole, entry)).is_ok()
}

/// Moves the hole up until `entry` belongs in it.
fn rise(heap: &mut [u64], mut hole: usize, entry: u64) {
    loop {
        let above = hole.wrapping_sub(1) / 2;
        let parent = heap.get(above).copied().filter(|&parent| parent > entry);
        let Some(slot) = heap.get_mut(hole) else { return };
        *slot = parent.unwrap_or(entry);
        if parent.is_none() {
            return;
        }
        hole = above;
    }
}
