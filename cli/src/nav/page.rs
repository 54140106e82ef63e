//! What `--view` shows of a world and a query.

use std::array::from_fn;
use std::path::Path;

use gabion_core::nav::{Occupancy, Search, World};
use gabion_core::voxel::{BitGrid, Window};
use gabion_core::{Aabb, Scalar};

use super::{Point, Setting, wide, wide_box};
use crate::view::{self, Layer, Page};

/// The most boxes in a layer. A larger octree is shown down to a coarser level.
const MOST_BOXES: usize = 150_000;
/// The most words in the grid of blocked voxels.
const MOST_WORDS: usize = 1 << 22;

/// The leaves that are blocked, or else empty, with mixed cubes of side `finest` as blocked. `None` if too many.
fn leaves(world: &World<'_>, blocked: bool, finest: u32) -> Option<Vec<[f64; 6]>> {
    let mut boxes = Vec::new();
    world.visit_octree::<f32>(&mut |cube, side, occupancy| {
        let is_leaf = occupancy != Occupancy::Mixed || side <= finest;
        if is_leaf && (occupancy != Occupancy::Empty) == blocked {
            boxes.push(wide_box(cube));
        }
        !is_leaf && boxes.len() <= MOST_BOXES
    });
    (boxes.len() <= MOST_BOXES).then_some(boxes)
}

/// The finest leaves that are few enough, and their least side.
fn finest_leaves(world: &World<'_>, blocked: bool, from_level: u32) -> (Vec<[f64; 6]>, u32) {
    (from_level..16).find_map(|level| Some((leaves(world, blocked, 1 << level)?, 1 << level))).unwrap_or_default()
}

/// A window of the blocked leaves as a grid, with voxels of `side` of the world's, unless that is too large.
pub fn as_grid(world: &World<'_>, side: u32, window: Window) -> Option<BitGrid<Vec<u64>>> {
    let mut grid =
        BitGrid::new(window, vec![0; window.word_count().ok().filter(|&words| words <= MOST_WORDS)?]).ok()?;
    let (origin, spacing) = (world.bounds::<f32>().min, world.spacing::<f32>());
    world.visit_octree::<f32>(&mut |cube, own_side, occupancy| {
        let [xs, ys, zs] = from_fn(|axis| {
            let [low, high] = [cube.min, cube.max].map(|at| ((at[axis] - origin[axis]) / spacing).round() as u32);
            let in_window = |at: u32| (at as i32 - window.min[axis]).clamp(0, window.size[axis] as i32) as u32;
            in_window(low / side)..in_window(high.div_ceil(side))
        });
        let is_leaf = occupancy != Occupancy::Mixed || own_side <= side;
        if is_leaf && occupancy != Occupancy::Empty {
            zs.clone().for_each(|z| ys.clone().for_each(|y| xs.clone().for_each(|x| grid.set([x, y, z], true))));
        }
        !(is_leaf || xs.is_empty() || ys.is_empty() || zs.is_empty())
    });
    Some(grid)
}

/// A page with the figures of a world whose blocked space will be shown in cubes of `side` voxels.
pub fn with_figures(name: &Path, world: &World<'_>, side: u32) -> Page {
    let mut page = Page::new(name.file_name().unwrap_or_default().to_string_lossy());
    let [x, y, z] = world.size();
    page.figure("Voxels", format_args!("{x} × {y} × {z}")).figure("Spacing", world.spacing::<f32>());
    page.figure("Cells", world.cell_count()).figure("Regions", world.region_count());
    for radius in world.radii::<f32>() {
        page.figure("Prepared radius", radius);
    }
    if side > 1 {
        page.note(format_args!("Blocked space is shown in cubes of {side} voxels, to keep the page small."));
    }
    page
}

/// The cells of an agent that reach into a box, each with its region. There are none where floats are too coarse.
pub fn cells(world: &World<'_>, radius: f32, within: &Aabb<f32>) -> Vec<(u32, [f64; 6])> {
    let mut cells = Vec::new();
    _ = world.visit_cells(radius, within, &mut |cell, region| cells.push((region, wide_box(cell))));
    cells
}

fn add_cells(layer: &mut Layer, world: &World<'_>) {
    for (region, cell) in cells(world, 0.0, &world.bounds()) {
        layer.colour(view::palette(region as usize + 1)).wire_boxes([cell]);
    }
}

fn page(name: &Path, world: &World<'_>, see_through: bool) -> Page {
    let (bounds, spacing) = (world.bounds::<f32>(), world.spacing::<f32>());
    let (blocked, side) = finest_leaves(world, true, 0);
    let mut page = with_figures(name, world, side);
    // Seen through, the outlines of many boxes add up to a blank, so a path is shown in their skin.
    let whole = Window::of_size(world.size().map(|voxels| voxels.div_ceil(side)));
    let skin = see_through.then(|| as_grid(world, side, whole)).flatten();
    if let Some(grid) = &skin {
        let layer = page.layer("Blocked voxels", view::GREY).opacity(0.3);
        layer.voxels(&grid.view(), wide(bounds.min), f64::from(spacing) * f64::from(side));
    }
    let octree = page.layer("Octree: blocked", view::GREY).boxes(blocked);
    if skin.is_some() {
        octree.hidden();
    }
    page.layer("Octree: empty", view::GREEN).hidden().opacity(0.3).wire_boxes(finest_leaves(world, false, 2).0);
    if !see_through && world.cell_count() as usize <= MOST_BOXES {
        add_cells(page.layer("Cells, by region", view::BLUE).hidden().opacity(0.6), world);
    }
    page.layer("Bounds", view::GREY).opacity(0.5).wire_boxes([wide_box(bounds)]);
    page
}

pub fn of_world(name: &Path, world: &World<'_>) -> Page {
    page(name, world, false)
}

pub fn of_query(setting: &Setting, world: &World<'_>) -> Page {
    let mut page = page(&setting.world, world, true);
    add_obstacles(&mut page, setting);
    page
}

pub fn add_obstacles(page: &mut Page, setting: &Setting) {
    if !setting.obstacle.is_empty() {
        page.layer("Obstacles", view::RED).opacity(0.6).boxes(setting.obstacle.iter().copied());
    }
}

pub fn add_nodes<S: Scalar>(page: &mut Page, search: &Search<'_, S>) {
    let (mut expanded, mut waiting) = (Vec::new(), Vec::new());
    search.visit_nodes(&mut |node, is_expanded| {
        if is_expanded { &mut expanded } else { &mut waiting }.push(wide_box(node));
    });
    page.layer("Expanded nodes", view::BLUE).opacity(0.6).wire_boxes(expanded.into_iter().take(MOST_BOXES));
    page.layer("Open nodes", view::YELLOW).hidden().opacity(0.4).wire_boxes(waiting.into_iter().take(MOST_BOXES));
}

pub fn add_paths<'a>(
    page: &mut Page,
    paths: impl IntoIterator<Item = &'a [Point]>,
    starts: impl IntoIterator<Item = Point>,
    goals: impl IntoIterator<Item = Point>,
) {
    let layer = page.layer("Path", view::ORANGE);
    for path in paths {
        layer.polyline(path.iter().copied());
    }
    page.layer("Start", view::GREEN).points(starts);
    page.layer("Goal", view::RED).points(goals);
}
