//! Plays in `f32`, a vector register of bodies at a time.
//!
//! Every width goes through the same generic arithmetic as a single body does, and so gives the same bits.

mod plain;
#[cfg(x86_paths)]
mod x86;

use super::playhead::{Buffers, Playhead};
#[cfg(x86_paths)]
use crate::base::cpu::{has_avx2, has_avx512};

/// Writes every body's pose, with the widest instructions that pay.
pub(super) fn play(playhead: &mut Playhead<'_>, time: i64, buffers: Buffers<'_, f32>) {
    #[cfg(x86_paths)]
    if playhead.body_count() > x86::AVX2_BODIES && has_avx512() {
        // SAFETY: the processor has these instructions.
        return unsafe { x86::play_avx512(playhead, time, buffers) };
    } else if has_avx2() {
        // SAFETY: as above.
        return unsafe { x86::play_avx2(playhead, time, buffers) };
    }
    plain::play(playhead, time, buffers);
}

#[cfg(test)]
mod tests {
    use std::boxed::Box;
    use std::vec;
    use std::vec::Vec;

    use super::*;
    use crate::motion::{Clip, Cursor, Encoder, EncoderOptions, Frame, cursor_scratch_size, encoder_scratch_size};

    /// Sixteen bodies in every forty rest for the second half.
    fn record(bodies: usize) -> Vec<u8> {
        let (mut scratch, mut bytes) = (Box::new_uninit_slice(encoder_scratch_size(bodies as u32)), vec![0; 999_999]);
        let mut encoder = Encoder::new(bodies as u32, &EncoderOptions::default(), &mut scratch).unwrap();
        for frame in 0..100 {
            let angles = (0..bodies).map(|body| {
                let frame = if body % 40 < 16 { frame.min(50) } else { frame };
                (frame * frame) as f32 * (body % 27) as f32 / 3000.0
            });
            let positions = Vec::from_iter(angles.clone().map(|angle| [angle.sin(), angle, -1.0]));
            let rotations = Vec::from_iter(angles.map(|angle| [angle.sin(), 0.1, 0.0, angle.cos()]));
            let (positions, rotations) = (positions[..].into(), rotations[..].into());
            assert_eq!(encoder.push(&Frame { time: frame * 10, positions, rotations, flags: &[] }, &mut bytes), Ok(0));
        }
        let size = encoder.finish(&mut bytes).unwrap();
        bytes[..size].to_vec()
    }

    /// The public tests reach only the widest instructions that the processor has.
    #[test]
    fn every_width_gives_the_bits_of_single_samples_forward_and_backward() {
        let mut players: Vec<unsafe fn(&mut Playhead<'_>, i64, Buffers<'_, f32>)> = vec![plain::play, play];
        #[cfg(x86_paths)]
        players.extend(has_avx2().then_some(x86::play_avx2 as unsafe fn(&mut Playhead<'_>, _, Buffers<'_, _>)));
        for bodies in [5, 13, 27, 75] {
            let bytes = record(bodies);
            let clip = Clip::open(&bytes).unwrap();
            for player in &players {
                let mut scratch = Box::new_uninit_slice(cursor_scratch_size(clip.body_count()));
                let mut cursor = Cursor::new(&clip, &mut scratch).unwrap();
                let (mut positions, mut rotations) = (vec![[0f32; 3]; bodies], vec![[0f32; 4]; bodies]);
                for time in (0..990).step_by(7).chain((0..990).rev().step_by(9)) {
                    // SAFETY: the processor has the instructions of each player.
                    unsafe {
                        player(
                            &mut cursor.playhead,
                            time,
                            (positions.as_mut_slice().into(), rotations.as_mut_slice().into()),
                        )
                    };
                    for body in 0..bodies {
                        let pose = clip.sample::<f32>(body as u32, time).unwrap();
                        assert_eq!(positions[body].map(f32::to_bits), pose.position.map(f32::to_bits));
                        assert_eq!(rotations[body].map(f32::to_bits), pose.rotation.map(f32::to_bits));
                    }
                }
            }
        }
    }
}
