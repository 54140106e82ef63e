//! The caller's triangles on the lattice, without those that nobody can see.

use crate::base::list::List;
use crate::base::scratch::Scratch;
use crate::voxel::mesh::{each_mesh, triangle_count};
use crate::voxel::solid::repair::{self, Face};
use crate::voxel::{Lattice, MAX_TRIANGLES, Meshes};
use crate::{Aabb, Error, Scalar};

/// A face for each triangle. One that is a line, or lies outside `bounds` and so has no area, shrinks to a point of
/// some other face, where it adds nothing.
pub(crate) fn snap_seen<'a, S: Scalar>(
    meshes: &dyn Meshes<S>,
    bounds: &Aabb<S>,
    lattice: &Lattice<S>,
    scratch: &mut Scratch<'a>,
) -> Result<List<'a, Face>, Error> {
    const UNSEEN: [[i32; 3]; 3] = [[i32::MIN; 3]; 3];
    if triangle_count(meshes) > MAX_TRIANGLES {
        return Err(Error::OutOfRange);
    }
    let (snapper, mut seen_point) = (lattice.snapper()?, [0; 3]);
    let is_inside = |point: &[S; 3]| (0..3).all(|axis| (bounds.min[axis]..=bounds.max[axis]).contains(&point[axis]));
    let mut faces = scratch.take_list(repair::capacity_for(triangle_count(meshes)))?;
    for mesh in each_mesh(meshes) {
        let mirrored = mesh.is_mirrored();
        for index in 0..mesh.triangle_count() {
            let [a, b, c] = mesh.corners(index)?;
            let (b, c) = if mirrored { (c, b) } else { (b, c) };
            if a == b || b == c || c == a || ![a, b, c].iter().all(is_inside) {
                faces.push(Face::new(UNSEEN))?;
            } else {
                seen_point = snapper.snap(a)?;
                faces.push(Face::new([seen_point, snapper.snap(b)?, snapper.snap(c)?]))?;
            }
        }
    }
    faces.iter_mut().filter(|face| face.corners == UNSEEN).for_each(|face| face.corners = [seen_point; 3]);
    Ok(faces)
}
