//! The blocked voxels of a world that changes, for a page. They are kept in blocks, so an edit adds only its own.

use std::array::from_fn;
use std::collections::BTreeMap;
use std::ops::Range;

use gabion_core::nav::World;
use gabion_core::voxel::{BitGrid, Window};

use super::page::as_grid;
use super::{Point, wide};
use crate::view::{self, Page};

/// The side of a block, in shown voxels. Smaller ones make an edit cheaper, and the world dearer to draw.
const BLOCK: u32 = 16;
/// A world with more of either is shown coarser. Each cell brings a few faces, and a quarter of them stay at each halving.
const MOST_BLOCKS: u64 = 8192;
const MOST_CELLS: u32 = 100_000;

pub struct Skin {
    /// The world's voxels along one that is shown.
    pub side: u32,
    origin: Point,
    /// The side of a shown voxel.
    spacing: f64,
    counts: [u32; 3],
    /// Each block with a rim of its neighbours' voxels, and the step since which it has been so.
    blocks: BTreeMap<[u32; 3], (BitGrid<Vec<u64>>, usize)>,
}

impl Skin {
    pub fn new(world: &World<'_>) -> Self {
        let counts = |side: u32| world.size().map(|voxels| voxels.div_ceil(side * BLOCK));
        let mut side = 1;
        while counts(side).map(u64::from).iter().product::<u64>() > MOST_BLOCKS
            || world.cell_count() / side / side > MOST_CELLS
        {
            side *= 2;
        }
        let (origin, spacing) = (wide(world.bounds::<f32>().min), f64::from(world.spacing::<f32>()) * f64::from(side));
        Self { side, origin, spacing, counts: counts(side), blocks: BTreeMap::new() }
    }

    /// Looks at the blocks that `area` reaches, gives the page those that `step` replaces, and says how many changed.
    pub fn update(&mut self, page: &mut Page, world: &World<'_>, area: &[f64; 6], step: usize) -> usize {
        let [xs, ys, zs] = from_fn(|axis| {
            let block = |at: f64, rim: f64| (((at - self.origin[axis]) / self.spacing + rim) / f64::from(BLOCK)) as u32;
            block(area[axis], -1.0)..=block(area[axis + 3], 1.0).min(self.counts[axis] - 1)
        });
        let mut changed = 0;
        for place in
            zs.flat_map(|z| ys.clone().map(move |y| (y, z))).flat_map(|(y, z)| xs.clone().map(move |x| [x, y, z]))
        {
            let window = Window { min: place.map(|at| (at * BLOCK) as i32 - 1), size: [BLOCK + 2; 3] };
            let grid = as_grid(world, self.side, window).expect("a block is small");
            if self.blocks.get(&place).map_or(grid.count() > 0, |(old, _)| old.words() != grid.words()) {
                changed += 1;
                if let Some((old, since)) = self.blocks.insert(place, (grid, step)) {
                    self.add_block(page, &old, since..step);
                }
            }
        }
        changed
    }

    /// Gives the page the blocks that last until `end`.
    pub fn finish(&self, page: &mut Page, end: usize) {
        self.blocks.values().for_each(|(grid, since)| self.add_block(page, grid, *since..end));
    }

    fn add_block(&self, page: &mut Page, grid: &BitGrid<Vec<u64>>, steps: Range<usize>) {
        let origin = from_fn(|axis| self.origin[axis] + f64::from(grid.window().min[axis]) * self.spacing);
        Self::layer(page).during(steps).voxel_block(&grid.view(), origin, self.spacing);
    }

    pub fn layer(page: &mut Page) -> &mut view::Layer {
        page.layer("Blocked voxels", view::GREY).opacity(0.3)
    }
}
