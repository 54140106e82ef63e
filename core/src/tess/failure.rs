//! How a tessellation fails: [`Failure`] for the caller, and [`Stop`] within the stages.

use core::fmt;

use super::geometry::Point;
use crate::Error;
use crate::base::invariant::Invariant;
use crate::base::list::List;

/// Why a tessellation failed, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// What went wrong. [`Error::OutputTooSmall`] counts triangles.
    pub cause: Error,
    /// The index of the line at fault, if there is one.
    pub line: Option<u32>,
    /// For wrong labels: a region concerned.
    pub region: u32,
    /// For wrong labels or a bad height: the place, on the lattice.
    pub place: [i32; 2],
    /// For an output that is too small: the number of vertices needed.
    pub vertices: usize,
}

impl Failure {
    pub(super) fn in_line(cause: Error, line: u32) -> Self {
        Self { line: Some(line), ..cause.into() }
    }

    pub(super) const fn of_labels(cause: Error, line: u32, region: u32, place: Point) -> Self {
        Self { cause, line: Some(line), region, place: place.to_array(), vertices: 0 }
    }
}

impl From<Error> for Failure {
    fn from(cause: Error) -> Self {
        Self { cause, line: None, region: 0, place: [0; 2], vertices: 0 }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(formatter, "line {line}: ")?;
        }
        self.cause.fmt(formatter)?;
        if matches!(self.cause, Error::OpenRegion | Error::ContradictoryLabels) {
            write!(formatter, " (region {}, at lattice point {:?})", self.region, self.place)?;
        }
        Ok(())
    }
}

impl core::error::Error for Failure {}

/// Why a stage cannot go on although the input is good. Unlike an [`Error`], it fits in a register beside an index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub(super) enum Stop {
    /// A list is full, and more scratch would help.
    OutOfScratch,
    /// An invariant does not hold, and no scratch would help.
    Internal,
}

/// For the error of a full [`List`], and that of an [`Invariant`].
impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        debug_assert!(matches!(error, Error::Full | Error::Internal), "a fault of the input needs a `Failure`");
        if matches!(error, Error::Full) { Self::OutOfScratch } else { Self::Internal }
    }
}

/// The pipeline turns [`Error::Full`] into a size to try next.
impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Self::from(match stop {
            Stop::OutOfScratch => Error::Full,
            Stop::Internal => Error::Internal,
        })
    }
}

/// Pushes onto a list whose length was counted, not guessed. It has room for all or for nothing, so one that fills up
/// was miscounted.
pub(super) fn push_counted<T: Copy>(list: &mut List<'_, T>, item: T) -> Result<(), Error> {
    match list.push(item) {
        Err(full) if list.capacity() == 0 => Err(full),
        pushed => pushed.or_internal(),
    }
}

#[cfg(test)]
mod tests {
    use core::mem::MaybeUninit;

    use super::*;

    #[test]
    fn a_counted_list_without_room_asks_for_scratch() {
        assert_eq!(push_counted(&mut List::new(&mut []), 1).map_err(Stop::from), Err(Stop::OutOfScratch));
    }

    #[test]
    #[cfg_attr(debug_assertions, should_panic(expected = "invariant"))]
    fn a_miscounted_list_is_a_broken_invariant() {
        let mut slots = [MaybeUninit::uninit()];
        let mut list = List::new(&mut slots);
        assert_eq!(push_counted(&mut list, 1), Ok(()));
        let stop = Stop::from(push_counted(&mut list, 2).unwrap_err());
        assert_eq!(Failure::from(stop).cause, Error::Internal);
    }
}
