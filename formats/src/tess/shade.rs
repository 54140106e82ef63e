//! Colours: a hue for each region, darkened by cell, by point and by chance.

use gabion_core::tess::{Cell, STEPS_PER_CELL, Triangle};

const PALETTE: [[u8; 3]; 16] = [
    [96, 168, 226],
    [244, 220, 156],
    [140, 204, 104],
    [64, 150, 96],
    [176, 170, 164],
    [240, 244, 250],
    [232, 150, 92],
    [186, 140, 214],
    [226, 108, 108],
    [92, 204, 196],
    [214, 204, 84],
    [236, 160, 196],
    [164, 122, 88],
    [124, 132, 222],
    [176, 222, 188],
    [112, 140, 160],
];

/// The most that each of the three kinds of shading darkens, at strength 1.
const DEPTH: f64 = 0.12;

/// The number of shades that cells have.
pub(super) const CELL_SHADES: u32 = 4;

/// How strongly each kind of shading shows: 0 not at all, 1 as by default.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shading {
    /// One shade for each cell: the blocky look.
    pub by_cell: f64,
    /// One for each vertex, by its index, which blends across cells.
    pub by_point: f64,
    /// Noise, which shows single triangles.
    pub by_chance: f64,
    pub seed: u32,
}

impl Shading {
    /// The colour of the triangle with this index.
    pub fn colour(&self, index: usize, triangle: &Triangle) -> [u8; 3] {
        let by_point = triangle.vertices.iter().map(|&vertex| self.point_light(vertex)).sum::<f64>() / 3.0;
        let light = self.cell_light(self.cell_shade(triangle.cell)) * by_point * self.chance_light(index as u32);
        // Few distinct colours let triangles share a path in SVG.
        lit(region_colour(triangle.region), (light * 64.0).round() / 64.0)
    }

    pub(super) fn cell_shade(&self, cell: Cell) -> u32 {
        if self.by_cell == 0.0 { 0 } else { (self.noise(cell.code) * f64::from(CELL_SHADES)) as u32 }
    }

    pub(super) fn cell_light(&self, shade: u32) -> f64 {
        1.0 - DEPTH * self.by_cell * f64::from(shade) / f64::from(CELL_SHADES - 1)
    }

    pub(super) fn vertex_light(&self, index: u32) -> f64 {
        self.point_light(index) * self.chance_light(index)
    }

    /// The like for a lattice point: a wave of 64 cells that runs north-east, and noise.
    pub(super) fn place_light(&self, steps: [i32; 2]) -> f64 {
        let [x, y] = steps.map(i32::cast_unsigned);
        self.point_light(x.wrapping_add(y) / (STEPS_PER_CELL as u32 / 4))
            * self.chance_light(x.wrapping_mul(0x9e37_79b9) ^ y)
    }

    /// Vertices are numbered along the cells, so a slow wave over their indices drifts across the map.
    fn point_light(&self, vertex: u32) -> f64 {
        1.0 - DEPTH * self.by_point * f64::from((vertex % 256).abs_diff(128)) / 128.0
    }

    fn chance_light(&self, index: u32) -> f64 {
        1.0 - DEPTH / 2.0 * self.by_chance * self.noise(!index)
    }

    /// From 0 up to 1.
    fn noise(&self, value: u32) -> f64 {
        let scramble = |bits: u64| (bits ^ bits >> 31).wrapping_mul(0xd6e8_feb8_6659_fd93);
        (scramble(scramble(u64::from(self.seed) << 32 | u64::from(value))) >> 32) as f64 / 2f64.powi(32)
    }
}

/// The lowest region that has the same colour.
pub(super) fn colour_number(region: u32) -> u32 {
    region.wrapping_sub(1) % PALETTE.len() as u32 + 1
}

pub(super) fn region_colour(region: u32) -> [u8; 3] {
    PALETTE[colour_number(region) as usize - 1]
}

pub(super) fn lit(colour: [u8; 3], light: f64) -> [u8; 3] {
    colour.map(|level| (f64::from(level) * light).round() as u8)
}
