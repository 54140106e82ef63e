//! Points along a path, for particles and followers. Any list of points will do.

use crate::base::invariant::Invariant;
use crate::nav::geometry::{FAR, Point, between, check_finite, exact_distance, from_fixed, share, to_fixed};
use crate::{Error, Scalar};

/// The binary point of a fraction of a path. An `f32` has no more bits near 1.
const FRACTION_BITS: i32 = 24;
/// The binary point of the finest lattice that a path is snapped to.
const FINEST_LATTICE: i32 = 60;

/// The sum of a path's legs.
///
/// # Errors
/// [`Error::Empty`] and [`Error::NotFinite`].
pub fn path_length<S: Scalar>(points: &[[S; 3]]) -> Result<S, Error> {
    Polyline::new(points).map(|path| from_fixed(path.length() as i64, path.fraction_bits))
}

/// Writes the point at each of `distances` along a path. Those before its start or past its end give that end, exactly.
///
/// Rising distances take one pass over the path.
///
/// # Errors
/// [`Error::Empty`], [`Error::NotFinite`] and [`Error::OutputTooSmall`].
pub fn sample_by_distance<S: Scalar>(points: &[[S; 3]], distances: &[S], samples: &mut [[S; 3]]) -> Result<(), Error> {
    sample(points, distances, samples, Measure::Distance)
}

/// Like [`sample_by_distance`], with 0 for the path's start and 1 for its end.
///
/// # Errors
/// Those of [`sample_by_distance`].
pub fn sample_by_fraction<S: Scalar>(points: &[[S; 3]], fractions: &[S], samples: &mut [[S; 3]]) -> Result<(), Error> {
    sample(points, fractions, samples, Measure::Fraction)
}

/// How the places along a path are given.
#[derive(Clone, Copy, PartialEq)]
enum Measure {
    Distance,
    Fraction,
}

/// Writes the point at each place.
fn sample<S: Scalar>(points: &[[S; 3]], places: &[S], samples: &mut [[S; 3]], measure: Measure) -> Result<(), Error> {
    let path = Polyline::new(points)?;
    if samples.len() < places.len() {
        return Err(Error::OutputTooSmall { needed: places.len() });
    }
    check_finite(places)?;
    let whole = (measure == Measure::Fraction).then(|| path.length());
    let mut follower = Follower::at_start(&path);
    for (&place, sample) in places.iter().zip(samples) {
        let distance = match whole {
            Some(whole) => part_of(whole, place),
            None => to_fixed(place, path.fraction_bits).max(0) as u64,
        };
        *sample = follower.point_at(&path, distance);
    }
    Ok(())
}

/// A fraction, held to 0..=1, of a length. That is multiplied in two parts, since the product may not fit 64 bits.
fn part_of<S: Scalar>(whole: u64, fraction: S) -> u64 {
    const ONE: u64 = 1 << FRACTION_BITS;
    let fraction = (to_fixed(fraction, FRACTION_BITS).max(0) as u64).min(ONE);
    whole / ONE * fraction + whole % ONE * fraction / ONE
}

/// A path of one point or more, on the finest lattice that holds it.
struct Polyline<'a, S> {
    points: &'a [[S; 3]],
    /// The most with which every coordinate stays below [`FAR`].
    fraction_bits: i32,
}

/// The way from one point of a path to the next, in steps.
struct Leg {
    ends: [Point; 2],
    length: u32,
}

impl<'a, S: Scalar> Polyline<'a, S> {
    fn new(points: &'a [[S; 3]]) -> Result<Self, Error> {
        check_finite(points.as_flattened())?;
        let mut fraction_bits = FINEST_LATTICE;
        for &part in points.as_flattened() {
            while to_fixed(part, fraction_bits).unsigned_abs() >= FAR as u64 {
                fraction_bits -= 1;
            }
        }
        if points.is_empty() { Err(Error::Empty) } else { Ok(Self { points, fraction_bits }) }
    }

    /// The leg from a point, unless that is the last.
    #[inline(never)] // One copy for its four callers.
    fn leg(&self, index: usize) -> Option<Leg> {
        let (given, mut ends) = (self.points.get(index..)?.first_chunk::<2>()?, [[0; 3]; 2]);
        for (snapped, &part) in ends.as_flattened_mut().iter_mut().zip(given.as_flattened()) {
            *snapped = to_fixed(part, self.fraction_bits) as i32;
        }
        Some(Leg { length: exact_distance(&ends[0], &ends[1]), ends })
    }

    fn length(&self) -> u64 {
        (0..self.points.len()).map_while(|index| self.leg(index)).map(|leg| u64::from(leg.length)).sum()
    }
}

/// Stays at the leg of the last sample, so that rising distances take one pass over the path.
struct Follower {
    index: usize,
    /// The distance to point `index`.
    passed: u64,
    leg: Option<Leg>,
}

impl Follower {
    fn at_start<S: Scalar>(path: &Polyline<'_, S>) -> Self {
        Self { index: 0, passed: 0, leg: path.leg(0) }
    }

    /// A distance that falls on a point of the path gives that point as it was given.
    fn point_at<S: Scalar>(&mut self, path: &Polyline<'_, S>, distance: u64) -> [S; 3] {
        if distance < self.passed {
            *self = Self::at_start(path);
        }
        while let Some(Leg { length, .. }) = self.leg
            && distance - self.passed >= u64::from(length)
        {
            (self.index, self.passed) = (self.index + 1, self.passed + u64::from(length));
            self.leg = path.leg(self.index);
        }
        let (mut point, along) = (path.points.get(self.index).copied().surely(), (distance - self.passed) as u32);
        if let Some(Leg { ends: [from, to], length }) = &self.leg
            && along > 0
        {
            let steps = between(from, to, share(along, length - along));
            (0..3).for_each(|axis| point[axis] = from_fixed(steps[axis].into(), path.fraction_bits));
        }
        point
    }
}
