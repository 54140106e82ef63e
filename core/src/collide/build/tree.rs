//! Builds the tree from the top, by the surface area heuristic over bins (Wald, "On fast Construction of SAH-based
//! Bounding Volume Hierarchies", 2007).
//!
//! Nodes are written level by level. One that waits for its turn holds the range of its leaves, so there is no stack.

use core::ops::Range;

use super::output::Output;
use crate::Error;
use crate::base::invariant::Invariant;
use crate::collide::blob::node::{Cells, Child, Holds, MAX_DEPTH, NODE_WORDS, Node, UNIT_BITS, WIDTH, set_child};
use crate::collide::geometry::bounds::{Bounds, NOWHERE, join, take_in};
use crate::math::sort::sort_by;

/// The places that a split is tried at, and one. More gives little, and takes stack.
const BINS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Leaf {
    /// In steps, until [`write`] turns them into cells.
    pub bounds: Bounds,
    pub child: Child,
}

impl Leaf {
    /// Twice the centre.
    fn middle(&self) -> [i32; 3] {
        let Bounds { min, max } = &self.bounds;
        [min[0] + max[0], min[1] + max[1], min[2] + max[2]]
    }
}

/// The leaves that go under one child.
#[derive(Clone, Debug)]
struct Group {
    range: Range<usize>,
    bounds: Bounds,
}

impl Group {
    fn of(leaves: &[Leaf], range: Range<usize>) -> Self {
        let mut bounds = NOWHERE;
        leaves.get(range.clone()).surely().iter().for_each(|leaf| join(&mut bounds, &leaf.bounds));
        Self { range, bounds }
    }
}

pub(super) fn write(leaves: &mut [Leaf], world: &Bounds, output: &mut Output<'_>) -> Result<(), Error> {
    let cells = Cells::spanning(world);
    for corner in leaves.iter_mut().flat_map(|Leaf { bounds, .. }| [&mut bounds.min, &mut bounds.max]) {
        (0..3).for_each(|axis| corner[axis] = cells.holding(axis, corner[axis] >> UNIT_BITS));
    }

    let root = output.len();
    enqueue(output, &(0..leaves.len()), MAX_DEPTH)?;
    let mut at = root;
    while at < output.len() {
        let [start, end, levels] = output.written(at)?.map(|word| u32::from_le_bytes(word) as usize);
        let (groups, mut node): (_, Node) = (divide(leaves, start..end, levels)?, [[0; 4]; NODE_WORDS]);
        (0..WIDTH).for_each(|slot| set_child(&mut node, slot, None));
        for (slot, group) in groups.iter().enumerate() {
            let child = match leaves.get(group.range.clone()).or_internal()? {
                [] => continue,
                [leaf] => leaf.child,
                _ => Child::new(Holds::Node, (enqueue(output, &group.range, levels - 1)? - root) / NODE_WORDS),
            };
            set_child(&mut node, slot, Some((child, &group.bounds)));
        }
        *output.written(at)? = node;
        at += NODE_WORDS;
    }
    Ok(())
}

/// Adds a node that waits, with so many `levels` left for it and those under it. Gives the word at which it starts.
fn enqueue(output: &mut Output<'_>, range: &Range<usize>, levels: usize) -> Result<usize, Error> {
    let (at, mut node) = (output.len(), [[0; 4]; NODE_WORDS]);
    [node[0], node[1], node[2]] = [range.start, range.end, levels].map(|number| (number as u32).to_le_bytes());
    output.push(&node).map(|()| at)
}

/// Sorts the leaves of a node into a group for each child.
fn divide(leaves: &mut [Leaf], range: Range<usize>, levels: usize) -> Result<heapless::Vec<Group, WIDTH>, Error> {
    // Where a lopsided split could make the tree too deep, the leaves are quartered.
    let must_halve = range.len() > 1 << (2 * levels.saturating_sub(1));
    let all_fit = range.len() <= WIDTH;
    let urgency = |group: &Group| if must_halve { group.range.len() as u64 } else { area(&group.bounds) };

    let mut groups = heapless::Vec::new();
    groups.push(Group::of(leaves, range)).or_internal()?;
    while !groups.is_full()
        && let Some(group) = groups.iter_mut().filter(|group| group.range.len() > 1).max_by_key(|group| urgency(group))
    {
        let Range { start, end } = group.range;
        let members = leaves.get_mut(start..end).or_internal()?;
        let split = if all_fit || members.len() == 2 {
            Some(1)
        } else if must_halve {
            None
        } else {
            split_by_area(members)
        };
        let middle = start + split.unwrap_or_else(|| halve(members));
        *group = Group::of(leaves, start..middle);
        groups.push(Group::of(leaves, middle..end)).or_internal()?;
    }
    Ok(groups)
}

/// Half the surface of some cells.
fn area(Bounds { min, max }: &Bounds) -> u64 {
    let side = |axis: usize| (max[axis] - min[axis] + 1) as u32;
    (side(0) * side(1) + side(1) * side(2) + side(2) * side(0)).into()
}

/// The bounds of their middles.
fn spread_of(leaves: &[Leaf]) -> Bounds {
    let mut spread = NOWHERE;
    leaves.iter().for_each(|leaf| take_in(&mut spread, &leaf.middle()));
    spread
}

/// Sorts the leaves along their longest spread, and gives half their number.
fn halve(leaves: &mut [Leaf]) -> usize {
    let spread = spread_of(leaves);
    let axis = (0..3).max_by_key(|&axis| spread.max[axis] - spread.min[axis]).surely();
    sort_by(leaves, |a, b| a.middle()[axis.min(2)] < b.middle()[axis.min(2)]);
    leaves.len() / 2
}

/// Moves the leaves on one side of the cheapest split to the front, and gives their number. `None` if all share a middle.
fn split_by_area(leaves: &mut [Leaf]) -> Option<usize> {
    let spread = spread_of(leaves);
    let binner = |axis: usize| {
        let (axis, low) = (axis.min(2), spread.min[axis.min(2)]);
        let scale = ((BINS as u32) << 16).checked_div((spread.max[axis] - low + 1) as u32).surely();
        move |leaf: &Leaf| (((leaf.middle()[axis] - low) as u32 * scale) >> 16) as usize % BINS
    };
    let splits = (0..3).filter_map(|axis| cheapest_split(leaves, binner(axis)).map(|(cost, bin)| (cost, axis, bin)));
    let (_, axis, last_low_bin) = splits.min()?;

    let (bin_of, mut low) = (binner(axis), 0);
    for index in 0..leaves.len() {
        if leaves.get(index).is_some_and(|leaf| bin_of(leaf) <= last_low_bin) {
            if let Ok([front, leaf]) = leaves.get_disjoint_mut([low, index]) {
                core::mem::swap(front, leaf);
            }
            low += 1;
        }
    }
    Some(low)
}

/// The cost of the best split between bins, and the last bin before it.
fn cheapest_split(leaves: &[Leaf], bin_of: impl Fn(&Leaf) -> usize) -> Option<(u64, usize)> {
    let mut bins = [(NOWHERE, 0u32); BINS];
    for leaf in leaves {
        let (bounds, count) = &mut bins[bin_of(leaf) % BINS];
        join(bounds, &leaf.bounds);
        *count += 1;
    }
    // Gives the cost of one side as each bin joins it, and `None` for a bin that is empty.
    let side = || {
        let (mut all, mut total) = (NOWHERE, 0);
        move |(bounds, count): &(Bounds, u32)| {
            (*count > 0).then(|| {
                join(&mut all, bounds);
                total += count;
                area(&all) * u64::from(total)
            })
        }
    };
    let (mut low_side, mut high_side, mut low_costs) = (side(), side(), [0; BINS]);
    (0..BINS).for_each(|bin| low_costs[bin] = low_side(&bins[bin]).unwrap_or(0));
    let (mut best, mut high_cost) = (None, None);
    for bin in (0..BINS).rev() {
        let Some(with_this) = high_side(&bins[bin]) else { continue };
        if let Some(cost) = high_cost.replace(with_this).map(|high| high + low_costs[bin])
            && best.is_none_or(|(least, _)| cost < least)
        {
            best = Some((cost, bin));
        }
    }
    best
}
