//! The last seconds of a stream, as a clip.

use gabion_core::motion::{Clip, Cursor, EncoderOptions, cursor_scratch_size};
use gabion_core::{Error, Q16};

use crate::link::*;
use crate::scene::*;

#[test]
fn a_ring_gives_a_clip_with_the_receivers_bits_at_any_moment() {
    for seed in 0..50 {
        let ((scene, options), mut random) = (wild_case(seed, 300), Random(seed));
        let stream = scene.send(&options, || 1 + (random.unit() * 9.0) as usize);
        let (milliseconds, bytes) =
            random.pick(&[(700, 99_999), (u32::MAX, 999_999), (u32::MAX, 700), (0, 0), (9000, 5000)]);
        let (mut receiver, losses) = (receiver(scene.bodies(), milliseconds, bytes), random.pick(&[0.0, 0.2]));
        receiver.receive(&stream.header).unwrap();
        assert_eq!(clip_of(&mut receiver, i64::MIN..=i64::MAX), Err(Error::Empty));
        let mut known = Vec::new();
        for packet in &stream.packets {
            let is_lost = random.unit() < losses;
            receiver.receive(if is_lost { &packet.sync } else { &packet.bytes }).unwrap();
            known.extend(
                &scene.times[if is_lost { packet.frames.end - 1 } else { packet.frames.start }..packet.frames.end],
            );
            if random.unit() < 0.9 && packet.frames.end < scene.times.len() {
                continue;
            }
            let info = receiver.info().unwrap();
            let from = random.pick(&[i64::MIN, Random(random.0).pick(&known), Random(random.0).pick(&known) + 1]);
            let wanted = from..=random.pick(&[i64::MAX, Random(random.0 + 1).pick(&known)]);
            let times =
                Vec::from_iter(known.iter().copied().filter(|time| wanted.contains(time) && *time >= info.start_time));
            let Ok(bytes) = clip_of(&mut receiver, wanted)
                .inspect_err(|error| assert_eq!((*error, times.len()), (Error::Empty, 0)))
            else {
                continue;
            };
            let clip = Clip::open(&bytes).unwrap();
            assert_eq!(
                (frame_times(&clip), clip.is_complete(), clip.plays_fixed()),
                (times.clone(), true, info.plays_fixed)
            );
            let mut scratch = Box::new_uninit_slice(cursor_scratch_size(clip.body_count()));
            let mut cursor = Cursor::new(&clip, &mut scratch).unwrap();
            let mut all_poses = Vec::new();
            for time in with_times_between(&times) {
                let (shown, poses) = received::<f32>(&mut receiver, time);
                if shown == time {
                    assert_eq!(play::<f32>(&mut cursor, time), poses, "seed {seed}, tick {time}");
                    if info.plays_fixed {
                        assert_eq!(play::<Q16>(&mut cursor, time), received::<Q16>(&mut receiver, time).1);
                    }
                }
                if let Ok(frame) = scene.times.binary_search(&time)
                    && shown == time
                {
                    scene.check_frame(frame, &poses, [info.position_error, info.rotation_error]);
                }
                all_poses.push((time, play::<f32>(&mut cursor, time)));
            }
            for (time, poses) in all_poses.iter().rev() {
                assert_eq!((&play::<f32>(&mut cursor, *time), clip.sample(0, *time)), (poses, Ok(poses[0])));
            }
        }
    }
}

#[test]
fn a_ring_keeps_the_time_that_it_was_asked_to_and_no_more() {
    let scene = Scene::of(600, |frame| at([(frame / 9.0).sin(), 0.0, 0.0], turn([0.0, frame / 7.0, 0.0])));
    let (stream, mut receiver) = (scene.send(&EncoderOptions::default(), || 3), receiver(1, 2000, 4000));
    receiver.receive(&stream.header).unwrap();
    for packet in &stream.packets {
        receiver.receive(&packet.bytes).unwrap();
        let last = packet.frames.end - 1;
        assert_eq!(receiver.info().unwrap().start_time, scene.times[last.saturating_sub(120)]);
    }
    scene.only(&scene.times[479..]).check(&clip_of(&mut receiver, i64::MIN..=i64::MAX).unwrap());
}

#[test]
fn a_long_noisy_stream_becomes_a_clip_of_many_chunks() {
    let (mut scene, mut random) = (Scene::wild(0, 900, 2, 1.0), Random(1));
    scene.frames.iter_mut().flatten().for_each(|state| *state = at(random.vector(1500.0), turn(random.vector(3.0))));
    let (stream, mut receiver) = (scene.send(&bounds(0.001, 0.005), || 5), receiver(2, u32::MAX, 200_000));
    receiver.receive(&stream.header).unwrap();
    stream.packets.iter().for_each(|packet| receiver.receive(&packet.bytes).unwrap());
    let bytes = clip_of(&mut receiver, i64::MIN..=i64::MAX).unwrap();
    assert!(bytes.len() > 20_000);
    scene.check(&bytes);
}
