//! A tessellation as Wavefront OBJ.

use std::io::{self, Write};

use super::Ground;
use crate::mesh::ObjWriter;

impl Ground<'_> {
    /// Writes normals, texture coordinates, and a group and a material name for each region. A tile is a named object.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_obj(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut obj = ObjWriter::new(out);
        if self.tile.is_some() {
            obj.object(&self.name())?;
        }
        obj.positions(&Vec::from_iter(self.mesh.vertices.iter().map(|&steps| self.position(steps))))?;
        obj.uvs(&Vec::from_iter(self.uvs().map(|uv| uv.map(|share| share as f32))))?;
        obj.normals(&self.normals([1.0; 3]))?;
        for (region, faces) in self.mesh.grouped(|_, triangle| triangle.region) {
            let name = format!("region_{region}");
            obj.group(&name)?;
            obj.material(&name)?;
            obj.faces(&faces)?;
        }
        Ok(())
    }
}
