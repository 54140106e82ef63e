//! No frame is off by more than the bounds, whatever the motion.

use gabion_core::motion::TOUCHING;

use crate::scene::*;

/// `GABION_MOTION_SEEDS` asks for a longer run.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("GABION_MOTION_SEEDS").map_or(150, |count| count.parse().unwrap())
}

#[test]
fn wild_scenes_keep_their_bounds() {
    for seed in seeds() {
        let mut random = Random(!seed);
        let error = random.pick(&[1e-9, 4.9e-5, 5e-5, 1e-3, 1e-2, 300.0]);
        let size = f64::from(error) * random.pick(&[3.0, 1e3, 1e4, 1.1e6]);
        let scene = Scene::wild(seed, random.pick(&[1, 2, 5, 64, 65, 700, 700, 700]), random.pick(&[1, 3]), size);
        let options = bounds(error, random.pick(&[0.005, 0.02, 0.1, 1.0, 20.0, 180.0]));
        let period = random.pick(&[1, 7, 64, 1000, 1000, 1000]);
        println!("seed {seed}");
        scene.check(&scene.record_flushing(&options, |frame| frame % period == period - 1).concat());
    }
}

#[test]
fn long_curves_at_the_edge_of_f32_and_of_four_turns_keep_their_bounds() {
    for seed in seeds().step_by(3) {
        let mut random = Random(seed);
        let (from, to, bow) = (random.vector(1100.0), random.vector(1100.0), random.vector(400.0));
        let (axis, start, wobble) = (random.vector(1.0), turn(random.vector(3.0)), random.pick(&[0.0, 3e-5, 6e-5]));
        let scene = Scene::of(600, |frame| {
            let (u, shake) = (frame / 599.0, (frame * 0.7).sin());
            let position = [0, 1, 2]
                .map(|k| from[k] * (1.0 - u) + to[k] * u + bow[k] * 4.0 * u * (1.0 - u) + 5.0 * wobble * shake);
            let spin = turn(axis.map(|part| part * 40.0 * u * (1.0 - 0.3 * u)));
            at(position, product(turn([wobble * shake, 0.0, 0.0]), product(spin, start)))
        });
        scene.check(&scene.record(&bounds(0.001, random.pick(&[0.005, 0.01]))));
    }
}

#[test]
fn noise_that_no_curve_fits_spills_into_more_chunks() {
    let mut random = Random(5);
    let mut scene = Scene::wild(2, 1500, 2, 1.0);
    for state in scene.frames.iter_mut().flatten() {
        *state = at(random.vector(1600.0), turn(random.vector(3.0)));
    }
    let pieces = scene.record_flushing(&bounds(0.001, 0.005), |_| false);
    assert!(pieces.len() > 5);
    scene.check(&pieces.concat());
}

#[test]
fn a_body_that_blinks_every_frame_keeps_its_bounds() {
    let scene =
        Scene::of(2000, |frame| State { flags: frame as u8 % 2, ..at([frame, 0.0, -frame], turn([frame, 0.0, 0.0])) });
    scene.check(&scene.record(&bounds(0.001, 0.01)));
}

#[test]
fn a_long_throw_is_one_segment() {
    let scene = Scene::of(1000, |frame| at([0.05 * frame, 0.5 * frame - 0.0005 * frame * frame, 3.0], IDENTITY));
    let bytes = scene.record(&bounds(0.001, 0.1));
    assert_eq!(Vec::from_iter(scene.check(&bytes).position_keys(0)), [0, 999 * TICKS]);
}

#[test]
fn collisions_get_keys() {
    let scene =
        Scene::of(400, |frame| at([0.01 * frame, (frame % 90.0) * (90.0 - frame % 90.0) / 1000.0, 0.0], IDENTITY));
    for error in [0.001, 0.1] {
        let bytes = scene.record(&bounds(error, 0.1));
        let keys = Vec::from_iter(scene.check(&bytes).position_keys(0).map(|tick| tick / TICKS));
        assert_eq!(keys, [0, 90, 180, 270, 360, 399], "at {error}");
    }
}

#[test]
fn a_key_falls_where_a_body_starts_or_stops_touching() {
    let flags = |frame| if (30.0..100.0).contains(&frame) { TOUCHING } else { 0 };
    let scene = Scene::of(200, |frame| State {
        flags: flags(frame),
        ..at([0.01 * frame, 0.0, 0.0], turn([0.0, 0.01 * frame, 0.0]))
    });
    let bytes = scene.record(&bounds(0.001, 0.1));
    let clip = scene.check(&bytes);
    assert_eq!(Vec::from_iter(clip.position_keys(0)), [0, 30, 100, 199].map(|frame| frame * TICKS));
    assert!(clip.position_keys(0).eq(clip.rotation_keys(0)));
}
