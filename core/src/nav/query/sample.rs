//! Points along a path, for particles and followers. Any list of points will do.

use crate::nav::blob::placement::{check_finite, from_fixed, to_fixed};
use crate::nav::geometry::{FAR, Point, between, exact_distance, share};
use crate::{Error, Scalar};

/// Bits of fraction in a fraction of the path.
const FRACTION_BITS: i32 = 24;

/// A path on the finest lattice that holds it.
struct Polyline<'a, S> {
    points: &'a [[S; 3]],
    fraction_bits: i32,
}

impl<'a, S: Scalar> Polyline<'a, S> {
    #[inline]
    fn new(points: &'a [[S; 3]]) -> Result<Self, Error> {
        check_finite(points.as_flattened())?;
        if points.is_empty() { Err(Error::Empty) } else { Ok(Self { points, fraction_bits: finest_for(points) }) }
    }

    /// Writes the ends of a segment, and gives its length if there is one.
    #[inline(never)]
    fn segment(&self, index: usize, ends: &mut [Point; 2]) -> Option<u32> {
        let given = self.points.get(index..)?.first_chunk::<2>()?;
        for (snapped, &part) in ends.as_flattened_mut().iter_mut().zip(given.as_flattened()) {
            *snapped = to_fixed(part, self.fraction_bits) as i32;
        }
        Some(exact_distance(&ends[0], &ends[1]))
    }

    #[inline(never)]
    fn length(&self) -> u64 {
        let (mut ends, mut index, mut sum) = ([[0; 3]; 2], 0, 0);
        while let Some(length) = self.segment(index, &mut ends) {
            (index, sum) = (index + 1, sum + u64::from(length));
        }
        sum
    }

    /// How far along the lattice a place lies: a distance, or a fraction of the `whole` length.
    fn distance_to(&self, place: S, whole: Option<u64>) -> u64 {
        const ONE: u64 = 1 << FRACTION_BITS;
        let fixed = to_fixed(place, if whole.is_some() { FRACTION_BITS } else { self.fraction_bits }).max(0) as u64;
        whole.map_or(fixed, |whole| {
            let fraction = fixed.min(ONE);
            (whole >> FRACTION_BITS) * fraction + (((whole & (ONE - 1)) * fraction) >> FRACTION_BITS)
        })
    }
}

/// The most bits of fraction with which every coordinate stays below [`FAR`].
#[inline(never)]
fn finest_for<S: Scalar>(points: &[[S; 3]]) -> i32 {
    let mut fraction_bits = 60;
    for &part in points.as_flattened() {
        while to_fixed(part, fraction_bits).unsigned_abs() >= FAR as u64 {
            fraction_bits -= 1;
        }
    }
    fraction_bits
}

/// Writes the point at each place.
#[inline(never)]
fn sample<S: Scalar>(
    points: &[[S; 3]],
    places: &[S],
    samples: &mut [[S; 3]],
    are_fractions: bool,
) -> Result<(), Error> {
    let line = Polyline::new(points)?;
    if samples.len() < places.len() {
        return Err(Error::OutputTooSmall { needed: places.len() });
    }
    check_finite(places)?;
    let whole = are_fractions.then(|| line.length());
    // The segment of the last sample, and the distance to its start: rising places take one pass.
    let (mut index, mut passed, mut ends, mut length) = (0, u64::MAX, [[0; 3]; 2], None);
    for (&place, sample) in places.iter().zip(samples) {
        let distance = line.distance_to(place, whole);
        loop {
            (index, passed) = match length {
                _ if distance < passed => (0, 0),
                Some(length) if distance - passed >= u64::from(length) => (index + 1, passed + u64::from(length)),
                _ => break,
            };
            length = line.segment(index, &mut ends);
        }
        let along = (distance - passed) as u32;
        if let Some(length) = length.filter(|_| along > 0) {
            let point = between(&ends[0], &ends[1], share(along, length - along));
            (0..3).for_each(|axis| sample[axis] = from_fixed(point[axis].into(), line.fraction_bits));
        } else if let Some(point) = points.get(index) {
            *sample = *point;
        }
    }
    Ok(())
}

/// The sum of a path's segments.
///
/// # Errors
/// [`Error::Empty`] and [`Error::NotFinite`].
pub fn path_length<S: Scalar>(points: &[[S; 3]]) -> Result<S, Error> {
    Polyline::new(points).map(|line| from_fixed(line.length() as i64, line.fraction_bits))
}

/// Writes the point at each of `distances` along a path. Those before its start or past its end give that end, exactly.
///
/// Rising distances take one pass over the path.
///
/// # Errors
/// [`Error::Empty`], [`Error::NotFinite`] and [`Error::OutputTooSmall`].
pub fn sample_by_distance<S: Scalar>(points: &[[S; 3]], distances: &[S], samples: &mut [[S; 3]]) -> Result<(), Error> {
    sample(points, distances, samples, false)
}

/// Like [`sample_by_distance`], with 0 for the path's start and 1 for its end.
///
/// # Errors
/// Those of [`sample_by_distance`].
pub fn sample_by_fraction<S: Scalar>(points: &[[S; 3]], fractions: &[S], samples: &mut [[S; 3]]) -> Result<(), Error> {
    sample(points, fractions, samples, true)
}
