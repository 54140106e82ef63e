//! Which cable a player points at.
//!
//! The ray is turned into the frame of each straight part of a piece. There the cable is an axis-aligned box, and the
//! usual slab test applies.

use super::query::region_around;
use crate::fence::line::position::{ONE, minus, same, snap, snap_point, unsnap, unsnap_point};
use crate::fence::piece::frame::{DIRECTION_BITS, moved, normalize, project};
use crate::fence::piece::shape::{Ring, Shape};
use crate::fence::{Fence, MAX_SPAN, Piece, Position};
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
        let (mut hit, mut snapped) = (Ok(None), Position::default());
        origin.snap_into(&mut snapped)?;
        let report = &mut |piece: &_, distance, point: &_| write_hit(&mut hit, piece, distance, point);
        self.pick_on_lattice(&snapped, &snap_point(&direction)?, &options, report)?;
        hit
    }

    /// Reports each piece that is nearer than all before it, with its distance and point.
    #[inline]
    fn pick_on_lattice(
        &self,
        origin: &Position<i32>,
        direction: &[i32; 3],
        options: &PickOptions<i32>,
        report: &mut impl FnMut(&Piece<i32>, i32, &[i32; 3]),
    ) -> Result<(), Error> {
        if !(0..=MAX_SPAN * ONE).contains(&options.reach) || !(0..=ONE).contains(&options.margin) {
            return Err(Error::InvalidOption);
        }
        if same(direction, &[0; 3]) {
            return Err(Error::ZeroLength);
        }
        let direction = normalize(direction);
        // How far from its axis a cable can be hit: at a corner of its cross-section, on a tip that is bent away.
        let girth = (self.options.width / 2 + options.margin) * 3 / 2 + ONE * 3 / 4;
        let region = region_around(origin, &moved(&[0; 3], &direction, options.reach), (girth >> 16) + 1);

        let mut rank = (options.reach + 1, 0);
        self.visit_region(&region, &mut |serial, piece| {
            if piece.is_broken() == options.missing
                && let Some(origin) = piece.local(origin, 2 * MAX_SPAN)
                && let ray = (Ray { origin, direction, margin: options.margin })
                && let Some(distance) = ray.distance_to_piece(piece, girth)
                && (distance, serial) < rank
            {
                rank = (distance, serial);
                report(piece, distance, &moved(&origin, &direction, distance));
            }
        });
        Ok(())
    }
}

#[inline(never)]
fn write_hit<S: Scalar>(hit: &mut Result<Option<Hit<S>>, Error>, piece: &Piece<i32>, distance: i32, point: &[i32; 3]) {
    *hit = Ok(Some(Hit { piece: piece.unsnapped(), distance: unsnap(distance), point: unsnap_point(*point) }));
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
        let mut shape = Shape::NONE;
        shape.fill(piece, normalize).ok()?;
        let ([first, middle, last], half_width) = (&shape.rings, shape.half_width + self.margin);
        Some(self.distance_to_half(first, middle, half_width).min(self.distance_to_half(last, middle, half_width)))
    }

    /// The distance to the box that runs from `end` to `middle`, in the frame of `end`; `i32::MAX` for a miss.
    fn distance_to_half(&self, end: &Ring, middle: &Ring, half_width: i32) -> i32 {
        let (origin, length) = (minus(&self.origin, &end.centre), middle.distance - end.distance);
        let mut inside = (0, i32::MAX);
        self.clip(&mut inside, &origin, &end.frame.up, (-half_width, half_width));
        self.clip(&mut inside, &origin, &end.frame.side, (-half_width, half_width));
        self.clip(&mut inside, &origin, &end.frame.along, (length.min(0) - OVERLAP, length.max(0) + OVERLAP));
        if inside.0 <= inside.1 { inside.0 } else { i32::MAX }
    }

    /// Narrows `inside` to the distances at which the ray is between `low` and `high` along `axis`.
    fn clip(&self, inside: &mut (i32, i32), origin: &[i32; 3], axis: &[i32; 3], (low, high): (i32, i32)) {
        let (place, speed) = (project(origin, axis), project(&self.direction, axis));
        let (near, far) = if speed < 0 { (place - high, place - low) } else { (low - place, high - place) };
        // A ray that runs parallel is taken to drift as slowly as can be, which decides the same within any reach.
        let time = |gap: i32| {
            let time = (u64::from(gap.max(0) as u32) << DIRECTION_BITS) / u64::from(speed.unsigned_abs().max(1));
            i32::try_from(time).unwrap_or(i32::MAX)
        };
        *inside = (inside.0.max(time(near)), if far < 0 { -1 } else { inside.1.min(time(far)) });
    }
}
