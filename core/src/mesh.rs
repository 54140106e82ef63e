//! The caller's triangles, which several modules take.

use crate::{Error, Scalar, Strided};
#[cfg(feature = "voxel")]
use crate::{base::FAST_PATHS, math::vector::cross, math::vector::dot};

/// Which vertices make each triangle.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Indices<'a> {
    /// Every three vertices in a row.
    None,
    /// Three 16-bit indices each.
    U16(&'a [[u16; 3]]),
    /// Three 32-bit indices each.
    U32(&'a [[u32; 3]]),
}

/// A triangle mesh in the caller's buffers.
#[derive(Clone, Copy, Debug)]
pub struct Mesh<'a, S> {
    vertices: Strided<'a, [S; 3]>,
    indices: Indices<'a>,
    transform: Option<&'a [[S; 4]; 3]>,
}

impl<'a, S: Scalar> Mesh<'a, S> {
    /// A mesh from packed vertices and 32-bit indices.
    pub fn new(vertices: &'a [[S; 3]], triangles: &'a [[u32; 3]]) -> Self {
        Self::strided(vertices.into(), Indices::U32(triangles))
    }

    /// A mesh from any vertex and index buffers.
    pub fn strided(vertices: Strided<'a, [S; 3]>, indices: Indices<'a>) -> Self {
        Self { vertices, indices, transform: None }
    }

    /// The mesh under an affine transform, given as three rows: x′ = `rows[0]` · (x, y, z, 1), and so on.
    #[must_use]
    pub fn transformed(self, rows: &'a [[S; 4]; 3]) -> Self {
        Self { transform: Some(rows), ..self }
    }

    /// The number of triangles.
    pub fn triangle_count(&self) -> usize {
        match self.indices {
            Indices::None => self.vertices.len() / 3,
            Indices::U16(triangles) => triangles.len(),
            Indices::U32(triangles) => triangles.len(),
        }
    }

    /// The corners of one of the triangles, transformed.
    ///
    /// # Errors
    /// [`Error::BadIndex`] if the triangle or a vertex does not exist; [`Error::NotFinite`] or [`Error::OutOfRange`] from
    /// the transform.
    #[inline]
    pub fn corners(&self, triangle: usize) -> Result<[[S; 3]; 3], Error> {
        let indices = match self.indices {
            Indices::None => (triangle < usize::MAX / 3).then(|| [3 * triangle, 3 * triangle + 1, 3 * triangle + 2]),
            Indices::U16(all) => all.get(triangle).map(|three| three.map(usize::from)),
            Indices::U32(all) => all.get(triangle).map(|three| three.map(|index| index as usize)),
        };
        let [a, b, c] = indices.ok_or(Error::BadIndex)?;
        let vertex = |index| self.vertices.get(index).ok_or(Error::BadIndex);
        let corners = [vertex(a)?, vertex(b)?, vertex(c)?];
        match self.transform {
            None => Ok(corners),
            Some(rows) => transform_corners(rows, corners),
        }
    }

    /// Calls `visit(n, corners)` for `count` triangles from `first` on, and looks at the kind of mesh only once.
    #[inline(always)]
    #[cfg(feature = "voxel")]
    pub(crate) fn gather(
        &self,
        first: usize,
        count: usize,
        mut visit: impl FnMut(usize, [[S; 3]; 3]),
    ) -> Result<(), Error> {
        if FAST_PATHS && let (Indices::U32(all), None) = (self.indices, self.transform) {
            let vertex = |index: u32| self.vertices.get(index as usize).ok_or(Error::BadIndex);
            for (n, &[a, b, c]) in all.iter().skip(first).take(count).enumerate() {
                visit(n, [vertex(a)?, vertex(b)?, vertex(c)?]);
            }
            return Ok(());
        }
        for n in 0..count {
            visit(n, self.corners(first + n)?);
        }
        Ok(())
    }

    /// Whether the transform turns the mesh inside out.
    #[cfg(feature = "voxel")]
    pub(crate) fn is_mirrored(&self) -> bool {
        // Only the determinant's sign matters, so each row may be scaled on its own.
        self.transform.is_some_and(|[x, y, z]| dot(scaled_row(x), cross(scaled_row(y), scaled_row(z))) < 0)
    }
}

/// A row of a transform, without its offset, at the largest power of 16 that keeps a determinant within 64 bits.
#[cfg(feature = "voxel")]
fn scaled_row<S: Scalar>(row: &[S; 4]) -> [i64; 3] {
    const LIMIT: u64 = 1 << 20;
    let mut scaled = [0; 3];
    for nibbles in (-30..30).rev() {
        let all_fit = scaled.iter_mut().zip(row).all(|(scaled, part)| {
            let fixed = part.to_fixed(4 * nibbles).filter(|fixed| fixed.unsigned_abs() < LIMIT);
            *scaled = fixed.unwrap_or(0);
            fixed.is_some()
        });
        if all_fit {
            break;
        }
    }
    scaled
}

fn transform_corners<S: Scalar>(rows: &[[S; 4]; 3], mut corners: [[S; 3]; 3]) -> Result<[[S; 3]; 3], Error> {
    for corner in &mut corners {
        let point = *corner;
        let finite = || point.iter().chain(rows.as_flattened()).all(|part| part.is_finite());
        for (part, row) in corner.iter_mut().zip(rows) {
            *part =
                S::affine(*row, point).ok_or_else(|| if finite() { Error::OutOfRange } else { Error::NotFinite })?;
        }
    }
    Ok(corners)
}
