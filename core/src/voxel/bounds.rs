//! The box around what can be seen of a mesh.

use super::mesh::{Meshes, each_mesh, first_corner};
use super::triangle::normal;
use crate::{Aabb, Error, Scalar};

/// A triangle has no area if it is 2 to this power times as long as it is wide. Rounding leaves it that much.
const SLIVER_BITS: u32 = 17;

/// The smallest box around the triangles of `meshes`. Vertices that no triangle uses do not count, nor do triangles of
/// no area, unless there are no others.
///
/// # Errors
/// [`Error::Empty`] if there is no triangle, [`Error::BadIndex`] and [`Error::NotFinite`].
pub fn bounds<S: Scalar>(meshes: &dyn Meshes<S>) -> Result<Aabb<S>, Error> {
    first_corner(meshes, 0)?;
    let Aabb { min, max } = match bounds_of(meshes, has_area)? {
        Some(bounds) => bounds,
        None => bounds_of(meshes, |_| true)?.ok_or(Error::Empty)?,
    };
    // Adding zero turns a negative zero into a plain one.
    let [min, max] = [min, max].map(|corner| corner.map(|part| part.plus(S::ZERO)));
    Ok(Aabb { min, max })
}

/// The box around the triangles that `counts` accepts, if there are any.
fn bounds_of<S: Scalar>(meshes: &dyn Meshes<S>, counts: fn(&[[S; 3]; 3]) -> bool) -> Result<Option<Aabb<S>>, Error> {
    let (mut found, mut finite) = (None::<Aabb<S>>, true);
    for mesh in each_mesh(meshes) {
        mesh.gather(
            0,
            mesh.triangle_count(),
            #[inline(always)]
            |_, corners| {
                let mut inside = found.is_some();
                let Aabb { mut min, mut max } = found.unwrap_or(Aabb { min: corners[0], max: corners[0] });
                for corner in &corners {
                    for axis in 0..3 {
                        inside &= (corner[axis] >= min[axis]) & (corner[axis] <= max[axis]);
                    }
                }
                // Few triangles widen the box, so only those are looked at closely.
                if inside {
                    return;
                }
                for corner in &corners {
                    for axis in 0..3 {
                        finite &= corner[axis].is_finite();
                        min[axis] = if corner[axis] < min[axis] { corner[axis] } else { min[axis] };
                        max[axis] = if corner[axis] > max[axis] { corner[axis] } else { max[axis] };
                    }
                }
                if counts(&corners) {
                    found = Some(Aabb { min, max });
                }
            },
        )?;
    }
    if finite { Ok(found) } else { Err(Error::NotFinite) }
}

fn has_area<S: Scalar>(corners: &[[S; 3]; 3]) -> bool {
    let (first, mut longest) = (corners[0], S::ZERO);
    for (part, origin) in corners.iter().flat_map(|corner| corner.iter().zip(first)) {
        let apart = if *part > origin { part.minus(origin) } else { origin.minus(*part) };
        longest = if apart > longest { apart } else { longest };
    }
    // On a lattice of its own, 2^24 steps long.
    let Some(unit) = S::reciprocal(longest.share(1 << 8), 16) else { return longest > S::ZERO };
    let (mut snapped, mut length) = ([[0; 3]; 3], 0);
    for (snapped, corner) in snapped.iter_mut().zip(corners) {
        for axis in 0..3 {
            let Some(steps) = corner[axis].to_steps(first[axis], unit) else { return true };
            (snapped[axis], length) = (steps, u64::from(steps.unsigned_abs()).max(length));
        }
    }
    normal(&snapped).iter().any(|part| part.unsigned_abs() > (length * length) >> SLIVER_BITS)
}
