//! The poles of a fence.

use super::lists::NONE;
use crate::fence::line::position::{check_block, hash, same};
use crate::fence::{Block, Fence, pole_rotation};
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

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PoleSlot {
    pub at: Block,
    pub live_levels: u16,
    pub used: bool,
    pub powered: bool,
    pub flipped: bool,
    pub queued: bool,
}

impl Fence<'_> {
    /// The block of every pole.
    pub fn poles(&self) -> impl Iterator<Item = Block> {
        self.poles.iter().filter(|pole| pole.used).map(|pole| pole.at)
    }

    /// Adds a pole. Fails with [`Error::AlreadyExists`] or [`Error::Full`].
    #[inline(never)]
    pub fn add_pole(&mut self, at: Block) -> Result<(), Error> {
        check_block(&at)?;
        if self.find_pole(&at).is_ok() {
            return Err(Error::AlreadyExists);
        }
        let pole = self.poles_by_block.acquire(self.pole_bucket(&at), NONE)?;
        *self.pole_mut(pole)? = PoleSlot { at, used: true, ..PoleSlot::default() };
        Ok(())
    }

    /// Removes a pole and its spans.
    pub fn remove_pole(&mut self, at: Block) -> Result<(), Error> {
        let pole = self.find_pole(&at)?;
        while self.unlink_span(self.ends_by_pole.next(pole, NONE) >> 1).is_some() {}
        self.withdraw_power();
        self.poles_by_block.release(self.pole_bucket(&at), pole);
        *self.pole_mut(pole)? = PoleSlot::default();
        Ok(())
    }

    /// Turns a pole by 180°, or back.
    pub fn flip_pole(&mut self, at: Block) -> Result<(), Error> {
        self.pole_mut(self.find_pole(&at)?).map(|pole| pole.flipped = !pole.flipped)
    }

    /// A pole's rotation and state. Like the other calls on a pole, it fails with [`Error::NoSuchPole`].
    pub fn pole<S: Scalar>(&self, at: Block) -> Result<Pole<S>, Error> {
        let pole = self.find_pole(&at)?;
        // A neighbour in the pole's own column does not count, so the pole itself stands in for a missing one.
        let (mut serials, mut oldest) = ([u32::MAX; 2], [at; 2]);
        for end in self.ends_by_pole.iter(pole) {
            let Some(span) = self.spans.get(end as usize >> 1) else { continue };
            let neighbour = &span.at[!end as usize & 1];
            if (neighbour[0] != at[0] || neighbour[2] != at[2]) && span.serial <= serials[1] {
                (serials[1], oldest[1]) = (serials[0], oldest[0]);
                let place = usize::from(span.serial > serials[0]);
                (serials[place], oldest[place]) = (span.serial, *neighbour);
            }
        }
        let &PoleSlot { flipped, powered, live_levels, .. } = self.poles.get(pole as usize).ok_or(Error::NoSuchPole)?;
        let rotation_degrees = pole_rotation(at, &oldest, flipped)?;
        Ok(Pole { rotation_degrees, flipped, powered, live_levels })
    }

    pub(super) fn find_pole(&self, at: &Block) -> Result<u32, Error> {
        let mut chain = self.poles_by_block.iter(self.pole_bucket(at));
        chain
            .find(|&pole| self.poles.get(pole as usize).is_some_and(|pole| same(&pole.at, at)))
            .ok_or(Error::NoSuchPole)
    }

    fn pole_bucket(&self, at: &Block) -> u32 {
        self.poles_by_block.bucket(hash(0, at))
    }

    pub(super) fn pole_mut(&mut self, pole: u32) -> Result<&mut PoleSlot, Error> {
        self.poles.get_mut(pole as usize).ok_or(Error::NoSuchPole)
    }
}
