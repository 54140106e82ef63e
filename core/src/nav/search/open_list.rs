//! The nodes that wait to be expanded, as a binary heap.

use crate::Error;
use crate::base::invariant::Invariant;
use crate::base::list::List;

/// A node's total above its index, so that one comparison orders by the first and breaks ties by the second.
pub(super) type Entry = u64;

/// A node that improves is added again, so the list may hold stale entries.
#[derive(Debug)]
pub(super) struct OpenList<'a>(pub List<'a, Entry>);

impl OpenList<'_> {
    pub fn clear(&mut self) {
        self.0.truncate(0);
    }

    /// Fails with [`Error::Full`].
    pub fn push(&mut self, node: u32, total: u32) -> Result<(), Error> {
        let (entry, hole) = (u64::from(total) << 32 | u64::from(node), self.0.len());
        self.0.push(entry)?;
        rise(&mut self.0, hole, entry);
        Ok(())
    }

    /// The node with the least total.
    pub fn peek(&self) -> Option<u32> {
        self.0.first().map(|&entry| entry as u32)
    }

    pub fn least_total(&self) -> u32 {
        self.0.first().map_or(u32::MAX, |&entry| (entry >> 32) as u32)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Takes out the node that [`Self::peek`] gave.
    pub fn pop(&mut self) {
        let (last, heap) = (self.0.pop().surely(), &mut *self.0);
        if heap.is_empty() {
            return;
        }
        // The hole sinks to the bottom without a look at `last`: that branch would be a coin toss.
        let mut hole = 0;
        while let Some(&left) = heap.get(2 * hole + 1) {
            let right = heap.get(2 * hole + 2).copied().unwrap_or(Entry::MAX);
            fill(heap, hole, left.min(right));
            hole = 2 * hole + 1 + usize::from(right < left);
        }
        rise(heap, hole, last);
    }
}

/// Moves the hole up until `entry` belongs in it.
fn rise(heap: &mut [Entry], mut hole: usize, entry: Entry) {
    // The root's parent is past the end.
    while let above = hole.wrapping_sub(1) / 2
        && let Some(&parent) = heap.get(above)
        && parent > entry
    {
        fill(heap, hole, parent);
        hole = above;
    }
    fill(heap, hole, entry);
}

fn fill(heap: &mut [Entry], hole: usize, entry: Entry) {
    if let Some(slot) = heap.get_mut(hole).surely_some() {
        *slot = entry;
    }
}
