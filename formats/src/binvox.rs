//! The binvox format.
