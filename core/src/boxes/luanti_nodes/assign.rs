//! Gives boxes to as few nodes as can be.
//!
//! This is a hitting set, solved by branch and bound. The first descent is the greedy answer. The search stops after a
//! fixed amount of work, which objects of some dozens of nodes rarely need.

use crate::Error;
use crate::base::list::List;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::boxes::node_grid::{Nodes, Place};
use crate::boxes::prepare::voxel_box::{Cells, sort_cells};

/// Comparisons of boxes to spend after the greedy answer.
const BUDGET: usize = 200_000;

const UNHELD: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Item {
    /// The nodes that reach the box.
    options: Cells,
    /// The depth of the choice that holds it; 0 is the parent.
    holder: u32,
}

#[derive(Clone, Copy)]
struct Choice {
    /// The nodes to choose from, and a bit for each that was tried.
    options: Cells,
    tried: u32,
    node: Cells,
}

/// A box by its index, with its node and that node's place.
pub(crate) type Assignment = (u32, [i32; 3], Place);

pub(crate) const fn scratch_size(size: ScratchSize, boxes: usize, with_nodes: bool) -> ScratchSize {
    let items = if with_nodes { boxes } else { 0 };
    size.add::<Assignment>(boxes).add::<Item>(items).add::<Choice>(items).add::<Cells>(items).add::<Cells>(items)
}

/// Chooses the children, and lists the boxes: the parent's first, then child by child.
#[inline(never)]
pub(crate) fn assign<'a>(
    boxes: &mut [Cells],
    nodes: &Nodes<'_>,
    scratch: &mut Scratch<'a>,
) -> Result<&'a [Assignment], Error> {
    let mut order = scratch.take_list(boxes.len())?;
    if !nodes.is_used() {
        sort_cells(boxes, &|cells| !cells.volume());
        (0..boxes.len() as u32).try_for_each(|index| order.push((index, [0; 3], Place::Inside)))?;
        return Ok(order.into_slice());
    }
    // Boxes with few nodes to choose from go first: they branch least, and bound best.
    sort_cells(boxes, &|cells| nodes.reaching(cells).volume());
    let parent = nodes.parent().map_or(Cells::NONE, Cells::voxel);
    let mut items = scratch.take_list(boxes.len())?;
    for &cells in boxes.iter() {
        let options = nodes.reaching(cells);
        items.push(Item { options, holder: if options.overlaps(parent) { 0 } else { UNHELD } })?;
    }
    let mut children = scratch.take_list(boxes.len())?;
    choose_children(&mut items, nodes, &mut children, scratch.lend())?;

    for node in core::iter::once(parent).chain(children.iter().copied()) {
        for (index, item) in items.iter_mut().enumerate().filter(|(_, item)| item.options.overlaps(node)) {
            item.options = Cells::NONE;
            order.push((
                index as u32,
                nodes.position(node.low()),
                nodes.usable(node.low()).unwrap_or(Place::Beside),
            ))?;
        }
    }
    Ok(order.into_slice())
}

fn choose_children(
    items: &mut [Item],
    nodes: &Nodes<'_>,
    best: &mut List<'_, Cells>,
    mut scratch: Scratch<'_>,
) -> Result<(), Error> {
    let mut path: List<'_, Choice> = scratch.take_list(items.len())?;
    let mut apart = scratch.take_list(items.len())?;
    let mut spent = 0usize;
    loop {
        match items.iter().find(|item| item.holder == UNHELD) {
            Some(item) if best.is_empty() || path.len() + fewest_more(items, &mut apart) < best.len() => {
                path.push(Choice { options: item.options, tried: 0, node: Cells::NONE })?;
            }
            None if best.is_empty() || path.len() < best.len() => {
                best.truncate(0);
                path.iter().try_for_each(|choice| best.push(choice.node))?;
            }
            _ => {}
        }
        // Take the next option of the deepest choice that has one.
        loop {
            let depth = path.len() as u32;
            let Some(choice) = path.last_mut().filter(|_| spent < BUDGET) else { return Ok(()) };
            items.iter_mut().filter(|item| item.holder == depth).for_each(|item| item.holder = UNHELD);
            spent += if best.is_empty() { 0 } else { items.len() * (choice.options.volume() as usize + best.len()) };
            if advance(choice, items, nodes) {
                let held = items.iter_mut().filter(|item| item.holder == UNHELD && item.options.overlaps(choice.node));
                break held.for_each(|item| item.holder = depth);
            }
            path.pop();
        }
    }
}

/// Moves a choice on to its untried node that holds the most boxes, in the best place.
fn advance(choice: &mut Choice, items: &[Item], nodes: &Nodes<'_>) -> bool {
    let mut best = None;
    for (bit, at) in (0..32).zip(choice.options.voxels()).filter(|(bit, _)| choice.tried >> bit & 1 == 0) {
        let Some(place) = nodes.usable(at) else { continue };
        let node = Cells::voxel(at);
        let held = items.iter().filter(|item| item.holder == UNHELD && item.options.overlaps(node)).count();
        let merit = 8 * held - place as usize;
        if best.is_none_or(|(most, _, _)| merit > most) {
            best = Some((merit, bit, node));
        }
    }
    let Some((_, bit, node)) = best else { return false };
    (choice.tried, choice.node) = (choice.tried | 1 << bit, node);
    true
}

/// A lower bound on the nodes still needed: boxes of which no two can share one.
fn fewest_more(items: &[Item], apart: &mut List<'_, Cells>) -> usize {
    apart.truncate(0);
    for item in items.iter().filter(|item| item.holder == UNHELD) {
        if !apart.iter().any(|other| other.overlaps(item.options)) {
            _ = apart.push(item.options);
        }
    }
    apart.len()
}
