//! The `pathfinding` crate's A* on the flat voxel grid: 26 neighbours, no corner cutting, integer costs.

use gabion_formats::nav::Map;

/// A move along one, two and three axes, in thousandths of a voxel.
const COSTS: [u32; 4] = [0, 1000, 1414, 1732];

struct Move {
    offset: i32,
    /// The voxels, of the 27 around, that must be free.
    needs: u32,
    cost: u32,
}

/// A byte a voxel, with a blocked border, so that a node is one index and a move is one addition.
pub struct Grid {
    free: Vec<bool>,
    padded: [i32; 3],
    around: [i32; 27],
    moves: Vec<Move>,
}

impl Grid {
    pub fn new(map: &Map) -> Self {
        let padded @ [width, height, depth] = map.size().map(|side| side as i32 + 2);
        let around =
            std::array::from_fn(|at| at as i32).map(|at| at % 3 - 1 + width * (at / 3 % 3 - 1 + height * (at / 9 - 1)));
        let moves = (0..27).filter(|&at| at != 13).map(|at| {
            let (x, y, z) = (at % 3, at / 3 % 3, at / 9);
            let swept = (0..8).map(|corner| [x, 1][corner & 1] + 3 * [y, 1][corner >> 1 & 1] + 9 * [z, 1][corner >> 2]);
            let cost = COSTS[[x, y, z].iter().filter(|&&along| along != 1).count()];
            Move { offset: around[at], needs: swept.fold(0, |needs, at| needs | 1 << at), cost }
        });
        let mut grid =
            Self { free: vec![false; (width * height * depth) as usize], padded, around, moves: moves.collect() };
        for z in 0..depth - 2 {
            for y in 0..height - 2 {
                let row = grid.index([0, y, z]) as usize;
                grid.free[row..][..width as usize - 2].fill(!map.background());
            }
        }
        map.for_each_listed(|voxel, blocked| {
            let index = grid.index(voxel.map(|at| at as i32));
            grid.free[index as usize] = !blocked;
        });
        grid
    }

    fn index(&self, [x, y, z]: [i32; 3]) -> i32 {
        x + 1 + self.padded[0] * (y + 1 + self.padded[1] * (z + 1))
    }

    /// The length of the best path.
    pub fn find(&self, start: [i32; 3], goal: [i32; 3]) -> Option<f64> {
        let successors = |&node: &i32| {
            let free = (0..27).fold(0, |free, at| free | u32::from(self.free[(node + self.around[at]) as usize]) << at);
            self.moves
                .iter()
                .filter(move |step| step.needs & !free == 0)
                .map(move |step| (node + step.offset, step.cost))
        };
        let octile = |&node: &i32| {
            let [width, height, _] = self.padded;
            let at = [node % width, node / width % height, node / width / height];
            let [x, y, z] = [0, 1, 2].map(|axis| at[axis].abs_diff(goal[axis] + 1));
            let (least, most) = (x.min(y).min(z), x.max(y).max(z));
            least * (COSTS[3] - COSTS[2]) + (x + y + z - least - most) * (COSTS[2] - COSTS[1]) + most * COSTS[1]
        };
        let end = self.index(goal);
        let found = pathfinding::prelude::astar(&self.index(start), successors, octile, |&node| node == end);
        found.map(|(_, cost)| f64::from(cost) / 1000.0)
    }
}
