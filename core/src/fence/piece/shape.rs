//! The shape of a piece, with its ends bent where they meet a break. Meshes, picking and sparks all use it.

use super::basis::Basis;
use super::cable::{MAX_SPAN, half_width};
use super::direction::{DIRECTION_BITS, Normalize, UNIT_LENGTH, moved, normalize, project};
use super::flags::Flags;
use super::pieces::Piece;
use crate::fence::line::vector::{hash, minus, same, sign};
use crate::math::steps::unsnap_point;
use crate::{Error, Scalar};

/// A bent half slopes at least this much, both upright and sideways, so that every break shows.
const MIN_SLOPE: i32 = UNIT_LENGTH / 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum End {
    Entry,
    Exit,
}

impl End {
    /// Times the cable's direction, this points out of the piece.
    pub fn outward(self) -> i32 {
        if self == Self::Entry { -1 } else { 1 }
    }
}

/// A cross-section, square to the cable there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ring {
    /// From the block's low corner.
    pub centre: [i32; 3],
    pub basis: Basis,
    /// The length of cable before this ring.
    pub distance: i32,
    /// The cable stops here, at a break or at its own end.
    pub is_open: bool,
}

/// Two straight halves. A bent one turns about the middle ring.
#[derive(Debug)]
pub(super) struct Shape {
    /// At the entry, half way and at the exit.
    pub rings: [Ring; 3],
    pub half_width: i32,
}

impl<S: Scalar> Piece<S> {
    /// The cable's axis as it is drawn, from the block's low corner: the first end, the middle, and the last end.
    /// A bent end is moved from `entry` or `exit` to its tip.
    pub fn centre_line(&self) -> Result<[[S; 3]; 3], Error> {
        self.read_snapped(|piece| {
            let mut shape = Shape::EMPTY;
            shape.fill(piece, normalize)?;
            let [entry, middle, exit] = &shape.rings;
            Ok([unsnap_point(entry.centre), unsnap_point(middle.centre), unsnap_point(exit.centre)])
        })
    }
}

impl Shape {
    /// A shape is filled in place, since a small board's stack has no room for a copy.
    pub const EMPTY: Self = {
        let basis = Basis { along: [0; 3], up: [0; 3], side: [0; 3] };
        Self { rings: [Ring { centre: [0; 3], basis, distance: 0, is_open: false }; 3], half_width: 0 }
    };

    /// Fails if the cable is not valid, or starts too far away for the piece to be one of its own.
    pub fn fill(&mut self, piece: &Piece<i32>, normalize: Normalize) -> Result<(), Error> {
        let delta = piece.cable.checked_delta()?;
        let start = piece.local(&piece.cable.from, MAX_SPAN + 1).ok_or(Error::OutOfRange)?;
        let basis = Basis::of_cable(&delta, normalize);
        self.half_width = half_width(piece.cable.width)?;
        for (halves, ring) in (0..).zip(&mut self.rings) {
            for axis in 0..3 {
                ring.centre[axis] = (piece.entry[axis] * (2 - halves) + piece.exit[axis] * halves) >> 1;
            }
            let travelled = minus(&ring.centre, &start);
            (ring.basis, ring.distance) = (basis, project(&travelled, &basis.along));
            ring.is_open = same(&travelled, &[0; 3]) || same(&travelled, &delta);
        }
        let [entry, middle, exit] = &mut self.rings;
        if piece.flags.contains(Flags::BENT_ENTRY) {
            entry.bend(middle, End::Entry, piece, normalize);
        }
        if piece.flags.contains(Flags::BENT_EXIT) {
            exit.bend(middle, End::Exit, piece, normalize);
        }
        Ok(())
    }

    pub fn ring(&self, end: End) -> &Ring {
        let [entry, _, exit] = &self.rings;
        if end == End::Entry { entry } else { exit }
    }
}

impl Ring {
    /// Turns this ring, which is at `end`, about `pivot` by 19° to 47°. Its half keeps its length.
    fn bend(&mut self, pivot: &Ring, end: End, piece: &Piece<i32>, normalize: Normalize) {
        let random = hash(piece.cable.hash_at(&piece.block), &self.centre);
        // `side` turns round with the cable and `up` does not, so either direction of a span gives the same tip.
        let (upward, sideways) = (end.outward() * slope(random as i16), slope((random >> 16) as i16));
        let Basis { along, up, side } = &pivot.basis;
        self.basis = Basis::new(&moved(&moved(along, up, upward), side, sideways), up, normalize);
        self.centre = moved(&pivot.centre, &self.basis.along, self.distance - pivot.distance);
        self.is_open = true;
    }
}

/// [`MIN_SLOPE`] and up to 1/2 more, either way.
fn slope(random: i16) -> i32 {
    sign(random.into()) * MIN_SLOPE + (i32::from(random) << (DIRECTION_BITS - i16::BITS))
}
