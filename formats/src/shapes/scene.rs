//! Writes parts as the named objects of an OBJ file, or the nodes of a GLB.

use std::array::from_fn;
use std::io::{self, Write};

use super::names::one_word;
use super::{Names, Part};
use crate::glb::{Glb, Primitive};
use crate::mesh::{Mesh, ObjWriter, bounds_of};

const GREY: [u8; 3] = [190, 196, 206];

/// An object more than this many times its size from the origin is placed by its node, since floats would blur it.
/// Nearer ones are not, so that they also meet in an importer that ignores nodes.
const FAR_OUT: f64 = 256.0;

/// The parts of a mesh, under its name.
#[derive(Clone, Copy, Debug)]
pub struct Scene<'a> {
    pub name: &'a str,
    pub names: Names,
    /// It is written for Unreal only, which takes a part for a collision shape only beside the mesh that it names.
    pub mesh: &'a Mesh,
    pub parts: &'a [Part],
}

struct Object<'a> {
    name: String,
    positions: &'a [[f64; 3]],
    triangles: Vec<[u32; 3]>,
}

impl Scene<'_> {
    pub fn write_obj(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut obj = ObjWriter::new(out);
        for Object { name, positions, triangles } in self.objects() {
            obj.object(&name)?;
            if self.names == Names::Unreal {
                // It reads groups, and ignores objects.
                obj.group(&name)?;
            }
            obj.positions(positions)?;
            obj.faces(&triangles)?;
        }
        Ok(())
    }

    pub fn write_glb(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut glb = Glb::default();
        let material = glb.material("plain", GREY);
        for Object { name, positions, triangles } in self.objects() {
            let [low, high] = bounds_of(positions);
            let size = (0..3).map(|axis| high[axis] - low[axis]).fold(0.0, f64::max);
            let is_far_out = low.iter().any(|part| part.abs() > FAR_OUT * size);
            let origin = if is_far_out { low } else { [0.0; 3] };
            let positions = Vec::from_iter(positions.iter().map(|at| from_fn(|axis| (at[axis] - origin[axis]) as f32)));
            let mut primitive = Primitive::new(&positions, &triangles);
            primitive.material = Some(material);
            let mesh = glb.mesh(&name, &[primitive]);
            let node = glb.node(&name, mesh);
            if is_far_out {
                glb.place(node, origin, [0.0, 0.0, 0.0, 1.0], [1.0; 3]);
            }
        }
        glb.write(out)
    }

    fn objects(&self) -> impl Iterator<Item = Object<'_>> {
        let name = one_word(self.name);
        let drawn = (self.names == Names::Unreal).then(|| Object {
            name: name.clone(),
            positions: &self.mesh.positions,
            triangles: self.mesh.triangles.iter().copied().filter(|[a, b, c]| a != b && b != c && c != a).collect(),
        });
        drawn.into_iter().chain(self.parts.iter().enumerate().map(move |(number, part)| Object {
            name: self.names.of_part(&name, number, part),
            positions: &part.vertices,
            triangles: part.triangles(),
        }))
    }
}
