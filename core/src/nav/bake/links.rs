//! Links between cells that share a face, and the connected regions that they make.
//!
//! Both are worked out in the cells' own records, so that baking needs no memory that grows with the world. One pass
//! over all pairs counts each cell's links and unites the regions; a second, in the same order, writes the links.

use core::ops::Range;

use crate::base::index::Indexed;
use crate::base::invariant::Invariant;
use crate::base::words;
use crate::nav::blob::cells::{Cell, Cells, LINKS_END, REGION};
use crate::nav::blob::graph::link_width;
use crate::nav::geometry::{Bounds, cube_origin};

pub(super) struct Linker<'a> {
    records: &'a mut [Cell],
    world: &'a Bounds,
    /// Where the links go, once they are counted.
    links: Option<&'a mut [u8]>,
}

impl<'a> Linker<'a> {
    pub fn new(records: &'a mut [Cell], world: &'a Bounds) -> Self {
        Self { records, world, links: None }
    }

    /// Numbers the regions from 0, and leaves in each cell where its links *start*. Returns the links, up to
    /// `u32::MAX`, and the regions.
    pub fn count(&mut self) -> (u32, u32) {
        let cells = 0..self.cells().count();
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
            // A parent comes before its children, so it has its number by now.
            debug_assert!(parent <= cell);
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

    fn cells(&self) -> Cells<'_> {
        Cells(self.records)
    }

    fn get(&self, cell: u32, field: usize) -> u32 {
        debug_assert!(cell < self.cells().count());
        self.cells().field(cell, field)
    }

    fn set(&mut self, cell: u32, field: usize, value: u32) {
        if let Some(record) = self.records.at_mut(cell).surely_some() {
            words::write(record, field, value);
        }
    }

    /// Joins each pair of cells that share a face, once.
    fn join_all(&mut self) {
        let mut first = 0;
        while first < self.cells().count() {
            let shape = self.cells().shape(first);
            let (voxel, level) = (shape.corner(), shape.group_level());
            let group = self.cells().group_at(&voxel);
            debug_assert!(group.start == first && !group.is_empty());
            self.join_groups(&group, &group, None);
            self.join_across_faces(&group, &Bounds::cube(&cube_origin(&voxel, level), level, self.world), level);
            first = group.end.max(first + 1);
        }
    }

    /// Joins a group to those beside its `cube`.
    fn join_across_faces(&mut self, group: &Range<u32>, cube: &Bounds, level: u32) {
        for side in 0..6 {
            let (axis, is_below) = (side / 2, side % 2 == 0);
            let face = cube.layer(axis, if is_below { cube.lo[axis] - 1 } else { cube.hi[axis] + 1 });
            if self.world.contains(&face.lo) {
                let others = self.cells().group_at(&face.lo);
                // Each pair is joined once: from the smaller cube, or from the lower if they are of one size. Where the
                // other cube is blocked, `others` is empty.
                let least_level = level + u32::from(is_below);
                if self.cells().shape(others.start).group_level() >= least_level {
                    self.join_groups(group, &others, Some(&face));
                }
            }
        }
    }

    /// Joins the cells of a group with those of another, whose first layer is `face`, or else with each other.
    fn join_groups(&mut self, group: &Range<u32>, others: &Range<u32>, face: Option<&Bounds>) {
        for cell in group.clone() {
            let own = self.cells().voxels(cell);
            if face.is_some_and(|face| own.moves_to(face) != 1) {
                continue;
            }
            let first_other = if face.is_some() { others.start } else { cell + 1 };
            for next in first_other..others.end {
                let other = self.cells().voxels(next);
                if other.lo[2] > own.hi[2] + 1 {
                    break; // A group is in rising z.
                }
                if own.moves_to(&other) == 1 {
                    self.join(cell, next);
                }
            }
        }
    }

    #[inline(never)] // Few pairs touch, and the loop over them needs its registers.
    fn join(&mut self, a: u32, b: u32) {
        self.add_link(a, b);
        self.add_link(b, a);
        if self.links.is_none() {
            let (a, b) = (self.find_root(a), self.find_root(b));
            self.set(a.max(b), REGION, a.min(b));
        }
    }

    fn add_link(&mut self, from: u32, to: u32) {
        let (link, width) = (self.get(from, LINKS_END), link_width(self.cells().count()) as usize);
        self.set(from, LINKS_END, link + 1);
        if let Some(links) = &mut self.links {
            let start = link as usize * width;
            for (nth, byte) in links.get_mut(start..start + width).surely().iter_mut().enumerate() {
                *byte = (to >> (8 * nth)) as u8;
            }
        }
    }

    /// Union-find in the region field, where a cell points to an earlier one or to itself. It halves the path.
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
