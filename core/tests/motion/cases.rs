//! Faults that users have met in other tools.

use std::f64::consts::{PI, TAU};

use gabion_core::Q16;
use gabion_core::motion::{ABSENT, Clip, Encoder, Frame, encoder_output_size, encoder_scratch_size};

use crate::scene::*;

/// Holds the clip to `state` between the frames as well.
#[track_caller]
fn check_between_frames(clip: &Clip<'_>, state: impl Fn(f64) -> State) {
    for quarter in 0..4 * (clip.frame_count() - 1) {
        let (decoded, expected) = (sample(clip, f64::from(quarter) / 4.0), state(f64::from(quarter) / 4.0));
        assert!(degrees_between(decoded.rotation, expected.rotation) < 0.15, "at quarter {quarter}");
    }
}

#[test]
fn a_flipped_sign_makes_no_spin_even_at_a_seek_boundary() {
    let smooth =
        |frame: f64| at([0.0; 3], product(turn([0.0, 0.02 * frame, 0.0]), turn([0.3 * (frame / 9.0).sin(), 0.0, 0.0])));
    let flipping =
        |frame: f64| at([0.0; 3], smooth(frame).rotation.map(|part| if frame % 2.0 == 0.0 { part } else { -part }));
    let scene = Scene::of(900, flipping);
    let pieces = scene.record_flushing(&bounds(0.001, 0.1), |frame| frame == 700);
    let bytes = pieces.concat();
    let clip = scene.check(&bytes);
    assert!(clip.rotation_keys(0).count() > 20, "the keys fill more than one phrase");
    check_between_frames(&clip, smooth);
    assert_eq!(pieces, Scene::of(900, smooth).record_flushing(&bounds(0.001, 0.1), |frame| frame == 700));
}

#[test]
fn a_wheel_turns_the_right_way_between_two_keys() {
    for total in [PI, 200f64.to_radians(), -200f64.to_radians(), TAU, -TAU, 3.0 * TAU, 3.9 * TAU] {
        let state = |frame: f64| {
            at([0.0; 3], product(turn([0.6, 0.0, 0.8].map(|part| part * total * frame / 120.0)), turn([0.2, 1.0, 0.4])))
        };
        let scene = Scene::of(121, state);
        let bytes = scene.record(&bounds(0.001, 0.1));
        let clip = scene.check(&bytes);
        assert_eq!(clip.rotation_keys(0).count(), 2, "{total}");
        check_between_frames(&clip, state);
    }
}

#[test]
fn a_spin_of_nearly_half_a_turn_a_frame_is_followed() {
    let state = |frame: f64| at([0.0; 3], turn([0.0, 0.0, 3.1 * frame]));
    let scene = Scene::of(200, state);
    check_between_frames(&scene.check(&scene.record(&bounds(0.001, 0.1))), state);
}

#[test]
fn a_body_at_rest_for_an_hour_does_not_drift_and_costs_almost_nothing() {
    let rest = Scene::of(2, |frame| at([1.2345, 2.0 + 1e-4 * frame, -3.0], turn([0.5, 0.1, 2.0 + 1e-4 * frame])));
    let mut scratch = Box::new_uninit_slice(encoder_scratch_size(1));
    let mut encoder = Encoder::new(1, &bounds(0.001, 0.1), &mut scratch).unwrap();
    let mut bytes = vec![0; encoder_output_size(1)];
    for frame in 0..=216_000 {
        let time = frame * TICKS;
        let push = |frame: &Frame<'_>| encoder.push(&Frame { time, ..*frame }, &mut bytes);
        assert_eq!(rest.with_frame(frame as usize % 2, push), Ok(0));
    }
    let size = encoder.finish(&mut bytes).unwrap();
    assert!(size < 160, "{size}");
    let clip = Clip::open(&bytes[..size]).unwrap();
    assert!(distance(sample(&clip, 0.0).position, rest.frames[0][0].position) < 0.001);
    for minute in 1..=60 {
        assert_eq!(clip.sample::<f32>(0, minute * 60 * SECOND), clip.sample(0, 0));
    }
}

#[test]
fn the_last_second_of_three_hours_is_as_exact_as_the_first() {
    let mut scene =
        Scene::of(108_000, |frame| at([(frame / 30.0).sin(), frame / 500.0, 0.0], turn([0.0, frame / 20.0, 0.0])));
    scene.times.iter_mut().for_each(|time| *time *= 6);
    scene.check(&scene.record(&bounds(0.001, 0.1)));
}

#[test]
fn a_teleport_glides_for_one_step_only() {
    for (jump, speed) in (1..9).flat_map(|jump| [(f64::from(jump), 0.0), (f64::from(jump), 0.02)]) {
        let state = |frame: f64| {
            let far = if frame > jump { 1.0 } else { 0.0 };
            at([speed * frame, 50.0 * far, 0.0], turn([2.0 * far + speed * frame, 0.0, 0.0]))
        };
        let scene = Scene::of(11, state);
        let bytes = scene.record(&bounds(0.001, 0.1));
        let clip = scene.check(&bytes);
        for frame in (0..40).map(|quarter| f64::from(quarter) / 4.0).filter(|frame| frame.floor() != jump) {
            assert!(distance(sample(&clip, frame).position, state(frame).position) < 0.002, "{jump}, {frame}");
            assert!(degrees_between(sample(&clip, frame).rotation, state(frame).rotation) < 0.2, "{jump}, {frame}");
        }
    }
}

#[test]
fn a_pause_in_the_recording_makes_no_detour() {
    for (pause, before) in [(10, 2), (10, 3), (200, 4), (200, 9), (5000, 3)] {
        let mut scene = Scene::of(before + 3, |frame| at([0.1 * frame, 0.0, 0.0], IDENTITY));
        scene.times[before..].iter_mut().for_each(|time| *time += pause * SECOND);
        let bytes = scene.record(&bounds(0.001, 0.1));
        let clip = scene.check(&bytes);
        for tenth in 1..10 {
            let x = clip.sample::<f32>(0, scene.times[before - 1] + pause * SECOND * tenth / 10).unwrap().position[0];
            assert!((f64::from(x) - 0.1 * (before as f64 - 0.5)).abs() < 0.1, "{pause}, {before}: {x}");
        }
    }
}

#[test]
fn times_outside_the_clip_clamp() {
    let scene = Scene::of(50, |frame| at([frame, 0.0, 0.0], turn([0.0, 0.0, frame / 50.0])));
    let bytes = scene.record(&bounds(0.001, 0.1));
    let clip = scene.check(&bytes);
    for (time, x) in [(i64::MIN, 0.0), (-1, 0.0), (49 * TICKS, 49.0), (49 * TICKS + 1, 49.0), (i64::MAX, 49.0)] {
        assert!((clip.sample::<f32>(0, time).unwrap().position[0] - x).abs() <= 0.001);
    }
}

#[test]
fn zero_and_the_identity_come_back_exactly() {
    for frames in [1, 2, 300] {
        let bytes = Scene::of(frames, |frame| at([-0.0; 3], IDENTITY.map(|part| part * (1.0 - 2.0 * (frame % 2.0)))))
            .record(&bounds(0.01, 1.0));
        let clip = Clip::open(&bytes).unwrap();
        for time in [0, TICKS / 2, 200 * TICKS] {
            let (float, fixed) = (clip.sample::<f32>(0, time).unwrap(), clip.sample::<Q16>(0, time).unwrap());
            assert_eq!(
                (float.position.map(f32::to_bits), float.rotation.map(f32::to_bits)),
                ([0; 3], [0, 0, 0, 1f32.to_bits()])
            );
            assert_eq!((fixed.position, fixed.rotation), ([Q16(0); 3], [0, 0, 0, 65536].map(Q16)));
        }
    }
}

#[test]
fn equal_rotations_in_a_row_make_no_nan() {
    let scene = Scene::of(40, |frame| at([0.0; 3], turn([0.0, PI + (frame / 2.0).floor() * 0.3, 0.0])));
    let bytes = scene.record(&bounds(0.001, 0.1));
    let clip = scene.check(&bytes);
    for time in (0..80).map(|half| half * TICKS / 2) {
        let (pose, velocity) = (clip.sample::<f32>(0, time).unwrap(), clip.velocity::<f32>(0, time).unwrap());
        assert!(pose.rotation.iter().chain(&velocity.angular).all(|part| part.is_finite()));
    }
}

#[test]
fn debris_exists_from_its_first_frame_until_the_first_without_it() {
    let state = |frame: f64| match frame {
        10.0..20.0 | 39.0 => at([frame, 1.0, 0.0], IDENTITY),
        _ => State { flags: ABSENT, ..at([f64::NAN; 3], [0.0; 4]) },
    };
    let scene = Scene::of(40, state);
    let bytes = scene.record(&bounds(0.001, 0.1));
    let clip = scene.check(&bytes);
    assert_eq!(
        [9.9, 10.0, 19.9, 20.0, 38.9, 39.0, 50.0].map(|frame| sample(&clip, frame).flags),
        [1, 0, 0, 1, 1, 0, 0]
    );
    assert!(distance(sample(&clip, 19.9).position, [19.0, 1.0, 0.0]) < 0.001);
}
