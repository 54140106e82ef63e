//! The shape of a piece, with its ends bent where they meet a break. Meshes, picking and sparks all use it.

use super::cable::half_width;
use super::frame::{Frame, Normalize, UNIT_LENGTH, moved, normalize, project};
use super::position::{hash, minus, unsnap_point};
use super::{Flags, MAX_SPAN, Piece};
use crate::math::hash::Random;
use crate::{Error, Scalar};

/// A cross-section, square to the cable there.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ring {
    /// From the block's low corner.
    pub centre: [i32; 3],
    pub frame: Frame,
    /// The length of cable before this ring.
    pub distance: i32,
    /// The cable stops here, at a break or at its own end.
    pub open: bool,
}

#[derive(Debug, Default)]
pub(super) struct Shape {
    /// At the entry, half way and at the exit. A bent half turns about the middle one.
    pub rings: [Ring; 3],
    pub half_width: i32,
}

impl<S: Scalar> Piece<S> {
    /// The cable's axis as it is drawn, from the block's low corner: the first end, the middle, and the last end.
    /// A bent end is moved from `entry` or `exit` to its tip.
    pub fn centre_line(&self) -> Result<[[S; 3]; 3], Error> {
        let [first, middle, last] = &Shape::new(&self.snapped()?, normalize)?.rings;
        Ok([unsnap_point(first.centre), unsnap_point(middle.centre), unsnap_point(last.centre)])
    }
}

impl Shape {
    pub fn new(piece: &Piece<i32>, normalize: Normalize) -> Result<Self, Error> {
        let delta = piece.cable.checked_delta()?;
        let start = piece.cable.from.since(&piece.corner(), MAX_SPAN + 1).ok_or(Error::OutOfRange)?;
        let frame = Frame::of_cable(&delta, normalize);
        let middle = core::array::from_fn(|axis| (piece.entry[axis] + piece.exit[axis]) >> 1);

        let mut shape = Self { half_width: half_width(piece.cable.width)?, ..Self::default() };
        for (ring, centre) in shape.rings.iter_mut().zip([&piece.entry, &middle, &piece.exit]) {
            let travelled = minus(centre, &start);
            let open = travelled == [0; 3] || travelled == delta;
            *ring = Ring { centre: *centre, frame, distance: project(&travelled, &frame.along), open };
        }
        let [first, middle, last] = &mut shape.rings;
        for (ring, flag, outward) in [(first, Flags::BENT_ENTRY, -1), (last, Flags::BENT_EXIT, 1)] {
            if piece.flags.contains(flag) {
                ring.bend(middle, outward, hash(piece.cable.hash_at(&piece.block), &ring.centre), normalize);
            }
        }
        Ok(shape)
    }

    /// Whether either half leaves the straight line.
    pub fn is_bent(piece: &Piece<i32>) -> bool {
        piece.flags.0 & (Flags::BENT_ENTRY | Flags::BENT_EXIT).0 != 0
    }
}

impl Ring {
    /// Turns this end about `pivot` by 19° to 47°, keeping its length. `outward` is −1 at the entry and 1 at the exit.
    fn bend(&mut self, pivot: &Ring, outward: i32, seed: u32, normalize: Normalize) {
        let mut random = Random::new(seed);
        let mut slope = || {
            let size = UNIT_LENGTH / 4 + (random.next() >> 3) as i32;
            if random.next() & 1 == 0 { size } else { -size }
        };
        // `side` turns round with the cable and `up` does not, so either direction of a span gives the same tip.
        let Frame { along, up, side } = &pivot.frame;
        let direction = moved(&moved(along, up, outward * slope()), side, slope());
        self.frame = Frame::new(&direction, up, normalize);
        self.centre = moved(&pivot.centre, &self.frame.along, self.distance - pivot.distance);
        self.open = true;
    }
}
