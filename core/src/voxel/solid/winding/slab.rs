//! Cuts a window into slabs that fit a band, and says where their rows lie in the band and in the grid.
//!
//! Rays run within layers, and layers are stacked along z; along y if the rays run along z.

use crate::base::invariant::Invariant;
use crate::voxel::grid::Window;
use crate::voxel::lattice::STEPS;
use crate::voxel::triangle::Triangle;

/// How a band holds this many layers: with one more voxel along the rays, for crossings past the last.
fn layout(window: &Window, axis: usize, layers: u32) -> Window {
    let [x, y, z] = window.size;
    Window::of_size(match axis {
        0 => [x + 1, y, layers],
        1 => [x, y + 1, layers],
        _ => [x, layers, z + 1],
    })
}

/// The words of a band that one layer takes.
pub(super) fn layer_words(window: &Window, axis: usize) -> usize {
    layout(window, axis, 1).all_words()
}

/// The axis along which the layers are stacked.
fn across(axis: usize) -> usize {
    if axis == 2 { 1 } else { 2 }
}

/// Some layers, whose rays are cast together.
pub(super) struct Slab {
    /// The axis of the rays.
    pub axis: usize,
    /// Its voxels on the lattice.
    pub window: Window,
    /// Its voxels in the band.
    pub layout: Window,
    /// Its first layer in the grid.
    start: u32,
}

impl Slab {
    /// As many layers of `whole` as fit a band of `band_words`. `None` past the last layer.
    pub fn starting_at(start: u32, whole: &Window, axis: usize, band_words: usize) -> Option<Self> {
        let left = whole.size[across(axis)].checked_sub(start).filter(|&left| left > 0)?;
        let room = band_words.checked_div(layer_words(whole, axis)).filter(|&room| room > 0).surely_or(1);
        let (mut window, layers) = (*whole, room.min(left as usize) as u32);
        window.min[across(axis)] += start as i32;
        window.size[across(axis)] = layers;
        Some(Self { axis, window, layout: layout(whole, axis, layers), start })
    }

    pub fn thickness(&self) -> usize {
        self.window.size[across(self.axis)] as usize
    }

    /// The first layer of the next slab.
    pub fn end(&self) -> u32 {
        self.start + self.thickness() as u32
    }

    /// Whether a triangle reaches these layers.
    pub fn meets(&self, [a, b, c]: &Triangle) -> bool {
        let across = across(self.axis);
        let low = self.window.min[across] * STEPS;
        let high = low + self.window.size[across] as i32 * STEPS;
        a[across].max(b[across]).max(c[across]) >= low && a[across].min(b[across]).min(c[across]) <= high
    }

    pub fn layer(&self, index: usize, grid: &Window) -> Layer {
        let rows_of = |window: &Window, layer: usize| match self.axis {
            2 => Rows { first: window.row_start(layer, 0), stride: window.row_start(0, 1) },
            _ => Rows { first: window.row_start(0, layer), stride: window.row_start(1, 0) },
        };
        Layer {
            in_band: rows_of(&self.layout, index),
            in_grid: rows_of(grid, self.start as usize + index),
            rows: self.window.size[if self.axis == 2 { 2 } else { 1 }] as usize,
            band_words: self.layout.row_words(),
            grid_words: self.window.row_words(),
        }
    }
}

/// One layer of a slab.
pub(super) struct Layer {
    pub in_band: Rows,
    pub in_grid: Rows,
    /// Its rows in the grid. If the rays cross them, the band has one more.
    pub rows: usize,
    /// The words of a row. If the rays run along it, the band may have one more.
    pub band_words: usize,
    pub grid_words: usize,
}

/// Where the rows of a layer start, in words.
#[derive(Clone, Copy)]
pub(super) struct Rows {
    first: usize,
    stride: usize,
}

impl Rows {
    pub fn start(self, row: usize) -> usize {
        self.first + row * self.stride
    }
}
