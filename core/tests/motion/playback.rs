//! The cursor against single samples, and velocities against differences of poses.

use std::ops::Range;

use gabion_core::motion::{Clip, Cursor, Playback, Pose, Velocity, cursor_scratch_size};
use gabion_core::{Error, Q16, StridedMut};

use crate::scene::*;
use crate::trim::trimmed;

fn bits<S: Playback>(pose: Pose<S>) -> (Vec<u64>, bool) {
    (pose.position.iter().chain(&pose.rotation).map(|part| part.to_f64().to_bits()).collect(), pose.present)
}

fn cursor_matches_samples<S: Playback>(clip: &Clip<'_>, bodies: Range<u32>, times: &[i64]) {
    let mut scratch = Box::new_uninit_slice(cursor_scratch_size(bodies.len() as u32));
    let mut cursor = Cursor::of_bodies(clip, bodies.clone(), &mut scratch).unwrap();
    assert_eq!(cursor.bodies(), bodies);
    let (mut linear, mut angular) = (vec![[S::ONE; 3]; bodies.len()], vec![[S::ONE; 3]; bodies.len()]);
    for (index, &time) in times.iter().enumerate() {
        for (body, pose) in bodies.clone().zip(play::<S>(&mut cursor, time)) {
            assert_eq!(bits(pose), bits(clip.sample::<S>(body, time).unwrap()), "body {body} at {time}");
        }
        if index % 16 == 0 {
            cursor.velocities(time, linear.as_mut_slice().into(), angular.as_mut_slice().into()).unwrap();
            for (body, (&linear, &angular)) in bodies.clone().zip(linear.iter().zip(&angular)) {
                assert_eq!(Ok(Velocity { linear, angular }), clip.velocity(body, time), "body {body} at {time}");
            }
        }
    }
}

#[test]
fn a_cursor_gives_the_bits_of_samples_in_any_order() {
    for (seed, bodies) in (0..12).zip([1, 7, 8, 9, 17, 35].into_iter().cycle()) {
        let (scene, mut random) = (Scene::wild(seed, 200, bodies, 10.0), Random(seed));
        let bytes = scene.record_flushing(&bounds(0.001, 0.1), |frame| seed % 2 == 1 && frame % 37 == 5).concat();
        let clip = Clip::open(&bytes).unwrap();
        let forward = scene.times.windows(2).flat_map(|pair| [pair[0], pair[0].midpoint(pair[1]), pair[1] - 1]);
        let jumps = (0..100).map(|_| random.pick(&scene.times) + random.pick(&[0, 1, -1, 1 << 29, 1 << 32, -1 << 32]));
        let times = Vec::from_iter(forward.clone().chain(forward.rev()).chain(jumps).chain([i64::MAX, i64::MIN]));
        let count = clip.body_count();
        for bodies in [0..count, count / 3..count - count / 8, count - 1..count] {
            cursor_matches_samples::<f32>(&clip, bodies.clone(), &times);
            cursor_matches_samples::<Q16>(&clip, bodies, &times);
        }
    }
}

#[test]
fn long_phrases_and_loose_ones_give_the_bits_of_samples_too() {
    for seed in 0..6 {
        let (scene, mut random) = (Scene::wild(seed, 600, 20, 10.0), Random(seed));
        let bytes = scene.record(&bounds(0.001, 0.01));
        let cut = trimmed(&Clip::open(&bytes).unwrap(), scene.times[123]..=scene.times[456]).unwrap();
        let jumps = Vec::from_iter((0..200).map(|_| random.pick(&scene.times)));
        let steps = scene.times.iter().step_by(3).chain(scene.times.iter().rev());
        let times = Vec::from_iter(steps.chain(&jumps).copied());
        for clip in [&bytes, &cut].map(|bytes| Clip::open(bytes).unwrap()) {
            cursor_matches_samples::<f32>(&clip, 0..20, &times);
        }
    }
}

/// Of every pose and velocity at, just before and after each frame.
fn hash_of_playing<S: Playback>(clip: &Clip<'_>) -> u64 {
    let mut hash = 0u64;
    for frame in 0..clip.frame_count() {
        for time in [-1, 0, 33_333].map(|offset| clip.frame_time(frame).unwrap() + offset) {
            for body in 0..clip.body_count() {
                let (pose, velocity) = (clip.sample::<S>(body, time).unwrap(), clip.velocity::<S>(body, time).unwrap());
                let present = if pose.present { S::ONE } else { S::ZERO };
                for number in
                    [&pose.position[..], &pose.rotation, &[present], &velocity.linear, &velocity.angular].concat()
                {
                    hash = (hash ^ number.to_f64().to_bits()).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
                }
            }
        }
    }
    hash
}

/// The hashes were taken with that release, and must never be recorded again.
#[test]
fn a_clip_of_version_1_plays_with_the_bits_of_release_1_0_0() {
    let clip = Clip::open(include_bytes!("version-1.gmot")).unwrap();
    assert_eq!(hash_of_playing::<f32>(&clip), 0x6bb0_3743_988c_639d);
    assert_eq!(hash_of_playing::<Q16>(&clip), 0xbf22_f11c_9699_e79d);
    let times =
        Vec::from_iter((0..clip.frame_count()).map(|nth| clip.frame_time(nth * 37 % clip.frame_count()).unwrap()));
    cursor_matches_samples::<f32>(&clip, 0..clip.body_count(), &times);
    cursor_matches_samples::<Q16>(&clip, 0..clip.body_count(), &times);
}

#[test]
fn a_range_of_bodies_must_lie_in_the_clip_and_needs_room_only_for_itself() {
    let bytes = Scene::wild(3, 4, 40, 10.0).record(&bounds(0.001, 0.1));
    let clip = Clip::open(&bytes).unwrap();
    let mut scratch = Box::new_uninit_slice(cursor_scratch_size(2));
    let too_small = Error::ScratchTooSmall { needed: cursor_scratch_size(20) };
    let refusals =
        [(39, 41, Error::BadIndex), (0, u32::MAX, Error::BadIndex), (5, 5, Error::Empty), (6, 5, Error::Empty)];
    for (start, end, error) in refusals.into_iter().chain([(20, 40, too_small)]) {
        assert_eq!(Cursor::of_bodies(&clip, start..end, &mut scratch).err(), Some(error));
    }
    let mut cursor = Cursor::of_bodies(&clip, 38..40, &mut scratch).unwrap();
    assert_eq!(cursor.presence(0, [0].as_mut_slice().into()), Err(Error::OutputTooSmall { needed: 2 }));
}

#[test]
fn nothing_between_or_after_strided_items_is_written() {
    for (bodies, position_stride, rotation_stride) in [(5, 3, 4), (11, 3, 4), (16, 4, 5), (21, 9, 4), (7, 5, 6)] {
        let bytes = Scene::wild(3, 4, bodies, 10.0).record(&bounds(0.001, 0.1));
        let clip = Clip::open(&bytes).unwrap();
        let mut scratch = Box::new_uninit_slice(cursor_scratch_size(clip.body_count()));
        let mut floats = [position_stride, rotation_stride].map(|stride| vec![77f32; stride * 40]);
        let mut expected = floats.clone();
        // SAFETY: each buffer holds 40 items at its stride, and is not touched during the call.
        let (positions, rotations) = unsafe {
            (
                StridedMut::from_raw_parts(floats[0].as_mut_ptr().cast(), 40, 4 * position_stride),
                StridedMut::from_raw_parts(floats[1].as_mut_ptr().cast(), 40, 4 * rotation_stride),
            )
        };
        Cursor::new(&clip, &mut scratch).unwrap().poses::<f32>(clip.start_time() + 99, positions, rotations).unwrap();
        for body in 0..bodies {
            let pose = clip.sample::<f32>(body as u32, clip.start_time() + 99).unwrap();
            expected[0][body * position_stride..][..3].copy_from_slice(&pose.position);
            expected[1][body * rotation_stride..][..4].copy_from_slice(&pose.rotation);
        }
        assert_eq!(floats, expected);
    }
}

#[test]
fn the_float_and_integer_players_agree() {
    for seed in 0..20 {
        let scene = Scene::wild(seed, 300, 2, 20.0);
        let bytes = scene.record(&bounds(0.001, 0.5));
        let clip = Clip::open(&bytes).unwrap();
        for (time, body) in scene.times.iter().map(|time| time + 777).zip((0..2).cycle()) {
            let (float, fixed) =
                (widen(clip.sample::<f32>(body, time).unwrap()), widen(clip.sample::<Q16>(body, time).unwrap()));
            assert!(distance(float.position, fixed.position) < 3e-5);
            assert!(degrees_between(float.rotation, fixed.rotation) < 0.0023);
        }
    }
}

#[test]
fn velocities_are_the_slopes_of_the_poses() {
    let tumbling = |frame: f64| product(turn([0.0, 0.0, 0.05 * frame]), turn([0.03 * frame, 0.01 * frame, 0.0]));
    let scene = Scene::of(300, |frame| at([(frame / 20.0).sin(), -0.001 * frame * frame, 0.0], tumbling(frame)));
    let bytes = scene.record(&bounds(0.01, 2.0));
    let clip = Clip::open(&bytes).unwrap();
    for frame in 0..299 {
        let (time, frame) = (frame * TICKS + TICKS / 2, frame as f64 + 0.5);
        let (before, after) = (sample(&clip, frame - 0.1), sample(&clip, frame + 0.1));
        let [x, y, z, w] = before.rotation;
        let [x, y, z, w] = product(after.rotation, [-x, -y, -z, w]);
        let linear = [0, 1, 2].map(|axis| (after.position[axis] - before.position[axis]) * 300.0);
        let angular = [x, y, z].map(|part| part * 600.0 / w);
        let (float, fixed) = (clip.velocity::<f32>(0, time).unwrap(), clip.velocity::<Q16>(0, time).unwrap());
        assert!(distance(float.linear.map(f64::from), linear) < 0.01, "{float:?} {linear:?}");
        assert!(distance(float.angular.map(f64::from), angular) < 0.002, "{float:?} {angular:?}");
        let parts = float.linear.iter().chain(&float.angular).zip(fixed.linear.iter().chain(&fixed.angular));
        assert!({ parts }.all(|(float, fixed)| (float * 65536.0 - fixed.0 as f32).abs() <= 1.0));
    }
}

#[test]
fn a_wheel_has_its_speed_up_to_the_last_frame_and_none_outside_the_clip() {
    let bytes =
        Scene::of(61, |frame| at([frame / 20.0, 0.0, 0.0], turn([0.0, 0.0, -frame / 3.0]))).record(&bounds(0.001, 0.1));
    let clip = Clip::open(&bytes).unwrap();
    for time in [0, SECOND / 3, SECOND] {
        let velocity = clip.velocity::<f32>(0, time).unwrap();
        assert!(distance(velocity.linear.map(f64::from), [3.0, 0.0, 0.0]) < 0.01);
        assert!(distance(velocity.angular.map(f64::from), [0.0, 0.0, -20.0]) < 0.01);
    }
    assert_eq!([-1, SECOND + 1].map(|time| clip.velocity::<f32>(0, time)), [Ok(Velocity::default()); 2]);
}
