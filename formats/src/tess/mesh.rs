//! A tessellation on its grid.

use std::io::{self, Write};

use gabion_core::tess::{self, Triangle};

use super::validity::orient;
use super::{Grid, Ground, Shading};

#[derive(Clone, Debug)]
pub struct Mesh {
    pub grid: Grid,
    /// On the lattice.
    pub vertices: Vec<[i32; 2]>,
    pub triangles: Vec<Triangle>,
}

impl Mesh {
    /// The vertices in the map's coordinates.
    pub fn positions(&self) -> impl Iterator<Item = [f64; 2]> + Clone {
        self.vertices.iter().map(|&steps| self.grid.position(steps))
    }

    /// The region at a point of the map, or 0.
    pub fn region_at(&self, point: [f64; 2]) -> u32 {
        let mut options = self.grid.options::<f32>();
        // The search that allows for flipped edges finds the triangles of any mesh.
        options.delaunay = true;
        tess::region_at(&self.vertices, &self.triangles, self.grid.point(point), &options).unwrap_or(0)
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

    /// [`Ground::write_json`], for flat ground in one piece.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        Ground::alone(self).write_json(out)
    }

    /// [`Ground::write_obj`], for the same.
    pub fn write_obj(&self, out: &mut dyn Write) -> io::Result<()> {
        Ground::alone(self).write_obj(out)
    }

    /// [`Ground::write_glb`], for the same.
    pub fn write_glb(&self, out: &mut dyn Write, shading: &Shading, on_lattice: bool) -> io::Result<()> {
        Ground::alone(self).write_glb(out, shading, on_lattice)
    }

    /// [`Ground::write_svg`], for the same.
    pub fn write_svg(&self, out: &mut dyn Write, shading: &Shading) -> io::Result<()> {
        Ground::alone(self).write_svg(out, shading)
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
