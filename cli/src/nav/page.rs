//! What `--view` shows of a world and a query.

use std::path::Path;

use gabion_core::Scalar;
use gabion_core::nav::{Occupancy, Search, World};
use gabion_core::voxel::{BitGrid, Window};

use super::{Point, Setting, wide, wide_box};
use crate::view::{self, Page};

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

/// The blocked leaves as one grid, with voxels of `side` of the world's, unless that is too large.
fn as_grid(world: &World<'_>, side: u32) -> Option<BitGrid<Vec<u64>>> {
    let window = Window::of_size(world.size().map(|voxels| voxels.div_ceil(side)));
    let mut grid =
        BitGrid::new(window, vec![0; window.word_count().ok().filter(|&words| words <= MOST_WORDS)?]).ok()?;
    let (origin, spacing) = (world.bounds::<f32>().min, world.spacing::<f32>() * side as f32);
    let index = |point: [f32; 3]| [0, 1, 2].map(|axis| ((point[axis] - origin[axis]) / spacing).round() as u32);
    world.visit_octree::<f32>(&mut |cube, own_side, occupancy| {
        let is_leaf = occupancy != Occupancy::Mixed || own_side <= side;
        if is_leaf && occupancy != Occupancy::Empty {
            let [xs, ys, zs] =
                [0, 1, 2].map(|axis| index(cube.min)[axis]..index(cube.max)[axis].max(index(cube.min)[axis] + 1));
            zs.for_each(|z| ys.clone().for_each(|y| xs.clone().for_each(|x| grid.set([x, y, z], true))));
        }
        !is_leaf
    });
    Some(grid)
}

fn page(name: &Path, world: &World<'_>, see_through: bool) -> Page {
    let mut page = Page::new(name.file_name().unwrap_or_default().to_string_lossy());
    let ([x, y, z], bounds, spacing) = (world.size(), world.bounds::<f32>(), world.spacing::<f32>());
    page.figure("Voxels", format_args!("{x} × {y} × {z}")).figure("Spacing", spacing);
    page.figure("Cells", world.cell_count()).figure("Regions", world.region_count());
    let (blocked, side) = finest_leaves(world, true, 0);
    if side > 1 {
        page.note(format_args!("Blocked space is shown in cubes of {side} voxels, to keep the page small."));
    }
    // Seen through, the outlines of many boxes add up to a blank, so a path is shown in their skin.
    let skin = see_through.then(|| as_grid(world, side)).flatten();
    if let Some(grid) = &skin {
        let layer = page.layer("Blocked voxels", view::GREY).opacity(0.3);
        layer.voxels(&grid.view(), wide(bounds.min), f64::from(spacing) * f64::from(side));
    }
    let octree = page.layer("Octree: blocked", view::GREY).boxes(blocked);
    if skin.is_some() {
        octree.hidden();
    }
    page.layer("Octree: empty", view::GREEN).hidden().opacity(0.3).wire_boxes(finest_leaves(world, false, 2).0);
    page.layer("Bounds", view::GREY).opacity(0.5).wire_boxes([wide_box(bounds)]);
    page
}

pub fn of_world(name: &Path, world: &World<'_>) -> Page {
    page(name, world, false)
}

pub fn of_query(setting: &Setting, world: &World<'_>) -> Page {
    let mut page = page(&setting.world, world, true);
    if !setting.obstacle.is_empty() {
        page.layer("Obstacles", view::RED).opacity(0.6).boxes(setting.obstacle.iter().copied());
    }
    page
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
