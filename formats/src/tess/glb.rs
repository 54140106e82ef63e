//! A tessellation as binary glTF.
//!
//! All primitives share one list of vertices, so none is repeated. What changes from triangle to triangle, the region
//! and the cell's shade, is therefore in the materials, and only the rest is in the vertex colours.

use std::io::{self, Write};

use super::shade::{colour_number, lit, region_colour};
use super::{Mesh, Shading};
use crate::glb::{Glb, Primitive};

impl Mesh {
    /// Writes the mesh in the plane z = 0. With `on_lattice`, its vertices are whole lattice steps, which 32-bit floats
    /// always hold, and its node scales and moves them into place.
    ///
    /// # Errors
    /// If `out` fails, or the file would pass 4 GiB.
    pub fn write_glb(&self, out: &mut dyn Write, shading: &Shading, on_lattice: bool) -> io::Result<()> {
        let position = |&steps: &[i32; 2]| if on_lattice { steps.map(f64::from) } else { self.grid.position(steps) };
        let positions: Vec<[f32; 3]> =
            self.vertices.iter().map(position).map(|[x, y]| [x as f32, y as f32, 0.0]).collect();
        let normals = vec![[0.0, 0.0, 1.0]; positions.len()];
        let grey = |vertex| lit([u8::MAX; 3], shading.point_light(vertex) * shading.chance_light(vertex));
        let colours: Vec<[u8; 3]> = (0..positions.len() as u32).map(grey).collect();

        // Without shades every region has a material. With them, regions of one colour share, which bounds the count.
        let family = |region| if shading.by_cell == 0.0 { region } else { colour_number(region) };
        let groups: Vec<_> =
            self.grouped(|_, triangle| (family(triangle.region), shading.cell_shade(triangle.cell))).collect();
        let mut glb = Glb::default();
        let primitives = Vec::from_iter(groups.iter().map(|&((region, shade), ref triangles)| {
            let name = if shading.by_cell == 0.0 {
                format!("region_{region}")
            } else {
                format!("colour_{region}_shade_{shade}")
            };
            let mut primitive = Primitive::new(&positions, triangles);
            (primitive.normals, primitive.colours) = (&normals, &colours);
            primitive.material = Some(glb.material(&name, lit(region_colour(region), shading.cell_light(shade))));
            primitive
        }));

        let mesh = glb.mesh("ground", &primitives);
        let node = glb.node("ground", mesh);
        if on_lattice {
            let ([x, y], [width, height]) = (self.grid.origin, self.grid.step());
            glb.place(node, [x, y, 0.0], [0.0, 0.0, 0.0, 1.0], [width, height, width]);
        }
        glb.write(out)
    }
}
