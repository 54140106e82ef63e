//! The caller's meshes, and their way onto the lattice.

use super::lattice::Lattice;
use super::triangle::Triangle;

use crate::base::cpu::callback;
use crate::{Error, Mesh, Scalar};

/// The most triangles of one job, for those that take scratch.
pub const MAX_TRIANGLES: usize = 1 << 28;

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
