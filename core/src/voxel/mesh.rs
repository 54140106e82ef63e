//! The caller's triangles, and their way onto the lattice.

use super::lattice::Lattice;
use super::triangle::Triangle;
use crate::base::FAST_PATHS;
use crate::base::cpu::callback;
use crate::base::invariant::Invariant;
use crate::math::vector::{cross, dot};
use crate::{Error, Scalar, Strided};

/// The most triangles of one job, for those that take scratch.
pub const MAX_TRIANGLES: usize = 1 << 28;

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
    #[inline]
    pub(crate) fn corners(&self, triangle: usize) -> Result<[[S; 3]; 3], Error> {
        let indices = match self.indices {
            Indices::None => Some([3 * triangle, 3 * triangle + 1, 3 * triangle + 2]),
            Indices::U16(all) => all.get(triangle).map(|three| three.map(usize::from)),
            Indices::U32(all) => all.get(triangle).map(|three| three.map(|index| index as usize)),
        };
        let [a, b, c] = indices.or_internal()?;
        let vertex = |index| self.vertices.get(index).ok_or(Error::BadIndex);
        let corners = [vertex(a)?, vertex(b)?, vertex(c)?];
        match self.transform {
            None => Ok(corners),
            Some(rows) => transform_corners(rows, corners),
        }
    }

    /// Calls `visit(n, corners)` for `count` triangles from `first` on, and looks at the kind of mesh only once.
    #[inline(always)]
    pub(super) fn gather(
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
    pub(crate) fn is_mirrored(&self) -> bool {
        // Only the determinant's sign matters, so each row may be scaled on its own.
        self.transform.is_some_and(|[x, y, z]| dot(scaled_row(x), cross(scaled_row(y), scaled_row(z))) < 0)
    }
}

/// A row of a transform, without its offset, at the largest power of 16 that keeps a determinant within 64 bits.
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

/// One mesh or several: a [`Mesh`], an array or a slice of them, or a scene of your own.
pub trait Meshes<S> {
    /// The mesh at `index`, or `None` past the last. It must give the same mesh each time.
    fn mesh(&self, index: usize) -> Option<Mesh<'_, S>>;
}

impl<S: Scalar> Meshes<S> for Mesh<'_, S> {
    fn mesh(&self, index: usize) -> Option<Mesh<'_, S>> {
        (index == 0).then_some(*self)
    }
}

impl<S: Scalar> Meshes<S> for &[Mesh<'_, S>] {
    fn mesh(&self, index: usize) -> Option<Mesh<'_, S>> {
        self.get(index).copied()
    }
}

impl<S: Scalar, const N: usize> Meshes<S> for [Mesh<'_, S>; N] {
    fn mesh(&self, index: usize) -> Option<Mesh<'_, S>> {
        self.get(index).copied()
    }
}

pub(crate) fn each_mesh<S: Scalar>(meshes: &dyn Meshes<S>) -> impl Iterator<Item = Mesh<'_, S>> {
    (0..usize::MAX).map_while(|index| meshes.mesh(index))
}

pub(crate) fn triangle_count<S: Scalar>(meshes: &dyn Meshes<S>) -> usize {
    each_mesh(meshes).fold(0, |sum, mesh| sum.saturating_add(mesh.triangle_count()))
}

/// The first corner of a triangle, counting through all the meshes.
pub(crate) fn first_corner<S: Scalar>(meshes: &dyn Meshes<S>, mut triangle: usize) -> Result<[S; 3], Error> {
    for mesh in each_mesh(meshes) {
        match triangle.checked_sub(mesh.triangle_count()) {
            Some(later) => triangle = later,
            None => return mesh.corners(triangle).map(|corners| corners[0]),
        }
    }
    Err(Error::Empty)
}

/// Calls `visit` with each triangle on the lattice, facing as it did before its transform.
#[inline]
pub(super) fn for_each_triangle<S: Scalar>(
    meshes: &dyn Meshes<S>,
    lattice: &Lattice<S>,
    visit: &mut callback!(&Triangle),
) -> Result<(), Error> {
    let snapper = lattice.snapper()?;
    for mesh in each_mesh(meshes) {
        let mirrored = mesh.is_mirrored();
        for index in 0..mesh.triangle_count() {
            let [a, b, c] = mesh.corners(index)?;
            let (b, c) = if mirrored { (c, b) } else { (b, c) };
            visit(&[snapper.snap(a)?, snapper.snap(b)?, snapper.snap(c)?]);
        }
    }
    Ok(())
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
