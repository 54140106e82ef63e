//! The page of `gabion boxes`.

use std::borrow::Cow;
use std::fmt::Display;

use anyhow::Result;
use gabion_core::voxel::{self, Lattice, Options, Thin};
use gabion_formats::mesh::Mesh;

use super::fitted::Fitted;
use crate::context::scalar;
use crate::view::{self, Layer, Page};
use crate::working_mesh::{Frame, WorkingMesh};

/// More would make the page too large to open.
const OBJECTS_WITH_VOXELS: usize = 16;

pub fn build(title: impl Display, objects: &[Cow<'_, Mesh>], fitted: &Fitted, warnings: &[String]) -> Result<Page> {
    let mut page = Page::new(title);
    page.figure("Boxes", fitted.boxes.len());
    if fitted.nodes > 0 {
        page.figure("Nodes", fitted.nodes);
    }
    fitted.totals.show(&mut page);
    warnings.iter().for_each(|warning| _ = page.note(warning));

    let layer = page.layer("Mesh", view::GREY);
    objects.iter().for_each(|object| _ = layer.triangles(&object.positions, &object.triangles));
    let layer = page.layer("Voxels", view::ORANGE).hidden();
    for (object, fit) in objects.iter().zip(&fitted.objects).take(OBJECTS_WITH_VOXELS) {
        add_voxels(layer, object, fit.spacing)?;
    }
    let groups = || fitted.boxes.chunk_by(|a, b| fitted.nodes > 0 && a.node == b.node).enumerate();
    let layer = page.layer("Boxes", view::BLUE).opacity(0.55);
    for (index, group) in groups() {
        layer.colour(view::palette(index)).boxes(group.iter().map(|item| item.corners));
    }
    if fitted.nodes > 0 {
        let cube = |node: [i32; 3]| std::array::from_fn(|part| f64::from(node[part % 3]) + (part / 3) as f64 - 0.5);
        let layer = page.layer("Nodes", view::GREY).wire_boxes([cube([0; 3])]);
        for (index, group) in groups().filter(|(_, group)| group[0].node != [0; 3]) {
            layer.colour(view::palette(index)).wire_boxes([cube(group[0].node)]).points([group[0].node.map(f64::from)]);
        }
    }
    Ok(page)
}

fn add_voxels(layer: &mut Layer, mesh: &Mesh, spacing: f64) -> Result<()> {
    let frame = Frame::around(mesh.bounds())?;
    let working = WorkingMesh::<f32>::new(mesh, &frame)?;
    let bounds = voxel::bounds(&working.mesh())?;
    let (lattice, window) = Lattice::with_spacing(&bounds, scalar(spacing * frame.scale, "the spacing")?)?;
    let mut options = Options::default();
    options.thin = Thin::All;
    let (grid, _) = working.voxelize(&lattice, window, options)?;
    let (origin, spacing) = frame.lattice_back(&lattice);
    layer.voxels(&grid.view(), origin, spacing);
    Ok(())
}
