//! Records a clip, and times seeking in it. It is also built against version 1.0.0, so it uses nothing newer.

use std::hint::black_box;
use std::time::Instant;

use gabion_core::Q16;
use gabion_core::motion::{self, Clip, Cursor, Encoder, EncoderOptions, Frame, Playback};

/// The ways to seek, in the order of [`time_seeks`].
pub const SEEKS: [&str; 4] = ["seek", "seek in Q16.16", "sample", "sample in Q16.16"];

/// The poses in a round. With fewer, a processor would learn its branches; with more, other work would disturb them all.
const ROUND_POSES: u32 = 16_000;
/// A round of a cursor has at least this many jumps, so that they are of all lengths.
const LEAST_JUMPS: u32 = 80;
const ROUNDS: usize = 3;

/// At 1 mm and 0.1°. The poses are frame by frame, and then body by body.
pub fn record(times: &[i64], positions: &[[f32; 3]], rotations: &[[f32; 4]]) -> Vec<u8> {
    let bodies = positions.len() / times.len();
    let mut scratch = Box::new_uninit_slice(motion::encoder_scratch_size(bodies as u32));
    let mut encoder = Encoder::new(bodies as u32, &EncoderOptions::default(), &mut scratch).expect("valid options");
    let (mut clip, mut output) = (Vec::new(), vec![0; motion::encoder_output_size(bodies as u32)]);
    for (&time, (positions, rotations)) in times.iter().zip(positions.chunks(bodies).zip(rotations.chunks(bodies))) {
        let frame = Frame { time, positions: positions.into(), rotations: rotations.into(), flags: &[] };
        let count = encoder.push(&frame, &mut output).expect("the frame is valid");
        clip.extend_from_slice(&output[..count]);
    }
    let count = encoder.finish(&mut output).expect("the output has room");
    [&clip, &output[..count]].concat()
}

/// The seconds of one call, for each of [`SEEKS`].
pub fn time_seeks(bytes: &[u8]) -> [f64; 4] {
    let clip = Clip::open(bytes).expect("the clip is whole");
    [time_jumps::<f32>(&clip), time_jumps::<Q16>(&clip), time_samples::<f32>(&clip), time_samples::<Q16>(&clip)]
}

fn time_jumps<S: Playback>(clip: &Clip<'_>) -> f64 {
    let bodies = clip.body_count();
    let mut scratch = Box::new_uninit_slice(motion::cursor_scratch_size(bodies));
    let mut cursor = Cursor::new(clip, &mut scratch).expect("the scratch is as asked");
    let (mut positions, mut rotations) = (vec![[S::ZERO; 3]; bodies as usize], vec![[S::ZERO; 4]; bodies as usize]);
    time_calls(clip, (ROUND_POSES / bodies).max(LEAST_JUMPS), |_, time| {
        cursor.poses(time, positions.as_mut_slice().into(), rotations.as_mut_slice().into()).expect("room");
        black_box((&positions, &rotations));
    })
}

fn time_samples<S: Playback>(clip: &Clip<'_>) -> f64 {
    time_calls(clip, ROUND_POSES, |body, time| _ = black_box(clip.sample::<S>(body, time).expect("a body")))
}

/// The mean seconds of `count` calls with a random body and time, in the best round.
fn time_calls(clip: &Clip<'_>, count: u32, mut call: impl FnMut(u32, i64)) -> f64 {
    let mut state = 1u64;
    let mut below = |limit: u64| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        ((u128::from(state) * u128::from(limit)) >> 64) as u64
    };
    let (bodies, ticks) = (clip.body_count().into(), clip.end_time().abs_diff(clip.start_time()));
    let asked = Vec::from_iter((0..count).map(|_| (below(bodies) as u32, clip.start_time() + below(ticks) as i64)));
    let round = |_| {
        let start = Instant::now();
        asked.iter().for_each(|&(body, time)| call(body, time));
        start.elapsed().as_secs_f64() / f64::from(count)
    };
    (0..ROUNDS).map(round).fold(f64::INFINITY, f64::min)
}
