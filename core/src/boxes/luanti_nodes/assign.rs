//! Gives boxes to as few nodes as can be.
//!
//! This is a hitting set, solved by branch and bound. The first descent is the greedy answer. The search stops after a
//! fixed amount of work, which objects of some dozens of nodes rarely need.

use crate::Error;
use crate::base::index::NONE;
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::boxes::node_grid::{NodeGrid, Place};
use crate::boxes::prepare::{VoxelBox, sort_boxes};

/// Comparisons of boxes to spend after the greedy answer. More may save a child of a large object.
const BUDGET: usize = 200_000;

/// The holder of a box that the parent reaches, and of one that no chosen node does.
const PARENT: u32 = 0;
const UNHELD: u32 = NONE;

/// A box to be held.
#[derive(Clone, Copy)]
struct Item {
    /// The nodes that reach the box.
    candidates: VoxelBox,
    /// The depth of the choice that holds it, from 1.
    holder: u32,
}

/// A child that is chosen for the first box that no earlier one holds.
#[derive(Clone, Copy)]
struct Choice {
    /// The nodes to choose from, and a bit for each that was tried.
    candidates: VoxelBox,
    tried: u32,
    node: VoxelBox,
}

/// A box by its index, with its node and that node's place.
#[derive(Clone, Copy)]
pub(crate) struct Assignment {
    pub index: u32,
    pub node: [i32; 3],
    pub place: Place,
}

/// Adds the bytes that [`assign`] takes.
pub(crate) const fn assign_scratch_size(size: ScratchSize, boxes: usize, with_nodes: bool) -> ScratchSize {
    let items = if with_nodes { boxes } else { 0 };
    size.add::<Assignment>(boxes).add::<Item>(items).add::<Choice>(items).add::<VoxelBox>(items).add::<VoxelBox>(items)
}

/// Chooses the children, and lists the boxes: the parent's first, then child by child.
#[inline(never)]
pub(crate) fn assign<'a>(
    boxes: &mut [VoxelBox],
    nodes: &NodeGrid<'_>,
    scratch: &mut Scratch<'a>,
) -> Result<&'a [Assignment], Error> {
    let mut order = scratch.take_list(boxes.len()).or_internal()?;
    if !nodes.is_used() {
        sort_boxes(boxes, &|voxels| !voxels.volume());
        (0..boxes.len() as u32)
            .try_for_each(|index| order.push(Assignment { index, node: [0; 3], place: Place::Inside }))
            .or_internal()?;
        return Ok(order.into_slice());
    }
    // Boxes with few nodes to choose from go first: they branch least, and bound best.
    sort_boxes(boxes, &|voxels| nodes.reaching(voxels).volume());
    let parent = nodes.parent().map_or(VoxelBox::NONE, VoxelBox::voxel);
    let mut items = scratch.take_list(boxes.len()).or_internal()?;
    for &voxels in boxes.iter() {
        let candidates = nodes.reaching(voxels);
        items
            .push(Item { candidates, holder: if candidates.overlaps(parent) { PARENT } else { UNHELD } })
            .or_internal()?;
    }
    let mut children = scratch.take_list(boxes.len()).or_internal()?;
    choose_children(&mut items, nodes, &mut children, scratch.lend())?;

    for node in core::iter::once(parent).chain(children.iter().copied()) {
        for (index, item) in items.iter_mut().enumerate().filter(|(_, item)| item.candidates.overlaps(node)) {
            item.candidates = VoxelBox::NONE;
            let place = nodes.usable(node.low()).or_internal()?;
            order.push(Assignment { index: index as u32, node: nodes.position(node.low()), place }).or_internal()?;
        }
    }
    Ok(order.into_slice())
}

/// Lists in `best` the fewest children that it finds to hold all the items.
fn choose_children(
    items: &mut [Item],
    nodes: &NodeGrid<'_>,
    best: &mut List<'_, VoxelBox>,
    mut scratch: Scratch<'_>,
) -> Result<(), Error> {
    let mut path: List<'_, Choice> = scratch.take_list(items.len()).or_internal()?;
    let mut apart = scratch.take_list(items.len()).or_internal()?;
    let mut spent = 0usize;
    loop {
        // Go deeper if that could beat the best, or keep a whole answer that does.
        match items.iter().find(|item| item.holder == UNHELD) {
            Some(item) if best.is_empty() || path.len() + fewest_more(items, &mut apart) < best.len() => {
                path.push(Choice { candidates: item.candidates, tried: 0, node: VoxelBox::NONE }).or_internal()?;
            }
            None if best.is_empty() || path.len() < best.len() => {
                best.truncate(0);
                path.iter().try_for_each(|choice| best.push(choice.node)).or_internal()?;
            }
            _ => {}
        }
        // Take the next candidate of the deepest choice that has one.
        loop {
            let depth = path.len() as u32;
            let Some(choice) = path.last_mut() else { return Ok(()) };
            if spent >= BUDGET {
                return Ok(());
            }
            items.iter_mut().filter(|item| item.holder == depth).for_each(|item| item.holder = UNHELD);
            if !best.is_empty() {
                // Each box is compared with each candidate here, and with up to `best.len()` others for the bound.
                spent += items.len() * (choice.candidates.volume() as usize + best.len());
            }
            if advance(choice, items, nodes) {
                for item in items.iter_mut().filter(|item| item.holder == UNHELD) {
                    if item.candidates.overlaps(choice.node) {
                        item.holder = depth;
                    }
                }
                break;
            }
            path.pop();
        }
    }
}

/// Moves a choice on to its untried node that holds the most boxes, in the best place.
fn advance(choice: &mut Choice, items: &[Item], nodes: &NodeGrid<'_>) -> bool {
    debug_assert!(choice.candidates.volume() <= u32::BITS, "each has a bit in `tried`");
    let mut best = None;
    for (bit, at) in (0..u32::BITS).zip(choice.candidates.iter()).filter(|(bit, _)| choice.tried >> bit & 1 == 0) {
        let Some(place) = nodes.usable(at) else { continue };
        let node = VoxelBox::voxel(at);
        let held = items.iter().filter(|item| item.holder == UNHELD && item.candidates.overlaps(node)).count();
        let merit = place.merit(held as i32);
        if best.is_none_or(|(most, _, _)| merit > most) {
            best = Some((merit, bit, node));
        }
    }
    let Some((_, bit, node)) = best else { return false };
    (choice.tried, choice.node) = (choice.tried | 1 << bit, node);
    true
}

/// A lower bound on the nodes still needed: boxes of which no two can share one.
fn fewest_more(items: &[Item], apart: &mut List<'_, VoxelBox>) -> usize {
    apart.truncate(0);
    for item in items.iter().filter(|item| item.holder == UNHELD) {
        if !apart.iter().any(|other| other.overlaps(item.candidates)) {
            apart.push(item.candidates).surely();
        }
    }
    apart.len()
}
