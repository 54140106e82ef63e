//! Which cable a player points at: the nearest that a ray hits, of the pieces around it.

use super::query::blocks_around;
use super::state::Fence;
use crate::base::invariant::Invariant;
use crate::fence::line::position::Position;
use crate::fence::line::vector::same;
use crate::fence::piece::cable::MAX_SPAN;
use crate::fence::piece::direction::{moved, normalize};
use crate::fence::piece::pieces::Piece;
use crate::fence::piece::ray::{Ray, girth};
use crate::math::steps::{ONE, STEP_BITS, snap, snap_point, unsnap, unsnap_point};
use crate::{Error, Scalar};

/// What [`Fence::pick`] looks for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PickOptions<S> {
    /// How far the ray goes, in blocks, at most [`MAX_SPAN`]; 5 by default.
    pub reach: S,
    /// Thickens the cables by this much on each side, up to 1 block, so that they are easier to hit; 0 by default.
    pub margin: S,
    /// Look for the broken piece that a click would put back, not for a whole one.
    pub missing: bool,
}

impl<S: Scalar> Default for PickOptions<S> {
    fn default() -> Self {
        Self { reach: unsnap(5 * ONE), margin: S::ZERO, missing: false }
    }
}

/// What [`Fence::pick`] hit.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit<S> {
    /// The nearest piece.
    pub piece: Piece<S>,
    /// From the ray's origin, in blocks; 0 if that is inside the cable.
    pub distance: S,
    /// The point that was hit, from the low corner of the piece's block.
    pub point: [S; 3],
}

impl Fence<'_> {
    /// The nearest piece that a ray hits, as it is drawn, bent ends included. Of equally near ones, the oldest span's.
    ///
    /// `direction` may have any length that does not snap to zero, which fails with [`Error::ZeroLength`].
    pub fn pick<S: Scalar>(
        &self,
        origin: &Position<S>,
        direction: [S; 3],
        options: &PickOptions<S>,
    ) -> Result<Option<Hit<S>>, Error> {
        let options =
            PickOptions { reach: snap(options.reach)?, margin: snap(options.margin)?, missing: options.missing };
        let mut nearest = None;
        self.visit_nearer_hits(&origin.snapped()?, &snap_point(&direction)?, &options, &mut |piece, ray, distance| {
            let point = unsnap_point(ray.point_at(distance));
            nearest = Some(Hit { piece: piece.unsnapped(), distance: unsnap(distance), point });
        })?;
        Ok(nearest)
    }

    /// Visits each piece that is hit sooner than all before it, with the ray as seen from there and the distance.
    fn visit_nearer_hits(
        &self,
        origin: &Position<i32>,
        direction: &[i32; 3],
        &PickOptions { reach, margin, missing }: &PickOptions<i32>,
        visit: &mut dyn FnMut(&Piece<i32>, &Ray<'_>, i32),
    ) -> Result<(), Error> {
        if !(0..=MAX_SPAN * ONE).contains(&reach) || !(0..=ONE).contains(&margin) {
            return Err(Error::InvalidOption);
        }
        if same(direction, &[0; 3]) {
            return Err(Error::ZeroLength);
        }
        let direction = &normalize(direction);
        let blocks_of_girth = (girth(self.options.width, margin) >> STEP_BITS) + 1;
        let blocks = blocks_around(origin, &moved(&[0; 3], direction, reach), blocks_of_girth);

        // The distance and serial number to beat.
        let mut best = (reach + 1, 0);
        self.visit_box(&blocks, &mut |serial, piece| {
            if piece.is_broken() == missing
                && let Some(origin) = piece.local(origin, 2 * MAX_SPAN).surely_some()
                && let ray = (Ray { origin, direction, margin })
                && let Some(distance) = ray.distance_to(piece)
                && (distance, serial) < best
            {
                best = (distance, serial);
                visit(piece, &ray, distance);
            }
        });
        Ok(())
    }
}
