//! Adds, removes and describes the poles of a fence.

use super::rotation::pole_rotation;
use super::slots::{PoleSlot, SpanEnd};
use super::state::Fence;
use crate::base::invariant::Invariant;
use crate::fence::line::position::{Block, check_block};
use crate::{Error, Scalar};

/// A pole's rotation and power, as [`Fence::pole`] gives them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pole<S> {
    /// See [`pole_rotation`].
    pub rotation_degrees: S,
    /// It is turned by 180°.
    pub flipped: bool,
    /// It is a source of power.
    pub powered: bool,
    /// Bit `n` is set if power reaches it on level `n`.
    pub live_levels: u16,
}

impl Fence<'_> {
    /// The block of every pole.
    pub fn poles(&self) -> impl Iterator<Item = Block> {
        self.poles.iter().filter(|pole| pole.used).map(|pole| pole.at)
    }

    /// Adds a pole. Fails with [`Error::AlreadyExists`] or [`Error::Full`].
    pub fn add_pole(&mut self, at: Block) -> Result<(), Error> {
        self.insert_pole(&at).map(drop)
    }

    /// Removes a pole and its spans.
    pub fn remove_pole(&mut self, at: Block) -> Result<(), Error> {
        let pole = self.find_pole(&at)?;
        while let Some(end) = self.ends_by_pole.first(pole) {
            self.unlink_span(SpanEnd(end).span())?;
        }
        self.withdraw_power()?;
        self.poles_by_block.release(self.pole_bucket(&at), pole);
        *self.pole_slot_mut(pole)? = PoleSlot::default();
        Ok(())
    }

    /// Turns a pole by 180°, or back.
    pub fn flip_pole(&mut self, at: Block) -> Result<(), Error> {
        let slot = self.pole_slot_mut(self.find_pole(&at)?)?;
        slot.flipped = !slot.flipped;
        Ok(())
    }

    /// A pole's rotation and state. Like the other calls on a pole, it fails with [`Error::NoSuchPole`].
    pub fn pole<S: Scalar>(&self, at: Block) -> Result<Pole<S>, Error> {
        let pole = self.find_pole(&at)?;
        let PoleSlot { flipped, is_source: powered, live_levels, .. } = *self.pole_slot(pole)?;
        let rotation_degrees = pole_rotation(at, &self.oldest_neighbours(pole, &at)?, flipped).or_internal()?;
        Ok(Pole { rotation_degrees, flipped, powered, live_levels })
    }

    /// Adds a pole, and returns its slot.
    pub(super) fn insert_pole(&mut self, at: &Block) -> Result<u32, Error> {
        check_block(at)?;
        if self.find_pole(at).is_ok() {
            return Err(Error::AlreadyExists);
        }
        let pole = self.poles_by_block.acquire(self.pole_bucket(at), None)?;
        *self.pole_slot_mut(pole)? = PoleSlot { at: *at, used: true, ..PoleSlot::default() };
        Ok(pole)
    }

    /// The far poles of the two oldest spans that lead sideways.
    ///
    /// One in the pole's own column does not turn it, so the pole itself stands in for any that is missing.
    fn oldest_neighbours(&self, pole: u32, at: &Block) -> Result<[Block; 2], Error> {
        let [mut oldest, mut second] = [(u32::MAX, at); 2];
        for end in self.ends_at(pole) {
            let span = self.span_slot(end.span())?;
            let neighbour = &span.at[end.far_side()];
            if neighbour[0] == at[0] && neighbour[2] == at[2] {
                continue;
            }
            if span.serial <= oldest.0 {
                (oldest, second) = ((span.serial, neighbour), oldest);
            } else if span.serial <= second.0 {
                second = (span.serial, neighbour);
            }
        }
        Ok([*oldest.1, *second.1])
    }
}
