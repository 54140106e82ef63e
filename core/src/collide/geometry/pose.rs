//! Where a body stands in its scene, and how it is turned.

use super::range::{kept_in_range, snap_in_range};
use super::ratio::Ratio;
use super::vector::{Point, dot, is_zero, others, plus, product};
use crate::math::int::shift_right_rounded;
use crate::{Error, Scalar};

/// The bits of fraction in a rotation matrix.
const MATRIX_BITS: u32 = 30;
/// Those in a quaternion, whose parts are then under 2.
const QUATERNION_BITS: i32 = 29;
/// A quaternion's squared length may be off by this factor; it is scaled to 1.
const LENGTH_SLACK: i64 = 2;

/// The rows of a matrix that turns a body's axes into the scene's.
type Rotation = [Point; 3];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pose {
    position: Point,
    rotation: Option<Rotation>,
    is_still: bool,
}

impl Pose {
    pub const STILL: Self = Self { position: [0; 3], rotation: None, is_still: true };

    /// `rotation` is a quaternion as x, y, z, w.
    pub fn new<S: Scalar>(position: &[S; 3], rotation: &[S; 4]) -> Result<Self, Error> {
        let mut quaternion = [0; 4];
        for (fixed, part) in quaternion.iter_mut().zip(rotation) {
            let snapped = part.to_fixed(QUATERNION_BITS).filter(|fixed| fixed.abs() < 2 << QUATERNION_BITS);
            *fixed = snapped.ok_or(if part.is_finite() { Error::BadRotation } else { Error::NotFinite })? as i32;
        }
        let (position, rotation) = (snap_in_range(position)?, matrix_of(&quaternion)?);
        Ok(Self { position, rotation, is_still: rotation.is_none() && is_zero(&position) })
    }

    pub fn is_turned(&self) -> bool {
        self.rotation.is_some()
    }

    pub fn position(&self) -> &Point {
        &self.position
    }

    /// Whether it leaves everything where it is.
    pub fn is_still(&self) -> bool {
        self.is_still
    }

    /// A direction of the body in the scene.
    pub fn turn(&self, vector: &Point) -> Point {
        let Some([x, y, z]) = &self.rotation else { return *vector };
        [project(x, vector), project(y, vector), project(z, vector)]
    }

    /// One part of [`Self::turn`].
    pub fn turn_along(&self, axis: usize, vector: &Point) -> i32 {
        self.rotation.as_ref().map_or(vector[axis.min(2)], |rows| project(&rows[axis.min(2)], vector))
    }

    /// A point of the body in the scene, kept in range. Shapes that share a vertex still share it.
    #[inline(never)]
    pub fn place(&self, point: &Point) -> Point {
        kept_in_range(&plus(&self.turn(point), &self.position), &[0; 3])
    }

    /// A vector of the scene in the body.
    pub fn turn_back(&self, vector: &Point) -> Point {
        self.by_columns(vector, |entry| entry)
    }

    /// Half the sides of the least box along the body's axes that holds a box of the scene.
    pub fn local_half_size(&self, half: &Point) -> Point {
        self.by_columns(half, i32::abs)
    }

    fn by_columns(&self, vector: &Point, entry: impl Fn(i32) -> i32) -> Point {
        let Some([x, y, z]) = &self.rotation else { return *vector };
        let part = |axis: usize| project(&[entry(x[axis]), entry(y[axis]), entry(z[axis])], vector);
        [part(0), part(1), part(2)]
    }
}

fn project(row: &Point, vector: &Point) -> i32 {
    shift_right_rounded(dot(row, vector), MATRIX_BITS) as i32
}

/// `None` for no turn at all.
fn matrix_of(&[x, y, z, w]: &[i32; 4]) -> Result<Option<Rotation>, Error> {
    let (pivot, unit) = ([x, y, z], 1i64 << (2 * QUATERNION_BITS));
    let length_squared = dot(&pivot, &pivot) + product(w, w);
    if !(unit / LENGTH_SLACK..=unit * LENGTH_SLACK).contains(&length_squared) {
        return Err(Error::BadRotation);
    }
    if is_zero(&pivot) {
        return Ok(None);
    }
    let entry = |value: i64| Ratio::new(value, length_squared).times(1 << MATRIX_BITS);
    let mut rows = [[0; 3]; 3];
    for axis in 0..3 {
        let (i, j) = others(axis);
        rows[axis][axis] = entry(length_squared - 2 * (product(pivot[i], pivot[i]) + product(pivot[j], pivot[j])));
        rows[i][j] = entry(2 * (product(pivot[i], pivot[j]) - product(pivot[axis], w)));
        rows[j][i] = entry(2 * (product(pivot[i], pivot[j]) + product(pivot[axis], w)));
    }
    Ok(Some(rows))
}
