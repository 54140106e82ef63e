//! Builds the octree and its cells in one depth-first pass over the world.

use super::boxes::drain_cells;
use super::output::Output;
use super::sector::brick;
use super::source::Reader;
use crate::Error;
use crate::nav::blob::cells::Shape;
use crate::nav::blob::octree::{ALL_CHILDREN, BRICK_LEVEL, Occupancy, SECTOR_LEVEL, branch, root_level};
use crate::nav::geometry::{Bounds, Point, octant};

/// What a cube holds, counting only its voxels that are inside the world: [`EMPTY`], [`FULL`], or its word if it is
/// mixed, which is neither.
type Content = u64;
const EMPTY: Content = 0;
const FULL: Content = !0;

pub(super) struct Builder<'a, 'b> {
    pub world: &'a Bounds,
    pub reader: Reader<'a, 'b>,
    pub output: Output<'a>,
}

impl Builder<'_, '_> {
    /// Builds the whole world, and gives the root's word.
    pub fn build_root(&mut self) -> Result<u64, Error> {
        let content = self.build(&[0; 3], root_level(self.world));
        self.reader.outcome?;
        Ok(if content == FULL { branch(ALL_CHILDREN, 0, 0) } else { content })
    }

    /// Recurses once for each level above a brick, so at most 12 deep. To keep the stack low, its steps
    /// are not inlined.
    fn build(&mut self, origin: &Point, level: u32) -> Content {
        let cells_before = self.output.counts.cells;
        let content = match self.survey(origin, level) {
            Occupancy::Empty => EMPTY,
            Occupancy::Full => FULL,
            Occupancy::Mixed => {
                let (mut children, mut common) = ([EMPTY; 8], FULL);
                for (content, child) in children.iter_mut().zip(0..) {
                    let corner = octant(origin, child, 1 << (level - 1));
                    if self.world.contains(&corner) {
                        let is_brick = level - 1 == BRICK_LEVEL;
                        *content = if is_brick { self.brick(&corner) } else { self.build(&corner, level - 1) };
                        common &= *content;
                    }
                }
                if common == FULL { FULL } else { self.merge(&children) }
            }
        };
        if level >= SECTOR_LEVEL && content != FULL {
            self.add_cells(origin, level, content == EMPTY, cells_before);
        }
        content
    }

    #[inline(never)]
    fn survey(&mut self, origin: &Point, level: u32) -> Occupancy {
        if level < SECTOR_LEVEL {
            Occupancy::Mixed
        } else {
            self.reader.survey(&Bounds::cube(origin, level, self.world), level)
        }
    }

    #[inline(never)]
    fn brick(&self, origin: &Point) -> Content {
        brick(self.reader.sector, origin, &self.world.hi).unwrap_or(FULL)
    }

    /// Writes the words of the mixed children of a cube that is not full. Children outside the world count as empty.
    #[inline(never)]
    fn merge(&mut self, children: &[Content; 8]) -> Content {
        let (mut occupied, mut mixed, first_child) = (0, 0, self.output.counts.words);
        for (child, &content) in children.iter().enumerate().filter(|(_, content)| **content != EMPTY) {
            occupied |= 1 << child;
            if content != FULL {
                mixed |= 1 << child;
                self.output.push_word(content);
            }
        }
        if occupied == 0 { EMPTY } else { branch(occupied, mixed, first_child) }
    }

    /// An empty cube becomes one cell, in place of those of its children, and a mixed sector becomes several.
    #[inline(never)]
    fn add_cells(&mut self, origin: &Point, level: u32, is_empty: bool, cells_before: u32) {
        if is_empty {
            self.output.counts.cells = cells_before;
            self.output.push_cell(Shape::new(origin, &[0; 3], level));
        } else if level == SECTOR_LEVEL {
            drain_cells(self.reader.sector, origin, &mut self.output);
        }
    }
}
