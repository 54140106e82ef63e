//! Enclosed worlds that the benchmarks make for themselves, `length` times as long as the usual.

use std::array::from_fn;

use crate::maps::{Dice, Grid, grid_of};

/// Floors of rooms with a crate each. Some doors are too narrow for a radius of 1.5, and some floors have a hatch.
pub fn offices(length: u32) -> Grid {
    const PITCH: [u32; 3] = [19, 11, 19];
    let rooms = [10 * length, 6, 10];
    let (mut grid, mut dice) = (grid_of(from_fn(|axis| rooms[axis] * PITCH[axis] + 1), true), Dice::new());
    for room in voxels([0; 3], rooms) {
        let corner: [u32; 3] = from_fn(|axis| room[axis] * PITCH[axis] + 1);
        let mut set = |offset: [u32; 3], size: [u32; 3], is_blocked: bool| {
            voxels(from_fn(|axis| corner[axis] + offset[axis]), size).for_each(|voxel| grid.set(voxel, is_blocked));
        };
        set([0; 3], PITCH.map(|pitch| pitch - 1), false);
        set([5 + dice.below(6), 0, 5 + dice.below(6)], [(); 3].map(|()| 2 + dice.below(3)), true);
        for axis in (0..3).filter(|&axis| room[axis] + 1 < rooms[axis]) {
            let (width, at) = ([2, 4, 6, 6][dice.below(4) as usize], 1 + dice.below(10));
            match (axis, dice.below(100)) {
                (0, ..80) => set([PITCH[0] - 1, 0, at], [1, 8, width], false),
                (1, ..5) => set([at, PITCH[1] - 1, 1], [6, 1, 6], false),
                (2, ..80) => set([at, 0, PITCH[2] - 1], [width, 8, 1], false),
                _ => {}
            }
        }
    }
    grid
}

/// Rock with winding hollows, where two scales of smooth noise add up to little.
pub fn grottoes(length: u32) -> Grid {
    let size = [160 * length, 128, 160];
    let (mut grid, mut dice) = (grid_of(size, true), Dice::new());
    let [coarse, fine] = [20, 7].map(|period| Noise::new(size, period, &mut dice));
    voxels([0; 3], size).for_each(|voxel| grid.set(voxel, coarse.at(voxel) + 0.35 * fine.at(voxel) > 0.58));
    grid
}

pub fn voxels(low: [u32; 3], size: [u32; 3]) -> impl Iterator<Item = [u32; 3]> {
    let rows = (0..size[2]).flat_map(move |z| (0..size[1]).map(move |y| (low[1] + y, low[2] + z)));
    rows.flat_map(move |(y, z)| (0..size[0]).map(move |x| [low[0] + x, y, z]))
}

/// Random values from 0 to 1 at every `period` voxels, and blends of them between.
struct Noise {
    period: u32,
    knots: [u32; 3],
    values: Vec<f32>,
}

impl Noise {
    fn new(size: [u32; 3], period: u32, dice: &mut Dice) -> Self {
        let knots = size.map(|side| side / period + 2);
        Self { period, knots, values: voxels([0; 3], knots).map(|_| dice.below(1000) as f32 / 1000.0).collect() }
    }

    fn at(&self, voxel: [u32; 3]) -> f32 {
        let [x, y, z] = voxel.map(|at| at / self.period);
        let [u, v, w] = voxel.map(|at| (at % self.period) as f32 / self.period as f32);
        let blend = |share: f32, end: &dyn Fn(u32) -> f32| end(0) * (1.0 - share) + end(1) * share;
        let value = |i, j, k| self.values[(x + i + self.knots[0] * (y + j + self.knots[1] * (z + k))) as usize];
        blend(w, &|k| blend(v, &|j| blend(u, &|i| value(i, j, k))))
    }
}
