//! Bursts of sparks at live, broken ends.
//!
//! Time is cut into intervals, and a piece bursts once in each, at a seeded moment. So there is no state to keep, and
//! every machine sees the same sparks.

use super::direction::{Normalize, normalize, unsnap_direction};
use super::flags::Flags;
use super::pieces::Piece;
use super::shape::{End, Shape};
use crate::fence::line::position::Position;
use crate::fence::line::vector::hash;
use crate::math::hash::scale_below;
use crate::math::steps::unsnap_point;
use crate::{Error, Scalar};

const MIN_PARTICLES: u32 = 4;
/// The bits of a burst's random number that add to its particles. The high bits set its moment.
const MORE_PARTICLES: u32 = 0b111;
/// The bit that chooses the exit, where both ends are bent.
const AT_EXIT: u32 = 0b1000;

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

    pub(super) fn next_spark_with(
        &self,
        normalize: Normalize,
        after: u64,
        interval: u32,
    ) -> Result<Option<Spark<S>>, Error> {
        self.read_snapped(|piece| {
            let mut shape = Shape::EMPTY;
            shape.fill(piece, normalize)?;
            let (time, random) = next_burst(piece.cable.hash_at(&piece.block), after, interval)?;
            if piece.is_broken() || !piece.is_live() {
                return Ok(None);
            }
            let end = match (piece.flags.contains(Flags::BENT_ENTRY), piece.flags.contains(Flags::BENT_EXIT)) {
                (false, false) => return Ok(None),
                (true, false) => End::Entry,
                (true, true) if random & AT_EXIT == 0 => End::Entry,
                (_, true) => End::Exit,
            };
            let tip = shape.ring(end);
            Ok(Some(Spark {
                time,
                at: Position { block: piece.block, offset: unsnap_point(tip.centre) },
                direction: unsnap_direction(&tip.basis.along, end.outward()),
                particles: MIN_PARTICLES + (random & MORE_PARTICLES),
            }))
        })
    }
}

/// The time of the first burst later than `after`, and a random number for it.
fn next_burst(seed: u32, after: u64, interval: u32) -> Result<(u64, u32), Error> {
    if after >= 1 << 63 {
        return Err(Error::OutOfRange);
    }
    let mut start = after - after.checked_rem(interval.into()).ok_or(Error::InvalidOption)?;
    loop {
        let random = hash(seed, &[start as i32, (start >> 32) as i32]);
        let time = start + u64::from(scale_below(random, interval));
        if time > after {
            return Ok((time, random));
        }
        start += u64::from(interval);
    }
}
