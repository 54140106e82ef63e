//! The memory of a search: its nodes, a hash table from cells to nodes, and the open list.
//!
//! All three start small and grow with the nodes that are met, so that a query pays nothing for spare scratch.

use crate::nav::geometry::{Bounds, Point};
use crate::scratch::List;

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
pub(super) struct Node {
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
    pub state: State,
    is_whole_cell: bool,
}

impl Node {
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn new(cell: u32, stations: &Bounds, state: State) -> Self {
        Self {
            corners: [stations.lo, stations.hi].map(|corner| corner.map(|at| at as i16)),
            entry: [0; 3],
            cost: 0,
            total: u32::MAX,
            link: NONE,
            cell,
            next_in_bucket: NONE,
            state,
            is_whole_cell: false,
        }
    }

    /// Whether the node waits in the open list.
    #[inline]
    pub fn is_waiting(&self) -> bool {
        matches!(self.state, State::Open | State::Probe | State::Arrival) && self.total != u32::MAX
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn stations(&self) -> Bounds {
        let [lo, hi] = self.corners.map(|corner| corner.map(i32::from));
        Bounds { lo, hi }
    }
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
    pub fn new(nodes: List<'a, Node>, buckets: List<'a, u32>, open: List<'a, u64>) -> Self {
        Self { nodes, buckets, open }
    }

    #[inline]
    fn bucket_of(&self, cell: u32) -> usize {
        // Cells that are near in space have near numbers, and so fall in different buckets.
        (cell ^ cell >> 9) as usize & self.buckets.len().wrapping_sub(1)
    }

    /// The node for the whole of `cell`, if the search has met it.
    #[inline]
    pub fn find(&self, cell: u32) -> Option<u32> {
        let mut index = *self.buckets.get(self.bucket_of(cell))?;
        loop {
            let node = self.nodes.get(index as usize)?;
            if node.cell == cell {
                return Some(index);
            }
            index = node.next_in_bucket;
        }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn add(&mut self, node: Node) -> Result<u32, Full> {
        let index = self.nodes.len() as u32;
        self.nodes.push(node).map(|()| index).map_err(|_| Full)
    }

    /// Adds a probe or an arrival, and puts it in the open list.
    pub fn add_event(&mut self, state: State, number: u32, link: u32, entry: Point, total: u32) -> Result<(), Full> {
        let index = self.add(Node { entry, link, total, ..Node::new(number, &Bounds::default(), state) })?;
        self.push(index, total);
        Ok(())
    }

    /// Adds a node that [`find`](Self::find) will give for its cell.
    #[inline]
    pub fn add_cell(&mut self, node: Node) -> Result<u32, Full> {
        if self.nodes.len() >= self.buckets.len() && self.buckets.len() * 2 <= self.buckets.capacity() {
            self.grow_table();
        }
        let index = self.add(Node { is_whole_cell: true, ..node })?;
        self.chain(index);
        Ok(index)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn chain(&mut self, index: u32) {
        let Some(cell) = self.nodes.get(index as usize).filter(|node| node.is_whole_cell).map(|node| node.cell) else {
            return;
        };
        let bucket = self.bucket_of(cell);
        if let (Some(node), Some(head)) = (self.nodes.get_mut(index as usize), self.buckets.get_mut(bucket)) {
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
        (0..self.nodes.len() as u32).for_each(|index| self.chain(index));
    }

    /// Puts a node, whose total has just been set, in the open list.
    #[inline]
    pub fn push(&mut self, index: u32, total: u32) {
        if !insert(&mut self.open, index, total) {
            self.drop_stale_entries();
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
    #[inline]
    pub fn pop(&mut self) -> Option<u32> {
        let last = self.open.pop()?;
        let heap = &mut *self.open;
        let least = heap.first().copied().unwrap_or(last);
        // Sink the hole to the bottom without comparing with `last`: that branch would be a coin toss.
        let mut hole = 0;
        while let Some(&[left, right]) = heap.get(2 * hole + 1..).and_then(<[u64]>::first_chunk) {
            *heap.get_mut(hole)? = left.min(right);
            hole = 2 * hole + 1 + usize::from(right < left);
        }
        if let Some(&only_child) = heap.get(2 * hole + 1) {
            *heap.get_mut(hole)? = only_child;
            hole = 2 * hole + 1;
        }
        rise(heap, hole, last);
        Some(least as u32)
    }
}

#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
fn insert(heap: &mut List<'_, u64>, index: u32, total: u32) -> bool {
    let (entry, hole) = (u64::from(total) << 32 | u64::from(index), heap.len());
    heap.push(entry).map(|()| rise(heap, hole, entry)).is_ok()
}

/// Moves the hole up until `entry` belongs in it.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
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
