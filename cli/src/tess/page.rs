//! The page of `--view`: from above, or in 3D if there are heights.

use gabion_formats::tess::Role;

use super::{Args, Piece, Site};
use crate::view::{self, Page};

pub fn of(args: &Args, site: &Site, pieces: &[Piece], warnings: &[String]) -> Page {
    let mut page = Page::new(args.input.file_name().unwrap_or_default().display());
    let meshes = || pieces.iter().map(|piece| &piece.mesh);
    page.figure("Triangles", meshes().map(|mesh| mesh.triangles.len()).sum::<usize>());
    page.figure("Vertices", meshes().map(|mesh| mesh.vertices.len()).sum::<usize>()).figure("Grid", args.grid);
    if args.tile.is_some() {
        page.figure("Tiles", pieces.len());
    }
    match args.height_error {
        Some(error) => page.z_up().figure("Height error", error),
        None => page.top_down(),
    };
    for warning in warnings {
        page.note(warning);
    }

    let height = |steps| site.relief.as_ref().map_or(0.0, |relief| relief.height(steps));
    let divisor = height_divisor(site, meshes().flat_map(|mesh| &mesh.vertices).map(|&steps| height(steps)));
    if divisor > 1.0 {
        page.note(format!("The heights span more than the map, and are drawn at 1/{divisor}."));
    }
    let position = |steps| {
        let [x, y] = site.grid.position(steps);
        [x, y, height(steps) / divisor]
    };

    let (layer, shading) = (page.layer("Triangles", view::GREEN).edges(), args.shading());
    for mesh in meshes() {
        let positions = Vec::from_iter(mesh.vertices.iter().copied().map(position));
        let triangles = Vec::from_iter(mesh.triangles.iter().map(|triangle| triangle.vertices));
        let colours = mesh.triangles.iter().enumerate().map(|(index, triangle)| shading.colour(index, triangle));
        layer.coloured_triangles(&positions, &triangles, colours);
    }
    if args.tile.is_some() {
        let layer = page.layer("Seams", view::ORANGE);
        for edge in pieces.iter().flat_map(seam_edges) {
            layer.polyline(edge.map(position));
        }
    }
    // Borders that were clipped away would take over the view, and flat ones would run under the hills.
    if !site.grid.clips && site.relief.is_none() {
        let layer = page.layer("Input borders", view::RED).hidden();
        for border in &site.map.borders {
            let points = &site.map.points[border.points.clone()];
            let closing = points.first().filter(|_| !matches!(border.role, Role::Line { .. }));
            layer.polyline(points.iter().chain(closing).map(|&[x, y]| [x, y, 0.0]));
        }
    }
    page
}

/// The power of ten that keeps the hills lower than the map is long. Metres over degrees would be drawn as a needle.
fn height_divisor(site: &Site, heights: impl Iterator<Item = f64> + Clone) -> f64 {
    let [lowest, highest] = [f64::min, f64::max].map(|pick| heights.clone().reduce(pick).unwrap_or(0.0));
    let [low, high] = site.bounds;
    let longer = (high[0] - low[0]).max(high[1] - low[1]);
    10_f64.powf(((highest - lowest) / longer).log10().ceil().max(0.0))
}

/// The edges that lie on the west and the south wall of a tile, if another is there.
fn seam_edges(Piece { tile, mesh, .. }: &Piece) -> impl Iterator<Item = [[i32; 2]; 2]> {
    let walls = tile.map_or([0; 2], |tile| tile.corners(&mesh.grid)[0]);
    let edges = mesh.triangles.iter().flat_map(|triangle| {
        let [a, b, c] = triangle.vertices.map(|index| mesh.vertices[index as usize]);
        [[a, b], [b, c], [c, a]]
    });
    edges.filter(move |[from, to]| (0..2).any(|axis| walls[axis] > 0 && [from[axis], to[axis]] == [walls[axis]; 2]))
}
