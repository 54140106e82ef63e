//! Writers of collision boxes: JSON, OBJ, and the two forms that Luanti takes.

mod luanti;

use std::io::{self, Write};

pub use luanti::{REACH, write_box, write_lua};

use crate::mesh::ObjWriter;

/// A box as `[x0, y0, z0, x1, y1, z1]` in the mesh's coordinates, with the node that holds it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NodeBox {
    pub corners: [f64; 6],
    pub node: [i32; 3],
}

/// Writes `{"version": 1, "boxes": […]}`, a box a line.
pub fn write_json(out: &mut dyn Write, boxes: &[NodeBox]) -> io::Result<()> {
    write!(out, "{{\"version\": 1, \"boxes\": [")?;
    for (index, item) in boxes.iter().enumerate() {
        write!(out, "{}\n  ", if index == 0 { "" } else { "," })?;
        serde_json::to_writer(&mut *out, &item.corners)?;
    }
    writeln!(out, "\n]}}")
}

/// Writes each box as an object of six quads.
pub fn write_obj(out: &mut dyn Write, boxes: &[NodeBox]) -> io::Result<()> {
    const SIDES: [[u32; 4]; 6] = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let mut obj = ObjWriter::new(out);
    for (index, item) in boxes.iter().enumerate() {
        let corner = |bits: usize| std::array::from_fn(|axis| item.corners[axis + 3 * (bits >> axis & 1)]);
        obj.object(&format!("box_{index}"))?;
        obj.positions(&std::array::from_fn::<[f64; 3], 8, _>(corner))?;
        obj.faces(&SIDES)?;
    }
    Ok(())
}
