//! Reading the samples as integers, in place. Points are in the steps of the whole grid.

use crate::base::invariant::Invariant;
use crate::math::int::shift_right_rounded;
use crate::tess::failure::Failure;
use crate::tess::geometry::{MAX_LEVEL, Point, STEP_BITS, STEPS_PER_CELL};
use crate::tess::input::Domain;
use crate::{Error, Scalar};

pub(super) const FRACTION_BITS: i32 = 16;
/// No two heights differ by this much, so no larger error means anything.
const MAX_ERROR: i64 = 1 << 32;

pub(crate) struct Samples<'a, S> {
    values: &'a [S],
    columns: usize,
    rows: usize,
    /// The scale of the cells that have a sample at each corner, and no other.
    pub(super) scale: u32,
    pub(super) error: i64,
    pub(super) seam_error: i64,
}

impl<'a, S: Scalar> Samples<'a, S> {
    pub(super) fn new(values: &'a [S], columns: u32, spacing: u32, errors: [S; 2]) -> Result<Self, Error> {
        if !errors.iter().all(|error| error.is_finite()) {
            return Err(Error::NotFinite);
        }
        let (columns, scale) = (columns as usize, spacing.trailing_zeros());
        let rows = values.len().checked_div(columns).ok_or(Error::InvalidOption)?;
        if !spacing.is_power_of_two() || scale > MAX_LEVEL || errors[1] < S::ZERO || errors[1] > errors[0] {
            return Err(Error::InvalidOption);
        }
        let [error, seam_error] = errors.map(|error| error.to_fixed(FRACTION_BITS).unwrap_or(MAX_ERROR).min(MAX_ERROR));
        Ok(Self { values, columns, rows, scale, error, seam_error })
    }

    /// Refuses samples that do not cover the grid, and any bad one that the domain or the cells beyond its seams need.
    pub fn check(&self, domain: &Domain) -> Result<(), Failure> {
        let [east, north] = self.next_sample(domain.grid.in_steps());
        if east >= self.columns || north >= self.rows {
            return Err(Error::InvalidOption.into());
        }
        let half_tile = (STEPS_PER_CELL / 2) << domain.depth;
        let low = domain.on_grid(Point::new(-half_tile, -half_tile));
        let first = [low.x, low.y].map(|steps| (steps.max(0) >> self.step_bits()) as usize);
        let last = self.next_sample(domain.on_grid(domain.high()).plus(Point::new(half_tile, half_tile)));
        for row in first[1]..last[1].min(north) + 1 {
            for column in first[0]..last[0].min(east) + 1 {
                if let Err(cause) = self.checked(row * self.columns + column) {
                    let place = [column, row].map(|index| (index as i32) << self.step_bits());
                    return Err(Failure { place, ..cause.into() });
                }
            }
        }
        Ok(())
    }

    /// The logarithm of the steps from one sample to the next.
    pub(super) const fn step_bits(&self) -> u32 {
        self.scale + STEP_BITS
    }

    /// How far apart the indices of two samples are, if one is next north of the other.
    pub(super) const fn northward(&self) -> isize {
        self.columns as isize
    }

    /// The index of the sample at a point, or next to its south-west.
    pub(super) const fn index(&self, at: Point) -> isize {
        (at.y >> self.step_bits()) as isize * self.northward() + (at.x >> self.step_bits()) as isize
    }

    /// A sample that has been checked.
    #[inline]
    pub(super) fn get(&self, index: isize) -> i64 {
        self.values.get(index as usize).and_then(|value| value.to_fixed(FRACTION_BITS)).surely()
    }

    pub(super) fn height_at(&self, at: Point) -> Result<i64, Error> {
        let [east, north] = self.next_sample(at);
        if at.x < 0 || at.y < 0 || east >= self.columns || north >= self.rows {
            return Err(Error::Outside);
        }
        let in_row = |index: usize| self.blend(at.x, index, 1, |index| self.checked(index));
        self.blend(at.y, self.index(at) as usize, self.columns, in_row)
    }

    /// Between the values at an index and a stride later, as far as `steps` is past a sample.
    fn blend(
        &self,
        steps: i32,
        index: usize,
        stride: usize,
        value: impl Fn(usize) -> Result<i64, Error>,
    ) -> Result<i64, Error> {
        let (first, past) = (value(index)?, i64::from(steps & ((1 << self.step_bits()) - 1)));
        let rise = if past == 0 { 0 } else { value(index + stride)? - first };
        Ok(first + shift_right_rounded(rise * past, self.step_bits()))
    }

    /// The column and the row of the sample at a point, or next to its north-east.
    fn next_sample(&self, at: Point) -> [usize; 2] {
        [at.x, at.y].map(|steps| (steps.saturating_add((1 << self.step_bits()) - 1) >> self.step_bits()) as usize)
    }

    #[inline]
    fn checked(&self, index: usize) -> Result<i64, Error> {
        let value = self.values.get(index).or_internal()?;
        let fixed = value.to_fixed(FRACTION_BITS).filter(|&fixed| i32::try_from(fixed).is_ok());
        fixed.ok_or(if value.is_finite() { Error::OutOfRange } else { Error::NotFinite })
    }
}
