//! Playback beside interpolating uncompressed frames, seeking, and the encoder's time and sizes.

mod alone;
#[path = "../common/mod.rs"]
mod common;
mod frames;
mod seek;
mod seeker;
mod stream;
#[expect(dead_code, reason = "`seek` builds it; here it is only checked")]
mod timer;

use std::hint::black_box;

use gabion_core::Q16;
use gabion_core::motion::{self, Clip, Cursor, Playback};

use common::{Bench, Cost, beside_floor, compare, data_files, growth, note};
use frames::Frames;

/// At 1 mm and 0.1°.
fn encode(frames: &Frames) -> Vec<u8> {
    seeker::record(&frames.times, &frames.positions, &frames.rotations)
}

/// Times `step` at each of `times`, with buffers for all bodies.
fn time_steps<S: Playback>(
    bench: &mut Bench,
    name: &str,
    (bodies, times): (usize, &[i64]),
    mut step: impl FnMut(i64, &mut [[S; 3]], &mut [[S; 4]]),
) -> Option<f64> {
    let (mut positions, mut rotations) = (vec![[S::ZERO; 3]; bodies], vec![[S::ZERO; 4]; bodies]);
    bench.time(name, || {
        for &time in times {
            step(time, &mut positions, &mut rotations);
            black_box((&positions, &rotations));
        }
    })
}

fn time_cursor<S: Playback>(bench: &mut Bench, name: &str, clip: &Clip<'_>, times: &[i64]) -> Option<f64> {
    let mut scratch = Box::new_uninit_slice(motion::cursor_scratch_size(clip.body_count()));
    let mut cursor = Cursor::new(clip, &mut scratch).expect("the scratch is as asked");
    time_steps::<S>(bench, name, (clip.body_count() as usize, times), |time, positions, rotations| {
        cursor.poses(time, positions.into(), rotations.into()).expect("the buffers have room");
    })
}

/// Gives the costs of playing and of encoding.
fn run(bench: &mut Bench, name: &str, frames: &Frames) -> [Option<Cost>; 2] {
    let bytes = encode(frames);
    let clip = Clip::open(&bytes).expect("the clip is whole");
    // One step for each recorded frame, a little after it, so that every key is read and every pose interpolated.
    let forward = Vec::from_iter(frames.times.iter().map(|time| time + 1000));
    let backward = Vec::from_iter(forward.iter().rev().copied());
    let job = |what: &str| format!("motion/{what}/{name}");
    let row = |what: &str| format!("{what}: {name}");

    let steps = (frames.bodies, &forward[..]);
    let peer = time_steps(bench, &job("play/lerp"), steps, |time, a, b| frames.interpolate(time, a, b));
    let play = time_cursor::<f32>(bench, &job("play/cursor"), &clip, &forward);
    let floor = time_steps(bench, &job("floor"), steps, |time, a, b| frames.copy(time, a, b));
    compare(&row("play"), play, "lerp and nlerp of f32 frames", peer);
    beside_floor(&row("play"), play, floor);
    compare(&row("play backward"), time_cursor::<f32>(bench, &job("backward"), &clip, &backward), "forward", play);
    compare(&row("play in Q16.16"), time_cursor::<Q16>(bench, &job("fixed"), &clip, &forward), "f32", play);
    alone::run(bench, name, &clip, &forward, play);
    seek::run(bench, name, frames, &bytes);

    let encoding = bench.time(&job("encode"), || encode(frames));
    beside_floor(&row("encode"), encoding, floor);
    let (poses, bodies) = (frames.positions.len(), frames.bodies as u32);
    let [encoder, cursor] = [motion::encoder_scratch_size(bodies), motion::cursor_scratch_size(bodies)];
    if let Some(seconds) = encoding {
        note(&row("encode"), format_args!("{:.0} ns a body and frame", seconds * 1e9 / poses as f64));
        note(&row("size"), format_args!("{} bytes, of {} as f32", bytes.len(), 28 * poses));
        note(&row("scratch"), format_args!("{encoder} bytes to record, {cursor} to play"));
    }
    [Cost::new(play, cursor), Cost::new(encoding, encoder + bytes.len())]
}

fn main() {
    let mut recordings = Vec::from_iter(data_files("motion", "dmat").iter().map(|path| Frames::read(path)));
    let sizes = [
        ("tumblers", 1000, 32),
        ("tumblers, 10 times the frames", 10_000, 32),
        ("tumblers, 10 times the bodies", 1000, 320),
    ];
    recordings.extend(sizes.map(|(name, frames, bodies)| (name.to_owned(), Frames::tumblers(frames, bodies))));

    let mut bench = Bench::from_args();
    let costs = Vec::from_iter(recordings.iter().map(|(name, frames)| run(&mut bench, name, frames)));
    stream::run(&mut bench, &recordings[..recordings.len() - sizes.len()]);
    let debris = Frames::debris(1800, 500);
    seek::run(&bench, "debris", &debris, &encode(&debris));
    let [usual, larger @ ..] = &costs[costs.len() - sizes.len()..] else { return };
    for (work, larger) in ["frames", "bodies"].into_iter().zip(larger) {
        growth("play: tumblers", work, [usual[0], larger[0]]);
        growth("encode: tumblers", work, [usual[1], larger[1]]);
    }
}
