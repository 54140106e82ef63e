//! Trimmed clips, against the frames that went in and the clips that they came from.

use std::ops::RangeInclusive;

use gabion_core::Error;
use gabion_core::motion::{Clip, Cursor, cursor_scratch_size};

use crate::link::*;
use crate::scene::*;

/// With just the scratch that it asks for.
pub fn trimmed(clip: &Clip<'_>, times: RangeInclusive<i64>) -> Result<Vec<u8>, Error> {
    let mut size = 0;
    for _ in 0..3 {
        let mut scratch = Box::new_uninit_slice(size);
        match written(|output| clip.trim(times.clone(), &mut scratch, output)) {
            Err(Error::ScratchTooSmall { needed }) => size = needed,
            other => return other,
        }
    }
    panic!("the second size that it asks for is enough");
}

/// Trims again and again, down to one frame.
fn check_trims(scene: &Scene, mut bytes: Vec<u8>, random: &mut Random) {
    loop {
        let source = Clip::open(&bytes).unwrap();
        let all = frame_times(&source);
        let cut = |random: &mut Random| (random.unit() * random.pick(&[0.0, 0.1, 0.5]) * all.len() as f64) as usize;
        let (first, slack) = (cut(random), random.pick(&[0, 1]));
        let times = &all[first..(all.len() - cut(random) - usize::from(all.len() < 9)).max(first + 1)];
        let shorter = trimmed(&source, times[0] - slack..=times[times.len() - 1] + slack).unwrap();
        let (clip, part) = (Clip::open(&shorter).unwrap(), scene.only(times));
        assert_eq!(
            (frame_times(&clip), clip.is_complete(), clip.plays_fixed()),
            (times.to_vec(), true, source.plays_fixed())
        );

        let mut scratch = [(); 2].map(|()| Box::new_uninit_slice(cursor_scratch_size(clip.body_count())));
        let [own, whole] = &mut scratch;
        let (mut own, mut whole) = (Cursor::new(&clip, own).unwrap(), Cursor::new(&source, whole).unwrap());
        for time in with_times_between(times) {
            let poses = play::<f32>(&mut own, time);
            assert_eq!(poses, play::<f32>(&mut whole, time), "tick {time}");
            if let Ok(frame) = times.binary_search(&time) {
                part.check_frame(frame, &poses, [clip.position_error(), clip.rotation_error()]);
            }
        }
        if times.len() == 1 {
            return;
        }
        bytes = shorter;
    }
}

#[test]
fn a_trimmed_clip_keeps_the_bits_and_the_bounds_of_its_frames() {
    for seed in 0..30 {
        let ((scene, options), mut random) = (wild_case(seed, 160), Random(seed));
        let every = random.pick(&[1, 7, 50, 999]);
        check_trims(&scene, scene.record_flushing(&options, |frame| frame % every == 0).concat(), &mut random);
    }
}

#[test]
fn so_does_a_clip_that_came_from_a_stream_with_losses() {
    for seed in 30..55 {
        let ((scene, options), mut random) = (wild_case(seed, 160), Random(seed));
        let (stream, mut receiver) = (scene.send(&options, || 4), receiver(scene.bodies(), u32::MAX, 500_000));
        receiver.receive(&stream.header).unwrap();
        for packet in &stream.packets {
            receiver.receive(if random.unit() < 0.1 { &packet.sync } else { &packet.bytes }).unwrap();
        }
        check_trims(&scene, clip_of(&mut receiver, i64::MIN..=i64::MAX).unwrap(), &mut random);
    }
}

#[test]
fn a_trim_costs_about_its_share_of_the_bytes() {
    let scene = Scene::of(4000, |frame| at([(frame / 5.0).sin(), 0.0, 0.0], turn([(frame / 7.0).cos(), 1.0, 0.0])));
    let bytes = scene.record(&bounds(0.001, 0.1));
    let clip = Clip::open(&bytes).unwrap();
    assert!(trimmed(&clip, i64::MIN..=i64::MAX).unwrap().len() <= bytes.len());
    assert!(trimmed(&clip, 1000 * TICKS..=1400 * TICKS).unwrap().len() < bytes.len() / 7);
}

#[test]
fn times_without_a_frame_are_refused() {
    let bytes = Scene::of(9, |frame| at([frame, 0.0, 0.0], IDENTITY)).record(&bounds(0.001, 0.1));
    for (from, to) in [(1, TICKS - 1), (i64::MIN, -1), (8 * TICKS + 1, i64::MAX), (2 * TICKS, TICKS)] {
        assert_eq!(trimmed(&Clip::open(&bytes).unwrap(), from..=to), Err(Error::Empty));
    }
}
