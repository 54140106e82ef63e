//! Boxes as Luanti takes them: measured from their node, with x mirrored as the engine mirrors an OBJ.

use std::io::{self, Write};

use super::NodeBox;

/// How far a node's boxes may reach.
pub const REACH: f64 = 1.45;

/// Writes the file that the autobox and gabion mods read. The boxes come node by node, the parent's first.
pub fn write_box(out: &mut dyn Write, boxes: &[NodeBox]) -> io::Result<()> {
    let mut groups: Vec<&[NodeBox]> = boxes.chunk_by(|a, b| a.node == b.node).collect();
    if boxes.first().is_none_or(|first| first.node != [0; 3]) {
        groups.insert(0, &[]);
    }
    writeln!(out, "return {{version = 1, numNodes = {}, nodes = {{", groups.len())?;
    for group in groups {
        let [x, y, z] = group.first().map_or([0; 3], |first| first.node);
        writeln!(out, "  {{position = {{x = {}, y = {y}, z = {z}}}, boxTable = {{", -x)?;
        write_rows(out, group)?;
        writeln!(out, "  }}}},")?;
    }
    writeln!(out, "}}}}")
}

/// Writes the boxes of one node as a table for its definition.
pub fn write_lua(out: &mut dyn Write, boxes: &[NodeBox]) -> io::Result<()> {
    writeln!(out, "-- A node's collision_box or selection_box. Paste the table, or load this file with dofile.")?;
    writeln!(out, "return {{\n  type = \"fixed\",\n  fixed = {{")?;
    write_rows(out, boxes)?;
    writeln!(out, "  }},\n}}")
}

fn write_rows(out: &mut dyn Write, boxes: &[NodeBox]) -> io::Result<()> {
    for item in boxes {
        let [x0, y0, z0, x1, y1, z1] = std::array::from_fn(|part| item.corners[part] - f64::from(item.node[part % 3]));
        // Five decimals are finer than the engine's own floats a few thousand nodes out. Far from
        // the parent, rounding alone can carry a side past the reach.
        let row = [-x1, y0, z0, -x0, y1, z1]
            .map(|value| ((value.clamp(-REACH, REACH) * 1e5).round() / 1e5 + 0.0).to_string());
        writeln!(out, "    {{{}}},", row.join(", "))?;
    }
    Ok(())
}
