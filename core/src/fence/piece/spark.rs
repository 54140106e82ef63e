//! Bursts of sparks at live, broken ends.
//!
//! Time is cut into intervals, and a piece bursts once in each, at a seeded moment. So there is no state to keep, and
//! every machine sees the same sparks.

use super::frame::{Normalize, normalize, unsnap_direction};
use super::shape::Shape;
use crate::fence::line::position::{hash, unsnap_point};
use crate::fence::{Flags, Piece, Position};
use crate::{Error, Scalar};

/// One burst of sparks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spark<S> {
    /// When it comes, in the caller's ticks.
    pub time: u64,
    /// The tip of the bent end.
    pub at: Position<S>,
    /// Where the end points, of unit length.
    pub direction: [S; 3],
    /// How many particles to throw, from 4 to 11.
    pub particles: u32,
}

impl<S: Scalar> Piece<S> {
    /// The first burst later than `after`, or `None` unless the piece is live and has a bent end.
    ///
    /// Time is in ticks of any length, below 2^63. The piece bursts once in every `interval` of them, which must not be
    /// 0. To get all bursts, pass each one's time as the next `after`.
    pub fn next_spark(&self, after: u64, interval: u32) -> Result<Option<Spark<S>>, Error> {
        self.next_spark_with(normalize, after, interval)
    }

    pub(crate) fn next_spark_with(
        &self,
        normalize: Normalize,
        after: u64,
        interval: u32,
    ) -> Result<Option<Spark<S>>, Error> {
        self.snapped(|piece| {
            let mut shape = Shape::NONE;
            shape.fill(piece, normalize)?;
            let (time, random) = next_burst(piece.cable.hash_at(&piece.block), after, interval)?;
            if piece.is_broken() || !piece.flags.contains(Flags::LIVE) || !Shape::is_bent(piece) {
                return Ok(None);
            }
            let at_entry =
                piece.flags.contains(Flags::BENT_ENTRY) && (!piece.flags.contains(Flags::BENT_EXIT) || random & 8 == 0);
            let (tip, outward) = if at_entry { (&shape.rings[0], -1) } else { (&shape.rings[2], 1) };
            let at = Position { block: piece.block, offset: unsnap_point(tip.centre) };
            Ok(Some(Spark {
                time,
                at,
                direction: unsnap_direction(&tip.frame.along, outward),
                particles: 4 + (random & 7),
            }))
        })
    }
}

/// The time of the first burst later than `after`, and a random number for it.
fn next_burst(seed: u32, after: u64, interval: u32) -> Result<(u64, u32), Error> {
    if after >> 63 != 0 {
        return Err(Error::OutOfRange);
    }
    let mut start = after - after.checked_rem(interval.into()).ok_or(Error::InvalidOption)?;
    loop {
        let random = hash(seed, &[start as i32, (start >> 32) as i32]);
        let time = start + ((u64::from(random) * u64::from(interval)) >> 32);
        if time > after {
            return Ok((time, random));
        }
        start += u64::from(interval);
    }
}
