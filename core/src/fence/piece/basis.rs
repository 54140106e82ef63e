//! The axes of a cable, along which it is a box.

use super::direction::{Normalize, UNIT_LENGTH, cross};

/// Three unit vectors at right angles, right-handed in this order.
#[derive(Clone, Copy, Debug)]
pub(super) struct Basis {
    pub along: [i32; 3],
    pub up: [i32; 3],
    pub side: [i32; 3],
}

impl Basis {
    /// The basis along `direction` whose `up` is nearest to `upward`.
    pub fn new(direction: &[i32; 3], upward: &[i32; 3], normalize: Normalize) -> Self {
        let along = normalize(direction);
        let side = normalize(&cross(&along, upward));
        debug_assert!(side != [0; 3], "the two directions are parallel");
        Self { along, up: cross(&side, &along), side }
    }

    /// The basis of a straight cable, with a horizontal `side`.
    pub fn of_cable(delta: &[i32; 3], normalize: Normalize) -> Self {
        let is_vertical = delta[0] == 0 && delta[2] == 0;
        Self::new(delta, if is_vertical { &[UNIT_LENGTH, 0, 0] } else { &[0, UNIT_LENGTH, 0] }, normalize)
    }
}
