//! The fixed-point helpers that are too long to be inline in the header.

use gabion_core::Q16;

use crate::types::gabion_q16;

/// The sine of an angle in degrees, within one step. It is exact at the multiples of 90.
#[unsafe(no_mangle)]
pub extern "C" fn gabion_q16_sin(degrees: gabion_q16) -> gabion_q16 {
    Q16(degrees).sin().0
}

/// The cosine, likewise.
#[unsafe(no_mangle)]
pub extern "C" fn gabion_q16_cos(degrees: gabion_q16) -> gabion_q16 {
    Q16(degrees).cos().0
}

/// The length of a vector, rounded down.
#[unsafe(no_mangle)]
pub extern "C" fn gabion_q16_length(x: gabion_q16, y: gabion_q16, z: gabion_q16) -> gabion_q16 {
    Q16::length([x, y, z].map(Q16)).0
}
