//! Points, squares and cells, and exact predicates on them.
//!
//! Once the input is cropped, coordinates lie in `0..=2^23`, so a cross or dot product needs 48 bits.

mod cell;
mod clip;
mod point;
mod predicates;
mod square;

pub use cell::{Cell, MAX_LEVEL};
pub(super) use clip::{clip, x_intercept};
pub use point::STEPS_PER_CELL;
pub(super) use point::{Point, STEP_BITS};
pub(super) use predicates::{along, crossing, is_in_circle, one_step_off, orient, passes_pixel};
pub(super) use square::{Square, Wall};
