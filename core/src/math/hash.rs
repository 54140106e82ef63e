//! Hashes, random numbers and the checksum of stored data. Stored files and seeded results depend on their bits.

/// Scrambles 32 bits, one to one.
#[inline]
#[cfg(any(test, feature = "boxes", feature = "collide", feature = "nav", feature = "fence", feature = "motion"))]
pub(crate) const fn mix(mut value: u32) -> u32 {
    value = (value ^ value >> 16).wrapping_mul(0x7feb_352d);
    value = (value ^ value >> 15).wrapping_mul(0x846c_a68b);
    value ^ value >> 16
}

/// A seeded stream of random numbers.
#[derive(Clone, Debug)]
#[cfg(any(test, feature = "boxes", feature = "nav"))]
pub(crate) struct Random(u32);

#[cfg(any(test, feature = "boxes", feature = "nav"))]
impl Random {
    pub const fn new(seed: u32) -> Self {
        Self(mix(seed))
    }

    #[inline]
    pub fn next(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9);
        mix(self.0)
    }

    /// A number below `limit`, or 0 if that is 0.
    #[inline]
    pub fn below(&mut self, limit: u32) -> u32 {
        scale_below(self.next(), limit)
    }
}

/// Maps a hash or a random word evenly to a number below `limit`, by its high bits. A limit of 0 gives 0.
#[cfg(any(test, feature = "voxel", feature = "tess", feature = "fence"))]
pub(crate) const fn scale_below(hash: u32, limit: u32) -> u32 {
    ((hash as u64 * limit as u64) >> 32) as u32
}

/// The checksum of stored data, as `docs/formats/checksum.md` defines it. Any change within one word changes it.
#[cfg(any(test, feature = "collide", feature = "nav", feature = "fence", feature = "motion"))]
pub(crate) fn checksum(bytes: &[u8]) -> u32 {
    fn absorb(lane: u32, word: u32) -> u32 {
        (lane ^ word).wrapping_mul(0x9e37_79b1).rotate_left(15)
    }

    let (blocks, tail) = bytes.as_chunks::<16>();
    let mut lanes = [1, 2, 3, 4];
    for block in blocks {
        for (lane, word) in lanes.iter_mut().zip(block.as_chunks::<4>().0) {
            *lane = absorb(*lane, u32::from_le_bytes(*word));
        }
    }
    let sum = lanes.into_iter().fold(bytes.len() as u32, absorb);
    mix(tail.iter().fold(sum, |sum, &byte| absorb(sum, u32::from(byte))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn random_numbers_are_all_those_below_their_limit() {
        let mut random = Random::new(1);
        assert_eq!((0..200).fold(0u32, |seen, _| seen | 1 << random.below(10)), (1 << 10) - 1);
    }

    #[test]
    fn checksum_sees_every_flipped_bit_and_every_cut() {
        let bytes = [0u8; 45];
        for bit in 0..bytes.len() * 8 {
            let mut changed = bytes;
            changed[bit / 8] ^= 1 << (bit % 8);
            assert_ne!(checksum(&changed), checksum(&bytes));
            assert_ne!(checksum(&bytes[..bit / 8]), checksum(&bytes));
        }
    }
}
