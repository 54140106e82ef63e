//! Links between cells that share a face, and the connected regions that they make.
//!
//! Both are worked out in the cells' own records, so that baking needs no memory that grows with the world.

use crate::nav::geometry::{Bounds, Point, with};
use crate::nav::graph::{Cell, LINKS_END, REGION, cells_through, corner, cube_level, link_width, shares_cube, voxels};
use core::ops::Range;

#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
fn get(cells: &[Cell], cell: usize, field: usize) -> u32 {
    cells.get(cell).and_then(|cell| cell.get(field)).map_or(0, |bytes| u32::from_le_bytes(*bytes))
}

#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
fn set(cells: &mut [Cell], cell: usize, field: usize, value: u32) {
    if let Some(bytes) = cells.get_mut(cell).and_then(|cell| cell.get_mut(field)) {
        *bytes = value.to_le_bytes();
    }
}

/// The cells of the chunk, or the one cell of the large empty cube, that holds `voxel`.
fn group_at(cells: &[Cell], voxel: Point) -> Range<usize> {
    let end = cells_through(cells, voxel);
    let earlier = cells.get(..end).unwrap_or(&[]).iter().rev();
    end - earlier.take_while(|cell| shares_cube(cell, voxel)).count()..end
}

type Visit<'a> = &'a mut dyn FnMut(&mut [Cell], usize, usize);

/// Visits `cell` with each of `others` that shares a face with it.
fn pair_with(cells: &mut [Cell], cell: usize, own: &Bounds, others: Range<usize>, visit: Visit<'_>) {
    for index in others {
        let Some(other) = cells.get(index).map(voxels) else { return };
        if other.lo[2] > own.hi[2] + 1 {
            return; // A group is in rising z.
        }
        if own.moves_to(&other) == 1 {
            visit(cells, cell, index);
        }
    }
}

/// Visits each pair of cells that share a face, once.
fn for_each_pair(cells: &mut [Cell], size: Point, visit: Visit<'_>) {
    let mut next = 0;
    while let Some(first) = cells.get(next) {
        let (level, group) = (cube_level(first), group_at(cells, corner(first)));
        let cube = Bounds::cube(corner(first).map(|at| at & -1 << level), level);
        next = group.end.max(next + 1);
        for cell in group.clone() {
            let own = cells.get(cell).map(voxels).unwrap_or_default();
            pair_with(cells, cell, &own, cell + 1..group.end, visit);
        }
        for (axis, (end, (lo, hi))) in size.into_iter().zip(cube.lo.into_iter().zip(cube.hi)).enumerate() {
            for beyond in [lo - 1, hi + 1].into_iter().filter(|beyond| (0..end).contains(beyond)) {
                let others = group_at(cells, with(cube.lo, axis, beyond));
                // The smaller of two cubes makes the pairs, and the lower one of two equals.
                if cells.get(others.start).is_none_or(|other| cube_level(other) < level + u32::from(beyond < lo)) {
                    continue;
                }
                let face = Bounds { lo: with(cube.lo, axis, beyond), hi: with(cube.hi, axis, beyond) };
                for cell in group.clone() {
                    let own = cells.get(cell).map(voxels).unwrap_or_default();
                    if own.moves_to(&face) == 1 {
                        pair_with(cells, cell, &own, others.clone(), visit);
                    }
                }
            }
        }
    }
}

/// Union-find in the region field, where a cell points to an earlier one or to itself.
fn find_root(cells: &mut [Cell], mut cell: usize) -> usize {
    loop {
        let parent = get(cells, cell, REGION) as usize;
        if parent >= cell {
            return cell;
        }
        let grandparent = get(cells, parent, REGION);
        set(cells, cell, REGION, grandparent);
        cell = grandparent as usize;
    }
}

/// Numbers the regions from 0, and leaves in each cell where its links *start*. Returns the links and the regions.
pub(super) fn connect(cells: &mut [Cell], size: Point) -> (u64, u32) {
    for (cell, index) in cells.iter_mut().zip(0u32..) {
        cell[REGION] = index.to_le_bytes();
    }
    for_each_pair(cells, size, &mut |cells, a, b| {
        for cell in [a, b] {
            set(cells, cell, LINKS_END, get(cells, cell, LINKS_END).wrapping_add(1));
        }
        let (a, b) = (find_root(cells, a), find_root(cells, b));
        set(cells, a.max(b), REGION, a.min(b) as u32);
    });
    let (mut links, mut regions) = (0u64, 0u32);
    for cell in 0..cells.len() {
        let (count, parent) = (get(cells, cell, LINKS_END), get(cells, cell, REGION) as usize);
        set(cells, cell, LINKS_END, links as u32);
        links += u64::from(count);
        set(cells, cell, REGION, if parent == cell { regions } else { get(cells, parent, REGION) });
        regions += u32::from(parent == cell);
    }
    (links, regions)
}

/// Writes the links that [`connect`] counted, which moves each cell's mark from their start to their end.
pub(super) fn write_links(cells: &mut [Cell], size: Point, links: &mut [u8]) {
    let width = link_width(cells.len());
    for_each_pair(cells, size, &mut |cells, a, b| {
        for (from, to) in [(a, b), (b, a)] {
            let link = get(cells, from, LINKS_END);
            set(cells, from, LINKS_END, link.wrapping_add(1));
            let slot = links.iter_mut().skip((link as usize).wrapping_mul(width)).take(width);
            slot.zip((to as u32).to_le_bytes()).for_each(|(slot, byte)| *slot = byte);
        }
    });
}
