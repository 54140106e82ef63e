//! Meshes and sparks with micromath's quick inverse square root in the place of the exact one.

use micromath::F32;

use super::direction::UNIT_LENGTH;
use super::mesh::{MeshSize, Vertex};
use super::pieces::Piece;
use super::spark::Spark;
use crate::Error;

impl Piece<f32> {
    /// [`Piece::mesh`] with its unit vectors estimated in floating point. Normals, widths and UVs are within 0.5% of
    /// the exact ones. Pieces meshed by this call have no seam between them either.
    pub fn mesh_approx(&self, vertices: &mut [Vertex<f32>], indices: &mut [u16]) -> Result<MeshSize, Error> {
        self.mesh_with(normalize, vertices, indices)
    }

    /// [`Piece::next_spark`] with the same timing, and a place and direction within 0.005 of the exact ones.
    pub fn next_spark_approx(&self, after: u64, interval: u32) -> Result<Option<Spark<f32>>, Error> {
        self.next_spark_with(normalize, after, interval)
    }
}

fn normalize(vector: &[i32; 3]) -> [i32; 3] {
    let [x, y, z] = [vector[0] as f32, vector[1] as f32, vector[2] as f32];
    let square = x * x + y * y + z * z;
    // The estimate is within 4%, and one round of Newton's method brings it within 0.2%.
    let estimate = F32(square).invsqrt().0;
    let scale = estimate * (1.5 - 0.5 * square * estimate * estimate) * UNIT_LENGTH as f32;
    [(x * scale) as i32, (y * scale) as i32, (z * scale) as i32]
}
