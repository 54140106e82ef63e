//! A tessellation as an SVG picture, north up. Its coordinates are lattice steps, so they are exact.

use std::io::{self, Write};

use super::{Ground, Shading};

/// The longer side of the picture.
const PIXELS: f64 = 1024.0;

impl Ground<'_> {
    /// Writes a group for each region, with a path for each of its shades. The picture of a tile is its square.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_svg(&self, out: &mut dyn Write, shading: &Shading) -> io::Result<()> {
        let mesh = self.mesh;
        let extreme = |pick: fn(i32, i32) -> i32| {
            mesh.vertices.iter().copied().reduce(|a, b| [pick(a[0], b[0]), pick(a[1], b[1])]).unwrap_or_default()
        };
        let [[west, south], [east, north]] =
            self.tile.map_or_else(|| [extreme(i32::min), extreme(i32::max)], |tile| tile.corners(&mesh.grid));
        let (across, down) = ((east - west).max(1), (north - south).max(1));
        let size = [f64::from(across) * mesh.grid.step()[0], f64::from(down) * mesh.grid.step()[1]];
        let [width, height] = size.map(|side| (side / size[0].max(size[1]) * PIXELS).max(1.0));
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.2}" height="{height:.2}" viewBox="0 0 {across} {down}" preserveAspectRatio="none" stroke-linejoin="round" stroke-width="0.6">"#
        )?;
        // A hairline of each path's own colour hides the seams that antialiasing leaves between paths.
        writeln!(
            out,
            "<style>path {{ fill: currentColor; stroke: currentColor; vector-effect: non-scaling-stroke }}</style>"
        )?;

        let groups: Vec<_> =
            mesh.grouped(|index, triangle| (triangle.region, shading.colour(index, triangle))).collect();
        for paths in groups.chunk_by(|one, next| one.0.0 == next.0.0) {
            writeln!(out, r#"<g id="region_{}">"#, paths[0].0.0)?;
            for ((_, [red, green, blue]), triangles) in paths {
                write!(out, r##"<path color="#{red:02x}{green:02x}{blue:02x}" d=""##)?;
                for triangle in triangles {
                    let [[ax, ay], [bx, by], [cx, cy]] = triangle.map(|index| mesh.vertices[index as usize]);
                    write!(out, "M{} {}l{} {} {} {}z", ax - west, north - ay, bx - ax, ay - by, cx - bx, by - cy)?;
                }
                writeln!(out, r#""/>"#)?;
            }
            writeln!(out, "</g>")?;
        }
        writeln!(out, "</svg>")
    }
}
