//! A tessellation as binary glTF.
//!
//! All primitives share one list of vertices, so none is repeated. What changes from triangle to triangle, the region
//! and the cell's shade, is therefore in the materials, and only the rest is in the vertex colours.

use std::io::{self, Write};

use super::shade::{colour_number, lit, region_colour};
use super::{Ground, Shading};
use crate::glb::{Glb, Primitive};

impl Ground<'_> {
    /// Writes the mesh with normals and texture coordinates. With `on_lattice`, its vertices are in lattice steps,
    /// which 32-bit floats always hold, and its node scales and moves them into place. Tiles must agree on that.
    ///
    /// # Errors
    /// If `out` fails, or the file would pass 4 GiB.
    pub fn write_glb(&self, out: &mut dyn Write, shading: &Shading, on_lattice: bool) -> io::Result<()> {
        let (mesh, [width, depth]) = (self.mesh, self.mesh.grid.step());
        // Heights are in steps too, so that square cells get a uniform scale, which every engine can apply.
        let scale = if on_lattice { [width, depth, width] } else { [1.0; 3] };
        let position = |steps @ [x, y]: [i32; 2]| match on_lattice {
            true => self.to_axes([x.into(), y.into(), self.height(steps) / scale[2]]),
            false => self.position(steps),
        };
        let positions = Vec::from_iter(mesh.vertices.iter().map(|&steps| position(steps).map(|value| value as f32)));
        let normals = self.normals(scale);
        let uvs = Vec::from_iter(self.uvs().map(|[u, v]| [u as f32, (1.0 - v) as f32]));
        let colours = Vec::from_iter((0..).zip(&mesh.vertices).map(|(index, &steps)| {
            // A vertex on a seam has another index in each tile.
            let light = if self.tile.is_some() { shading.place_light(steps) } else { shading.vertex_light(index) };
            lit([u8::MAX; 3], light)
        }));

        // Without shades every region has a material. With them, regions of one colour share, which bounds the count.
        let family = |region| if shading.by_cell == 0.0 { region } else { colour_number(region) };
        let groups: Vec<_> =
            mesh.grouped(|_, triangle| (family(triangle.region), shading.cell_shade(triangle.cell))).collect();
        let mut glb = Glb::default();
        let primitives = Vec::from_iter(groups.iter().map(|&((region, shade), ref triangles)| {
            let name = if shading.by_cell == 0.0 {
                format!("region_{region}")
            } else {
                format!("colour_{region}_shade_{shade}")
            };
            let mut primitive = Primitive::new(&positions, triangles);
            (primitive.normals, primitive.uvs, primitive.colours) = (&normals, &uvs, &colours);
            primitive.material = Some(glb.material(&name, lit(region_colour(region), shading.cell_light(shade))));
            primitive
        }));

        let name = self.name();
        let content = glb.mesh(&name, &primitives);
        let node = glb.node(&name, content);
        if on_lattice {
            let [x, y] = mesh.grid.origin;
            glb.place(node, self.to_axes([x, y, 0.0]), [0.0, 0.0, 0.0, 1.0], self.to_axes(scale).map(f64::abs));
        }
        glb.write(out)
    }
}
