//! The page of `gabion shapes`.

use std::fmt::Display;

use gabion_formats::mesh::Mesh;

use super::advice::rounded_up;
use super::fitted::Fitted;
use crate::view::{self, Page};

pub fn build(title: impl Display, mesh: &Mesh, fitted: &Fitted, warnings: &[String]) -> Page {
    let mut page = Page::new(title);
    page.figure("Parts", fitted.parts.len()).figure("Most faces", fitted.most_faces());
    if let Some(distance) = fitted.distance {
        page.figure("Distance", rounded_up(distance));
    }
    fitted.totals.show(&mut page);
    warnings.iter().for_each(|warning| _ = page.note(warning));

    page.layer("Mesh", view::GREY).opacity(0.3).triangles(&mesh.positions, &mesh.triangles);
    let layer = page.layer("Parts", view::BLUE);
    for (index, part) in fitted.parts.iter().enumerate() {
        layer.colour(view::palette(index)).triangles(&part.vertices, &part.triangles());
        for face in &part.faces {
            layer.outline(face.iter().map(|&corner| part.vertices[corner as usize]));
        }
    }
    page.layer("Centre of mass", view::RED).hidden().points([fitted.mass.center]);
    page
}
