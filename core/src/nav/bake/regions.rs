//! Numbers the regions of a chart's new chambers, with no memory but the places of those numbers.
//!
//! Chambers that share a face are first united (Galler and Fischer, 1964): each holds a link to another of its region,
//! but for one, the root. Then each takes its root's number.

use super::atlas::{Atlas, UNNUMBERED};
use super::charts::for_each_chamber_not_in;
use super::neighbours::Neighbours;
use crate::Error;
use crate::nav::blob::chart::Slot;
use crate::nav::blob::directory::Entry;
use crate::nav::blob::group::Chamber;

/// A link is this plus a chamber's address, which is below 2^28. No region has so high a number.
const LINK: u32 = 0xe << 28;

/// Makes a region of each set of chambers that are joined, and new since the chart under `old`.
#[inline(never)] // Its locals would lie on the stack under the recursions of a bake.
pub(crate) fn number_new_chambers(atlas: &mut Atlas<'_>, entry: &mut Entry, old: Slot) -> Result<(), Error> {
    let roots = [entry.root, old];
    for_each_chamber_not_in(atlas, roots, &mut |atlas, chamber| {
        unite_with_neighbours(atlas, roots[0], chamber);
        Ok(())
    })?;
    for_each_chamber_not_in(atlas, roots, &mut |atlas, chamber| {
        let root = root_of(atlas, chamber.address());
        if atlas.region_at(root) == UNNUMBERED {
            atlas.set_region_at(root, entry.add_region());
        }
        atlas.set_region(chamber, atlas.region_at(root));
        Ok(())
    })
}

fn unite_with_neighbours(atlas: &mut Atlas<'_>, root: Slot, chamber: &Chamber) {
    let (own, mut neighbours) = (root_of(atlas, chamber.address()), Neighbours::of(chamber));
    while let Some(other) = neighbours.next(atlas, root) {
        let other = root_of(atlas, other.address());
        if other != own && atlas.region_at(other) == UNNUMBERED {
            atlas.set_region_at(other, LINK + own);
        }
    }
}

/// Follows the links from a chamber, and halves their chain on the way.
fn root_of(atlas: &mut Atlas<'_>, mut address: u32) -> u32 {
    let link = |atlas: &Atlas<'_>, from: u32| atlas.region_at(from).checked_sub(LINK).filter(|&to| to < 1 << 28);
    while let Some(parent) = link(atlas, address) {
        let above = link(atlas, parent).unwrap_or(parent);
        atlas.set_region_at(address, LINK + above);
        address = above;
    }
    address
}
