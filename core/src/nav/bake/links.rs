//! Links between cells that share a face, and the connected regions that they make.
//!
//! Both are worked out in the cells' own records, so that baking needs no memory that grows with the world.

use core::ops::Range;

use crate::base::words;
use crate::nav::blob::graph::{Cell, LINKS_END, REGION, corner, cube_level, field, group_at, link_width, voxels};
use crate::nav::geometry::{Bounds, cube_origin};

pub(super) struct Linker<'a> {
    cells: &'a mut [Cell],
    world: &'a Bounds,
    /// Where the links go, once they are counted.
    links: Option<&'a mut [u8]>,
}

impl<'a> Linker<'a> {
    pub fn new(cells: &'a mut [Cell], world: &'a Bounds) -> Self {
        Self { cells, world, links: None }
    }

    /// Numbers the regions from 0, and leaves in each cell where its links *start*. Returns the links, up to
    /// `u32::MAX`, and the regions.
    pub fn count(&mut self) -> (u32, u32) {
        let cells = 0..self.cells.len() as u32;
        for cell in cells.clone() {
            self.set(cell, LINKS_END, 0);
            self.set(cell, REGION, cell);
        }
        self.join_all();
        let (mut links, mut regions) = (0u32, 0);
        for cell in cells {
            let (count, parent) = (self.get(cell, LINKS_END), self.get(cell, REGION));
            self.set(cell, LINKS_END, links);
            links = links.saturating_add(count);
            self.set(cell, REGION, if parent == cell { regions } else { self.get(parent, REGION) });
            regions += u32::from(parent == cell);
        }
        (links, regions)
    }

    /// Writes the links that were counted, which moves each cell's mark from their start to their end.
    pub fn write(&mut self, links: &'a mut [u8]) {
        self.links = Some(links);
        self.join_all();
    }

    fn get(&self, cell: u32, index: usize) -> u32 {
        field(self.cells, cell, index)
    }

    fn set(&mut self, cell: u32, index: usize, value: u32) {
        if let Some(cell) = self.cells.get_mut(cell as usize) {
            words::write(cell, index, value);
        }
    }

    /// Joins each pair of cells that share a face, once.
    #[inline(never)]
    fn join_all(&mut self) {
        let mut first = 0;
        while (first as usize) < self.cells.len() {
            let (level, voxel) = (cube_level(self.cells, first), corner(self.cells, first));
            let (group, cube) =
                (group_at(self.cells, &voxel), Bounds::cube(&cube_origin(&voxel, level), level, self.world));
            self.join_groups(&group, &group, None);
            for side in 0..6 {
                let (axis, is_below) = (side / 2, side % 2 == 0);
                let face = cube.layer(axis, if is_below { cube.lo[axis] - 1 } else { cube.hi[axis] + 1 });
                if self.world.contains(&face.lo) {
                    let others = group_at(self.cells, &face.lo);
                    // The smaller of two cubes makes the pairs, and the lower one of two equals.
                    if cube_level(self.cells, others.start) >= level + u32::from(is_below) {
                        self.join_groups(&group, &others, Some(&face));
                    }
                }
            }
            first = group.end.max(first + 1);
        }
    }

    /// Joins the cells of a group with those of another, whose first layer is `face`, or else with each other.
    #[inline(never)]
    fn join_groups(&mut self, group: &Range<u32>, others: &Range<u32>, face: Option<&Bounds>) {
        for cell in group.clone() {
            let own = voxels(self.cells, cell);
            if face.is_some_and(|face| own.moves_to(face) != 1) {
                continue;
            }
            for next in if face.is_some() { others.start } else { cell + 1 }..others.end {
                let other = voxels(self.cells, next);
                if other.lo[2] > own.hi[2] + 1 {
                    break; // A group is in rising z.
                }
                if own.moves_to(&other) == 1 {
                    self.join(cell, next);
                }
            }
        }
    }

    #[inline(never)]
    fn join(&mut self, a: u32, b: u32) {
        self.add_link(a, b);
        self.add_link(b, a);
        if self.links.is_none() {
            let (a, b) = (self.find_root(a), self.find_root(b));
            self.set(a.max(b), REGION, a.min(b));
        }
    }

    fn add_link(&mut self, from: u32, to: u32) {
        let (link, width) = (self.get(from, LINKS_END), link_width(self.cells.len()));
        self.set(from, LINKS_END, link.wrapping_add(1));
        let Some(links) = &mut self.links else { return };
        for nth in 0..width {
            if let Some(byte) = links.get_mut(link as usize * width + nth) {
                *byte = (to >> (8 * nth % 32)) as u8;
            }
        }
    }

    /// Union-find in the region field, where a cell points to an earlier one or to itself.
    fn find_root(&mut self, mut cell: u32) -> u32 {
        loop {
            let parent = self.get(cell, REGION);
            if parent >= cell {
                return cell;
            }
            let grandparent = self.get(parent, REGION);
            self.set(cell, REGION, grandparent);
            cell = grandparent;
        }
    }
}
