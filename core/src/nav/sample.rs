//! Points along a path, for particles and followers. Any list of points will do.

use super::frame::{from_fixed, to_fixed};
use super::geometry::{FAR, Point, between, exact_distance, share};
use crate::math::int::clamp;
use crate::{Error, Scalar};

/// Bits of fraction in a fraction of the path.
const FRACTION_BITS: i32 = 24;

/// A path on the finest lattice that holds it.
struct Polyline<'a, S> {
    points: &'a [[S; 3]],
    fraction_bits: i32,
}

impl<'a, S: Scalar> Polyline<'a, S> {
    fn new(points: &'a [[S; 3]]) -> Result<Self, Error> {
        let mut fraction_bits = 60;
        for &part in points.as_flattened() {
            if !part.is_finite() {
                return Err(Error::NotFinite);
            }
            while to_fixed(part, fraction_bits).is_none_or(|fixed| fixed.abs() >= FAR.into()) {
                fraction_bits -= 1;
            }
        }
        if points.is_empty() { Err(Error::Empty) } else { Ok(Self { points, fraction_bits }) }
    }

    #[inline(never)]
    fn snapped(&self, point: &[S; 3]) -> Point {
        point.map(|part| to_fixed(part, self.fraction_bits).unwrap_or(0) as i32)
    }

    /// The ends of a segment and its length.
    fn segment(&self, index: usize) -> Option<(Point, Point, u32)> {
        let (from, to) = (self.snapped(self.points.get(index)?), self.snapped(self.points.get(index + 1)?));
        Some((from, to, exact_distance(from, to)))
    }

    #[inline(never)]
    fn length(&self) -> i64 {
        (0..self.points.len()).map(|index| self.segment(index).map_or(0, |(_, _, length)| i64::from(length))).sum()
    }

    /// Writes the point at each place, given with `bits` of fraction, which `to_distance` puts on the lattice.
    fn sample(
        &self,
        places: &[S],
        bits: i32,
        to_distance: &dyn Fn(i64) -> i64,
        samples: &mut [[S; 3]],
    ) -> Result<(), Error> {
        if samples.len() < places.len() {
            return Err(Error::OutputTooSmall { needed: places.len() });
        }
        if !places.iter().all(|place| place.is_finite()) {
            return Err(Error::NotFinite);
        }
        // The segment of the last sample, and the distance to its start: rising places take one pass.
        let (mut index, mut passed, mut segment) = (0, 0, self.segment(0));
        for (&place, sample) in places.iter().zip(samples) {
            let distance = if place < S::ZERO { 0 } else { to_distance(to_fixed(place, bits).unwrap_or(i64::MAX)) };
            if distance < passed {
                (index, passed, segment) = (0, 0, self.segment(0));
            }
            while let Some((_, _, length)) = segment.filter(|&(_, _, length)| distance - passed >= length.into()) {
                (index, passed, segment) = (index + 1, passed + i64::from(length), self.segment(index + 1));
            }
            *sample = match segment {
                Some((from, to, length)) if distance > passed => {
                    let along = (distance - passed) as u32;
                    between(from, to, share(along, length - along)).map(|at| from_fixed(at.into(), self.fraction_bits))
                }
                _ => self.points.get(index).copied().unwrap_or_default(),
            };
        }
        Ok(())
    }
}

/// The sum of a path's segments.
///
/// # Errors
/// [`Error::Empty`] and [`Error::NotFinite`].
pub fn path_length<S: Scalar>(points: &[[S; 3]]) -> Result<S, Error> {
    Polyline::new(points).map(|line| from_fixed(line.length(), line.fraction_bits))
}

/// Writes the point at each of `distances` along a path. Those before its start or past its end give that end, exactly.
///
/// Rising distances take one pass over the path.
///
/// # Errors
/// [`Error::Empty`], [`Error::NotFinite`] and [`Error::OutputTooSmall`].
pub fn sample_by_distance<S: Scalar>(points: &[[S; 3]], distances: &[S], samples: &mut [[S; 3]]) -> Result<(), Error> {
    let line = Polyline::new(points)?;
    line.sample(distances, line.fraction_bits, &|distance| distance, samples)
}

/// Like [`sample_by_distance`], with 0 for the path's start and 1 for its end.
///
/// # Errors
/// Those of [`sample_by_distance`].
pub fn sample_by_fraction<S: Scalar>(points: &[[S; 3]], fractions: &[S], samples: &mut [[S; 3]]) -> Result<(), Error> {
    const ONE: i64 = 1 << FRACTION_BITS;
    let line = Polyline::new(points)?;
    let length = line.length();
    let to_distance = |fraction| {
        let fraction = clamp(fraction, 0, ONE);
        (length >> FRACTION_BITS) * fraction + (((length & (ONE - 1)) * fraction) >> FRACTION_BITS)
    };
    line.sample(fractions, FRACTION_BITS, &to_distance, samples)
}
