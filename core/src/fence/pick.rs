//! Which cable a player points at.
//!
//! The ray is turned into the frame of each straight part of a piece. There the cable is an axis-aligned box, and the
//! usual slab test applies.

use super::frame::{DIRECTION_BITS, Frame, moved, normalize, project};
use super::position::{ONE, minus, snap, snap_point, unsnap, unsnap_point};
use super::query::region_around;
use super::shape::Shape;
use super::{Fence, MAX_SPAN, Piece, Position};
use crate::math::int::div_floor;
use crate::{Error, Scalar};

/// Pieces overlap by this many lattice units, so that rounding leaves no crack between them.
const OVERLAP: i32 = 4;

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

/// What a ray hit.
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
        let nearest = self.nearest(&origin.snapped()?, &snap_point(&direction)?, &options)?;
        Ok(nearest.map(|Hit { piece, distance, point }| Hit {
            piece: piece.to_scalar(),
            distance: unsnap(distance),
            point: unsnap_point(point),
        }))
    }

    fn nearest(
        &self,
        origin: &Position<i32>,
        direction: &[i32; 3],
        options: &PickOptions<i32>,
    ) -> Result<Option<Hit<i32>>, Error> {
        if !(0..=MAX_SPAN * ONE).contains(&options.reach) || !(0..=ONE).contains(&options.margin) {
            return Err(Error::InvalidOption);
        }
        if *direction == [0; 3] {
            return Err(Error::ZeroLength);
        }
        let direction = normalize(direction);
        // How far from its axis a cable can be hit: at a corner of its cross-section, on a tip that is bent away.
        let girth = (self.options.width / 2 + options.margin) * 3 / 2 + ONE * 3 / 4;
        let region = region_around(origin, &moved(&[0; 3], &direction, options.reach), (girth >> 16) + 1);

        let (mut nearest, mut rank) = (None, (options.reach + 1, 0));
        self.visit_region(&region, &mut |serial, piece| {
            if piece.is_broken() == options.missing
                && let Some(origin) = origin.since(&piece.corner(), 2 * MAX_SPAN)
                && let ray = (Ray { origin, direction, margin: options.margin })
                && let Some(distance) = ray.distance_to_piece(piece, girth)
                && (distance, serial) < rank
            {
                rank = (distance, serial);
                nearest = Some(Hit { piece: *piece, distance, point: moved(&origin, &direction, distance) });
            }
        });
        Ok(nearest)
    }
}

/// A ray, seen from the low corner of a piece's block.
struct Ray {
    origin: [i32; 3],
    direction: [i32; 3],
    margin: i32,
}

impl Ray {
    fn distance_to_piece(&self, piece: &Piece<i32>, girth: i32) -> Option<i32> {
        // Most pieces are far from the ray, which is much quicker to see than to work out their shape.
        let passing =
            moved(&self.origin, &self.direction, project(&minus(&[ONE / 2; 3], &self.origin), &self.direction));
        if passing.iter().any(|value| (value - ONE / 2).abs() > girth + ONE * 7 / 8) {
            return None;
        }
        let Shape { rings: [first, middle, last], half_width } = &Shape::new(piece, normalize).ok()?;
        let halves = [(first, middle, &first.frame), (middle, last, &last.frame)].into_iter();
        halves
            .filter_map(|(start, end, frame)| {
                self.distance_to_box(&start.centre, frame, end.distance - start.distance, half_width + self.margin)
            })
            .min()
    }

    /// The box runs for `length` along `frame` from `start`, and `half_width` to each side.
    fn distance_to_box(&self, start: &[i32; 3], frame: &Frame, length: i32, half_width: i32) -> Option<i32> {
        let origin = minus(&self.origin, start);
        let (mut enter, mut leave) = (0, i64::from(i32::MAX));
        let across = (-half_width, half_width);
        for (axis, (low, high)) in
            [(&frame.up, across), (&frame.side, across), (&frame.along, (-OVERLAP, length + OVERLAP))]
        {
            let (place, speed) = (project(&origin, axis), project(&self.direction, axis));
            let (near, far) = if speed < 0 { (place - high, place - low) } else { (low - place, high - place) };
            // A ray that runs parallel is taken to drift as slowly as can be, which decides the same within any reach.
            let time = |gap: i32| div_floor(i64::from(gap) << DIRECTION_BITS, speed.unsigned_abs().max(1).into());
            (enter, leave) = (enter.max(time(near)), leave.min(time(far)));
        }
        (enter <= leave).then_some(enter as i32)
    }
}
