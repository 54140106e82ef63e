//! The checksum of stored data, written from `docs/formats/checksum.md` and not from the core. Tests and fuzz targets
//! put it on damaged data, to reach the checks behind it.
#![allow(dead_code, reason = "each format keeps its checksum in one of the two places")]

/// Mends the checksum of a `.gnav` or `.gcol` blob: bytes 8 to 11, over all that follows.
pub fn seal_blob(blob: &mut [u8]) {
    if let Some((front, checked)) = blob.split_at_mut_checked(12) {
        front[8..].copy_from_slice(&checksum(checked));
    }
}

/// Sets the last four bytes to the checksum of the others, as in a `.gfence` or a header, chunk or packet of motion.
pub fn seal_end(bytes: &mut [u8]) {
    if let Some((data, sum)) = bytes.split_last_chunk_mut() {
        *sum = checksum(data);
    }
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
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
