//! The checksum of stored data, written from `docs/formats/checksum.md` and not from the core. Tests and fuzz targets
//! put it on damaged data, to reach the checks behind it.

pub fn checksum(bytes: &[u8]) -> [u8; 4] {
    let absorb = |lane: u32, word: u32| (lane ^ word).wrapping_mul(0x9e37_79b1).rotate_left(15);
    let (blocks, tail) = bytes.as_chunks::<16>();
    let mut lanes = [1, 2, 3, 4];
    for (index, word) in blocks.as_flattened().as_chunks().0.iter().enumerate() {
        lanes[index % 4] = absorb(lanes[index % 4], u32::from_le_bytes(*word));
    }
    let mut sum = lanes.into_iter().chain(tail.iter().map(|&byte| byte.into())).fold(bytes.len() as u32, absorb);
    sum = (sum ^ sum >> 16).wrapping_mul(0x7feb_352d);
    sum = (sum ^ sum >> 15).wrapping_mul(0x846c_a68b);
    (sum ^ sum >> 16).to_le_bytes()
}
