//! A tessellation on its grid, and its two plain files: JSON and OBJ.

use std::io::{self, BufWriter, Write};

use gabion_core::tess::{self, Triangle};
use serde::{Serialize, Serializer};

use super::grid::{Grid, in_units};
use super::validity::orient;
use crate::mesh::ObjWriter;

#[derive(Clone, Debug)]
pub struct Mesh {
    pub grid: Grid,
    /// On the lattice.
    pub vertices: Vec<[i32; 2]>,
    pub triangles: Vec<Triangle>,
}

/// Serializes as an array, without being one in memory.
struct Each<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Each<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

#[derive(Serialize)]
struct Document<V, T, R, C, L> {
    version: u32,
    cell_size: f64,
    origin: [f64; 2],
    root_size: [f64; 2],
    vertices: V,
    triangles: T,
    regions: R,
    cells: C,
    levels: L,
}

impl Mesh {
    /// The vertices in the map's coordinates.
    pub fn positions(&self) -> impl Iterator<Item = [f64; 2]> + Clone {
        self.vertices.iter().map(|&steps| self.grid.position(steps))
    }

    /// The region at a point of the map, or 0.
    pub fn region_at(&self, point: [f64; 2]) -> u32 {
        let point = self.grid.in_steps(point).map(in_units::<f32>);
        tess::region_at(&self.vertices, &self.triangles, point, &self.grid.options()).unwrap_or(0)
    }

    /// Whether, in the map's coordinates as doubles, no vertices merge and no triangle is flat or flipped.
    pub fn fits_f64(&self) -> bool {
        self.is_sound(self.positions().collect())
    }

    /// The same for 32-bit floats.
    pub fn fits_f32(&self) -> bool {
        self.is_sound(self.positions().map(|position| position.map(|value| f64::from(value as f32) + 0.0)).collect())
    }

    fn is_sound(&self, mut positions: Vec<[f64; 2]>) -> bool {
        let turns_left = |triangle: &Triangle| orient(triangle.vertices.map(|index| positions[index as usize])) > 0.0;
        if !(positions.as_flattened().iter().all(|value| value.is_finite()) && self.triangles.iter().all(turns_left)) {
            return false;
        }
        positions.sort_unstable_by_key(|position| position.map(f64::to_bits));
        positions.array_windows().all(|[one, next]| one != next)
    }

    /// Writes the file that `docs/formats/tessellation.md` describes.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let (grid, triangles) = (&self.grid, self.triangles.iter());
        let document = Document {
            version: 1,
            cell_size: grid.cell_size[0].max(grid.cell_size[1]),
            origin: grid.origin,
            root_size: grid.cell_size.map(|size| size * f64::from(1 << grid.depth())),
            vertices: Each(self.positions()),
            triangles: Each(triangles.clone().map(|triangle| triangle.vertices)),
            regions: Each(triangles.clone().map(|triangle| triangle.region)),
            cells: Each(triangles.clone().map(|triangle| triangle.cell.code)),
            levels: Each(triangles.map(|triangle| triangle.cell.level)),
        };
        // A buffer of a known type saves an indirect call for every number and comma.
        let mut out = BufWriter::with_capacity(1 << 16, out);
        serde_json::to_writer(&mut out, &document)?;
        writeln!(out)?;
        out.flush()
    }

    /// Writes an OBJ file in the plane z = 0, with a group and a material name for each region.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_obj(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut obj = ObjWriter::new(out);
        obj.positions(&Vec::from_iter(self.positions().map(|[x, y]| [x, y, 0.0])))?;
        for (region, faces) in self.grouped(|_, triangle| triangle.region) {
            let name = format!("region_{region}");
            obj.group(&name)?;
            obj.material(&name)?;
            obj.faces(&faces)?;
        }
        Ok(())
    }

    /// The triangles, by a key that is made of each one and its index.
    pub(super) fn grouped<K: Ord>(
        &self,
        key: impl Fn(usize, &Triangle) -> K,
    ) -> impl Iterator<Item = (K, Vec<[u32; 3]>)> {
        let mut groups = std::collections::BTreeMap::<K, Vec<[u32; 3]>>::new();
        for (index, triangle) in self.triangles.iter().enumerate() {
            groups.entry(key(index, triangle)).or_default().push(triangle.vertices);
        }
        groups.into_iter()
    }
}
