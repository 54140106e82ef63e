//! What the code relies on, and no input can break.
//!
//! A debug build, as the tests and the fuzzers are, stops at the line where an invariant fails. A release build has no
//! panic path: it gives [`Error::Internal`], or where a function has no error to give, a harmless value. For an
//! invariant that is only a condition, there is `debug_assert!`. A plain `unwrap_or` says that absence is normal.

use crate::Error;

/// An `Option` or a `Result` that always holds a value.
pub(crate) trait Invariant<T>: Sized {
    /// The value, or [`Error::Internal`].
    fn or_internal(self) -> Result<T, Error>;

    /// The value, for a function that has no error to give. `harmless` only keeps a release build going.
    #[cfg_attr(debug_assertions, track_caller)]
    #[cfg(any(feature = "voxel", feature = "tess", feature = "fence", feature = "motion"))]
    fn surely_or(self, harmless: T) -> T {
        self.or_internal().unwrap_or(harmless)
    }

    /// [`Self::surely_or`] with the type's default.
    #[cfg_attr(debug_assertions, track_caller)]
    fn surely(self) -> T
    where
        T: Default,
    {
        self.or_internal().unwrap_or_default()
    }

    /// The same `Option`, for `?`, `if let` and `let … else`.
    #[cfg_attr(debug_assertions, track_caller)]
    fn surely_some(self) -> Option<T> {
        self.or_internal().ok()
    }
}

impl<T> Invariant<T> for Option<T> {
    #[cfg_attr(debug_assertions, track_caller)]
    fn or_internal(self) -> Result<T, Error> {
        debug_assert!(self.is_some(), "an invariant does not hold");
        self.ok_or(Error::Internal)
    }
}

impl<T, E> Invariant<T> for Result<T, E> {
    #[cfg_attr(debug_assertions, track_caller)]
    fn or_internal(self) -> Result<T, Error> {
        self.ok().or_internal()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg_attr(debug_assertions, should_panic(expected = "invariant"))]
    fn a_broken_invariant_stops_a_debug_build_and_is_an_error_otherwise() {
        assert_eq!(None::<u8>.or_internal(), Err(Error::Internal));
    }
}
