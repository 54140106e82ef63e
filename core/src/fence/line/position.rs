//! Places in a block world, and the lattice that they are snapped to.
//!
//! Inside this module's parent, `i32` in the place of a scalar means lattice units.

use core::any::{Any, TypeId};

use crate::base::FAST_PATHS;
use crate::fence::{Block, MAX_COORDINATE};
use crate::math::hash::mix;
use crate::{Error, Q16, Scalar};

pub(crate) const UNIT_BITS: u32 = 16;
/// One block, in lattice units.
pub(crate) const ONE: i32 = 1 << UNIT_BITS;

/// A point of the world: `block + offset`. It is as precise far out as it is at the origin.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Position<S> {
    /// Each coordinate within ±[`MAX_COORDINATE`].
    pub block: Block,
    /// From the block's low corner, in blocks. It may lead out of the block, by less than 32768.
    pub offset: [S; 3],
}

impl<S: Scalar> Position<S> {
    pub(crate) fn snap_into(&self, snapped: &mut Position<i32>) -> Result<(), Error> {
        check_block(&self.block)?;
        (snapped.block, snapped.offset) = (self.block, snap_point(&self.offset)?);
        Ok(())
    }
}

impl Position<i32> {
    #[inline]
    pub(crate) fn unsnapped<S: Scalar>(self) -> Position<S> {
        Position { block: self.block, offset: unsnap_point(self.offset) }
    }

    /// The block that holds the point. A block owns its low faces.
    pub(crate) fn holder(&self) -> Block {
        core::array::from_fn(|axis| self.block[axis] + (self.offset[axis] >> UNIT_BITS))
    }

    /// `self − origin`, unless that is more than `max_blocks` along an axis.
    pub(crate) fn since(&self, origin: &Self, max_blocks: i32) -> Option<[i32; 3]> {
        let mut delta = [0; 3];
        for axis in 0..3 {
            let blocks = i64::from(self.block[axis]) - i64::from(origin.block[axis]);
            let units = (blocks << UNIT_BITS) + i64::from(self.offset[axis]) - i64::from(origin.offset[axis]);
            delta[axis] = (units.abs() <= i64::from(max_blocks * ONE)).then_some(units as i32)?;
        }
        Some(delta)
    }
}

pub(crate) fn check_block(block: &Block) -> Result<(), Error> {
    let within = block.iter().all(|value| (-MAX_COORDINATE..=MAX_COORDINATE).contains(value));
    if within { Ok(()) } else { Err(Error::OutOfRange) }
}

/// Whether `S` holds lattice units as they are. Not converting saves small boards kilobytes of flash.
#[inline]
pub(crate) fn is_lattice<S: Scalar>() -> bool {
    TypeId::of::<S>() == TypeId::of::<Q16>()
}

#[inline]
pub(crate) fn snap<S: Scalar>(value: S) -> Result<i32, Error> {
    if let Some(&Q16(units)) = (&value as &dyn Any).downcast_ref() {
        return Ok(units);
    }
    if FAST_PATHS && value.to_f64().abs() < 32768.0 {
        // The last bit of the sum is worth one unit, so the addition rounds.
        return Ok((value.to_f64() + (3_u64 << (51 - UNIT_BITS)) as f64).to_bits() as i32);
    }
    let units = value.to_fixed(UNIT_BITS as i32).and_then(|units| i32::try_from(units).ok());
    units.ok_or(if value.is_finite() { Error::OutOfRange } else { Error::NotFinite })
}

#[inline]
pub(crate) fn snap_point<S: Scalar>(point: &[S; 3]) -> Result<[i32; 3], Error> {
    Ok([snap(point[0])?, snap(point[1])?, snap(point[2])?])
}

#[inline]
pub(crate) fn unsnap<S: Scalar>(units: i32) -> S {
    (&Q16(units) as &dyn Any).downcast_ref().copied().unwrap_or_else(|| S::from_fixed(units.into(), UNIT_BITS as i32))
}

#[inline]
pub(crate) fn unsnap_point<S: Scalar>([x, y, z]: [i32; 3]) -> [S; 3] {
    [unsnap(x), unsnap(y), unsnap(z)]
}

pub(crate) fn minus(a: &[i32; 3], b: &[i32; 3]) -> [i32; 3] {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

/// `==` without a branch or a call to `memcmp`.
pub(crate) fn same(a: &[i32; 3], b: &[i32; 3]) -> bool {
    (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) == 0
}

/// Stirs `values` into `seed`.
#[inline(never)]
pub(crate) fn hash(seed: u32, values: &[i32]) -> u32 {
    values.iter().fold(seed, |sum, &value| mix(sum.wrapping_add(0x9e37_79b9) ^ value as u32))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::hash::Random;

    #[test]
    fn floats_snap_to_the_nearest_unit_with_ties_to_even() {
        let mut random = Random::new(1);
        let ties = (-9..9).map(|halves| halves as f32 / 131_072.0);
        for value in ties.chain([-32768.0, 32768.0]).chain((0..100_000).map(|_| f32::from_bits(random.next()))) {
            let nearest = (f64::from(value) * 65536.0).round_ties_even();
            let expected = (f64::from(i32::MIN)..=f64::from(i32::MAX)).contains(&nearest).then_some(nearest as i32);
            assert_eq!(snap(value).ok(), expected, "{value}");
        }
    }
}
