//! Writers of convex parts: JSON, and OBJ or GLB with the names that an engine looks for.

mod names;
mod scene;

use std::io::{self, Write};

pub use names::Names;
pub use scene::Scene;
use serde::Serialize;

/// A convex part, in the mesh's coordinates.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Part {
    pub vertices: Vec<[f64; 3]>,
    /// For each face, its outward normal and an offset. Points of the part have `normal · point <= offset`.
    pub planes: Vec<[f64; 4]>,
    /// Indices into `vertices`, counter-clockwise from outside.
    pub faces: Vec<Vec<u32>>,
    #[serde(flatten)]
    pub oriented_box: Option<OrientedBox>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct OrientedBox {
    pub center: [f64; 3],
    pub half_size: [f64; 3],
    /// From the box's axes to the mesh's: a unit quaternion as x, y, z, w.
    pub rotation: [f64; 4],
}

/// Parts as one body of density 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Mass {
    pub volume: f64,
    pub center: [f64; 3],
    /// About `center`, along the mesh's axes.
    pub inertia: [[f64; 3]; 3],
}

impl Part {
    /// Each face as a fan from its first corner.
    ///
    /// Unreal finds a box's sides by each triangle's first corner, and drops the box if rounding sets two apart.
    pub fn triangles(&self) -> Vec<[u32; 3]> {
        let fans = self.faces.iter().flat_map(|face| face.windows(2).skip(1).map(|ends| [face[0], ends[0], ends[1]]));
        fans.collect()
    }
}

/// Writes `{"version": 1, "parts": […], "mass": {…}}`, a part a line.
pub fn write_json(out: &mut dyn Write, parts: &[Part], mass: &Mass) -> io::Result<()> {
    write!(out, "{{\"version\": 1, \"parts\": [")?;
    for (index, part) in parts.iter().enumerate() {
        write!(out, "{}\n  ", if index == 0 { "" } else { "," })?;
        serde_json::to_writer(&mut *out, part)?;
    }
    writeln!(out, "\n], \"mass\": {}}}", serde_json::to_string(mass)?)
}
