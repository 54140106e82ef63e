//! The shape of a piece, with its ends bent where they meet a break. Meshes, picking and sparks all use it.

use super::cable::half_width;
use super::frame::{Frame, Normalize, UNIT_LENGTH, moved, normalize, project};
use crate::fence::line::position::{hash, minus, same, unsnap_point};
use crate::fence::{Flags, MAX_SPAN, Piece};
use crate::{Error, Scalar};

/// A cross-section, square to the cable there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ring {
    /// From the block's low corner.
    pub centre: [i32; 3],
    pub frame: Frame,
    /// The length of cable before this ring.
    pub distance: i32,
    /// The cable stops here, at a break or at its own end.
    pub open: bool,
}

#[derive(Debug)]
pub(crate) struct Shape {
    /// At the entry, half way and at the exit. A bent half turns about the middle one.
    pub rings: [Ring; 3],
    pub half_width: i32,
}

impl<S: Scalar> Piece<S> {
    /// The cable's axis as it is drawn, from the block's low corner: the first end, the middle, and the last end.
    /// A bent end is moved from `entry` or `exit` to its tip.
    pub fn centre_line(&self) -> Result<[[S; 3]; 3], Error> {
        self.snapped(|piece| {
            let mut shape = Shape::NONE;
            shape.fill(piece, normalize)?;
            let [first, middle, last] = &shape.rings;
            Ok([unsnap_point(first.centre), unsnap_point(middle.centre), unsnap_point(last.centre)])
        })
    }
}

impl Shape {
    /// Nothing, until it is filled.
    pub const NONE: Self = {
        let frame = Frame { along: [0; 3], up: [0; 3], side: [0; 3] };
        Self { rings: [Ring { centre: [0; 3], frame, distance: 0, open: false }; 3], half_width: 0 }
    };

    #[inline(never)]
    pub fn fill(&mut self, piece: &Piece<i32>, normalize: Normalize) -> Result<(), Error> {
        let delta = piece.cable.checked_delta()?;
        let start = piece.local(&piece.cable.from, MAX_SPAN + 1).ok_or(Error::OutOfRange)?;
        let frame = Frame::of_cable(&delta, normalize);
        self.half_width = half_width(piece.cable.width)?;
        for (halves, ring) in (0..).zip(&mut self.rings) {
            for axis in 0..3 {
                ring.centre[axis] = (piece.entry[axis] * (2 - halves) + piece.exit[axis] * halves) >> 1;
            }
            let travelled = minus(&ring.centre, &start);
            (ring.frame, ring.distance) = (frame, project(&travelled, &frame.along));
            ring.open = same(&travelled, &[0; 3]) || same(&travelled, &delta);
        }
        let [first, middle, last] = &mut self.rings;
        if piece.flags.contains(Flags::BENT_ENTRY) {
            first.bend(middle, -1, piece, normalize);
        }
        if piece.flags.contains(Flags::BENT_EXIT) {
            last.bend(middle, 1, piece, normalize);
        }
        Ok(())
    }

    /// Whether either half leaves the straight line.
    pub fn is_bent(piece: &Piece<i32>) -> bool {
        piece.flags.0 & (Flags::BENT_ENTRY | Flags::BENT_EXIT).0 != 0
    }
}

impl Ring {
    /// Turns this end about `pivot` by 19° to 47°, keeping its length. `outward` is −1 at the entry and 1 at the exit.
    #[inline(never)]
    fn bend(&mut self, pivot: &Ring, outward: i32, piece: &Piece<i32>, normalize: Normalize) {
        let random = hash(piece.cable.hash_at(&piece.block), &self.centre);
        // From 1/4 to 3/4, either way.
        let slope = |bits: i16| (i32::from(bits) << 14) + (i32::from(bits) >> 31 | 1) * (UNIT_LENGTH / 4);
        // `side` turns round with the cable and `up` does not, so either direction of a span gives the same tip.
        let Frame { along, up, side } = &pivot.frame;
        let direction = moved(&moved(along, up, outward * slope(random as i16)), side, slope((random >> 16) as i16));
        self.frame = Frame::new(&direction, up, normalize);
        self.centre = moved(&pivot.centre, &self.frame.along, self.distance - pivot.distance);
        self.open = true;
    }
}
