//! glTF animations, against motions that have a closed form.

use gabion_formats::motion::animation::Animation;
use gabion_formats::motion::gltf::{self, Options};
use gabion_formats::motion::{Pose, Spool};
use serde_json::json;

use crate::gltf_files::{File, append, frames, jumps, names};
use crate::{about_z, fault};

fn turn(angle: f64) -> [f32; 4] {
    about_z(angle, [0.0; 3]).rotation.map(|part| part as f32)
}

#[track_caller]
fn assert_follows(spool: &mut Spool, body: usize, expected: impl Fn(f64) -> Option<Pose>) {
    for (time, poses) in frames(spool) {
        let (got, expected) = (poses[body], expected(time));
        let errors = got.zip(expected).map_or([0.0; 2], |(got, expected)| got.error(&expected));
        let is_near = got.is_some() == expected.is_some() && errors[0] < 1e-5 && errors[1] < 1e-2;
        assert!(is_near, "at {time}: {got:?}, not {expected:?}");
    }
}

#[track_caller]
fn assert_even(times: &[f64], first: f64, rate: f64, count: usize) {
    assert_eq!(times.len(), count, "at {rate} a second");
    let worst = times.iter().zip(0..).map(|(time, frame)| (time - first - f64::from(frame) / rate).abs());
    assert!(worst.fold(0.0, f64::max) < 1e-9, "at {rate} a second");
}

#[test]
fn linear_keys_go_straight_and_turn_evenly_the_short_way() {
    let mut file = File::new(json!([{"rotation": turn(1.0)}, {"translation": [0, 7, 0]}]));
    file.drive(0, "translation", "LINEAR", &[0.5, 1.5], &[[0.0; 3], [2.0, 4.0, 6.0]]);
    file.drive(1, "rotation", "LINEAR", &[0.0, 2.0], &[turn(0.0), turn(3.0).map(|part| -part)]);
    let spool = &mut file.read().unwrap();
    assert_even(spool.times(), 0.0, 60.0, 121);
    assert_follows(spool, 0, |time| Some(about_z(1.0, [2.0, 4.0, 6.0].map(|end| end * (time - 0.5).clamp(0.0, 1.0)))));
    assert_follows(spool, 1, |time| Some(about_z(1.5 * time, [0.0, 7.0, 0.0])));
    assert_eq!((jumps(spool), spool.doubts()), (vec![], &[][..]));
}

#[test]
fn a_spline_with_the_slopes_of_a_cubic_is_that_cubic() {
    let (times, unused) = ([0.0, 0.5, 2.0], 99.0);
    let mut places = times.map(|t: f32| {
        let slope = [3.0 * t * t, -2.0 * t, 1.0];
        [slope, [t * t * t, -t * t, t], slope]
    });
    (places[0][0], places[2][2]) = ([unused; 3], [unused; 3]);
    // The quaternion (0, 0, t², 1), which is of unit length only once it is read.
    let turns = times.map(|t| [[0.0, 0.0, 2.0 * t, 0.0], [0.0, 0.0, t * t, 1.0], [0.0, 0.0, 2.0 * t, 0.0]]);
    let mut file = File::new(json!([{}]));
    file.drive(0, "translation", "CUBICSPLINE", &times, places.as_flattened());
    file.drive(0, "rotation", "CUBICSPLINE", &times, turns.as_flattened());
    let spool = &mut file.read().unwrap();
    assert_eq!(spool.times().len(), 121);
    assert_follows(spool, 0, |t| Some(about_z(2.0 * (t * t).atan(), [t * t * t, -t * t, t])));
}

#[test]
fn a_step_is_a_jump_for_whatever_it_moves() {
    let mut file = File::new(json!([{"children": [1]}, {"translation": [1, 0, 0]}, {}]));
    file.drive(0, "translation", "STEP", &[0.0, 1.0, 2.0], &[[0.0; 3], [0.0, 5.0, 0.0], [0.0, 5.0, 0.0]]);
    file.drive(0, "scale", "STEP", &[0.0, 1.5], &[[1.0; 3], [2.0; 3]]);
    file.drive(2, "rotation", "STEP", &[0.0, 0.5], &[turn(1.0), turn(1.0).map(|part| -part)]);
    file.slide(2, &[0.0, 0.25, 0.25, 2.0]);
    let spool = &mut file.read().unwrap();
    assert_eq!(jumps(spool), [(0.25, 2), (1.0, 0), (1.0, 1), (1.5, 1)]);
    let place = |time| [if time < 1.5 { 1.0 } else { 2.0 }, if time < 1.0 { 0.0 } else { 5.0 }, 0.0];
    assert_follows(spool, 1, |time| Some(about_z(0.0, place(time))));
}

#[test]
fn parents_carry_turn_and_scale_their_children() {
    let (sine, cosine) = 0.5f64.sin_cos();
    let matrix = [2.0 * cosine, 2.0 * sine, 0., 0., -2.0 * sine, 2.0 * cosine, 0., 0., 0., 0., 2., 0., 0., 0., 9., 1.];
    let mut file = File::new(json!([
        {"name": "tip", "translation": [1, 0, 0], "rotation": turn(0.25)},
        {"name": "floor"},
        {"name": "arm", "children": [0], "scale": [3, 3, 3]},
        {"name": "base", "children": [2], "matrix": matrix},
    ]));
    file.drive(2, "rotation", "LINEAR", &[0.0, 1.0], &[turn(0.0), turn(2.0)]);
    let spool = &mut file.read().unwrap();
    assert_eq!((names(spool), spool.doubts()), (vec!["tip", "arm"], &[][..]));
    assert_follows(spool, 0, |time| {
        let angle = 0.5 + 2.0 * time;
        Some(about_z(angle + 0.25, [6.0 * angle.cos(), 6.0 * angle.sin(), 9.0]))
    });
}

#[test]
fn a_parents_turn_comes_after_its_childs() {
    let half = 0.5f64.sqrt();
    let mut file =
        File::new(json!([{"children": [1], "rotation": [half, 0, 0, half]}, {"rotation": [0, half, 0, half]}]));
    file.slide(1, &[0.0]);
    assert_follows(&mut file.read().unwrap(), 0, |_| Some(Pose { position: [0.0; 3], rotation: [0.5; 4] }));
}

#[test]
fn mirrors_shear_and_growth_give_a_rigid_pose_and_a_warning() {
    for (scale, sense, warning) in [([-1, 1, 1], -1.0, "not mirrored"), ([2, 1, 1], 1.0, "shears")] {
        let mut file = File::new(json!([{"children": [1], "scale": scale}, {"name": "a", "translation": [1, 0, 0]}]));
        file.drive(1, "rotation", "LINEAR", &[0.0, 1.0], &[turn(0.0), turn(1.0)]);
        let spool = &mut file.read().unwrap();
        assert_follows(spool, 0, |time| Some(about_z(sense * time, [scale[0].into(), 0.0, 0.0])));
        assert!(spool.doubts().iter().any(|doubt| doubt.contains(warning) && doubt.ends_with("\"a\"")));
    }
    let mut file = File::new(json!([{"name": "grows"}, {"name": "wobbles"}]));
    file.drive(0, "scale", "LINEAR", &[0.0, 1.0], &[[1.0; 3], [2.0; 3]]);
    file.drive(1, "scale", "LINEAR", &[0.0, 1.0], &[[1.0, 2.0, 3.0], [1.000001, 2.0, 3.0]]);
    assert_eq!(file.read().unwrap().doubts(), ["a clip holds no scale, so these do not change size in it: \"grows\""]);
}

#[test]
fn a_body_does_not_exist_while_it_or_a_parent_is_hidden() {
    let mut file = File::new(json!([{"children": [1]}, {}, {}]));
    file.drive(0, "scale", "STEP", &[0.0, 1.0, 2.0], &[[1.0; 3], [0.0; 3], [1.0; 3]]);
    file.drive(2, "pointer", "STEP", &[0.0, 0.5], &[[0.0], [1.0]]);
    let pointer = json!({"KHR_animation_pointer": {"pointer": "/nodes/2/extensions/KHR_node_visibility/visible"}});
    file.json["animations"][1]["channels"][0]["target"] = json!({"path": "pointer", "extensions": pointer});
    let spool = &mut file.read().unwrap();
    assert_follows(spool, 1, |time| (!(1.0..2.0).contains(&time)).then_some(Pose::IDENTITY));
    assert_follows(spool, 2, |time| (time >= 0.5).then_some(Pose::IDENTITY));
    assert!(spool.doubts().is_empty());
}

#[test]
fn a_bake_keeps_its_frames_and_they_are_even_however_long_it_is() {
    for (rate, count) in [(24.0, 200_000), (24.0 / 1.001, 5000), (10.0, 50), (1000.0, 3000), (1.0 / 0.03, 700)] {
        let times = Vec::from_iter((1..=count).map(|frame| (frame as f64 / rate) as f32));
        let mut file = File::new(json!([{}, {}, {}]));
        file.slide(0, &times);
        file.drive(1, "translation", "STEP", &[times[0], times[count - 1]], &[[1.0; 3]; 2]);
        file.slide(2, &Vec::from_iter(times[3..9].iter().map(|time| time.next_up())));
        let spool = &mut file.read().unwrap();
        assert_even(spool.times(), 1.0 / rate, rate, count);
        assert_follows(spool, 0, |time| Some(about_z(0.0, [(time * rate).round() - 1.0, 0.0, 0.0])));
    }
}

#[test]
fn sparse_keys_get_frames_between_them_at_the_rate_asked_for() {
    let times = |keys: &[f32], rate| {
        let mut file = File::new(json!([{}]));
        file.slide(0, keys);
        file.read_with(&Options { rate, ..Options::default() }).unwrap().times().to_vec()
    };
    let keys = [1.0 / 24.0, 10.0 / 24.0, 35.0 / 24.0];
    assert_even(&times(&keys, None), 1.0 / 24.0, 72.0, 103);
    assert_even(&times(&keys, Some(24.0)), 1.0 / 24.0, 24.0, 35);
    assert_eq!(times(&keys, Some(0.5)).len(), 3);

    let keys = [0.013, 0.0171, 0.7003, 1.23457];
    let uneven = times(&keys, None);
    assert!(keys.iter().all(|key| uneven.contains(&f64::from(*key))) && uneven.len() < 80);
    assert!(uneven.windows(2).all(|pair| pair[1] - pair[0] < 1.001 / 60.0));
}

#[test]
fn every_body_gets_a_name_of_its_own() {
    let nodes = ["a", "", "a", "node 1", "a (node 2)"].map(|name| json!({"name": name}));
    let mut file = File::new(json!(nodes));
    (0..5).for_each(|node| file.slide(node, &[0.0]));
    assert_eq!(names(&file.read().unwrap()), ["a", "node 1 (node 1)", "a (node 2) (node 2)", "node 1", "a (node 2)"]);
}

#[test]
fn animations_of_one_node_must_be_picked_from() {
    let mut file = File::new(json!([{"name": "door"}, {"name": "ball"}, {}]));
    (0..3).for_each(|node| file.slide(node, &[node as f32]));
    file.json["animations"][2]["channels"][0]["target"]["node"] = json!(0);
    assert!(fault(file.read()).contains(r#"node "door": "Action0" (0), "Action2" (2); pick with --animation"#));
    let pick = |names: &[&str]| {
        file.read_with(&Options { animations: names.iter().map(|name| name.to_string()).collect(), rate: Some(1.0) })
    };
    let spool = pick(&["Action2", "1"]).unwrap();
    assert_eq!((names(&spool), spool.times()), (vec!["door", "ball"], &[1.0, 2.0][..]));
    assert!(fault(pick(&["Walk"])).ends_with(r#"the file has "Action0", "Action1", "Action2""#));
    assert!(fault(pick(&["0", "2"])).contains("several animations drive"));
    file.json["animations"][2]["channels"][0]["target"]["path"] = json!("scale");
    assert!(file.read_with(&Options { animations: vec!["0".into(), "2".into()], rate: None }).is_ok());
}

#[test]
fn only_the_default_scene_plays() {
    let mut file = File::new(json!([{"name": "a"}, {"name": "b"}]));
    (0..2).for_each(|node| file.slide(node, &[node as f32]));
    (file.json["scene"], file.json["scenes"]) = (json!(1), json!([{"nodes": [0]}, {"nodes": [1]}]));
    let spool = file.read().unwrap();
    assert_eq!((names(&spool), spool.times(), spool.doubts().len()), (vec!["b"], &[1.0][..], 1));
}

#[test]
fn rotations_may_be_sparse_normalised_integers() {
    let mut file = File::new(json!([{}]));
    file.drive(0, "rotation", "LINEAR", &[0.0, 1.0], &[[0.0; 4]; 2]);
    let stored = file.view([0, 0, 0, 32767, 1, 2, 3, 4].map(i16::to_le_bytes).as_flattened());
    let (values, indices) = (file.view([0, 0, -32767, 32767].map(i16::to_le_bytes).as_flattened()), file.view(&[1]));
    file.json["accessors"][1] = json!({
        "bufferView": stored, "componentType": 5122, "normalized": true, "count": 2, "type": "VEC4",
        "sparse": {"count": 1, "indices": {"bufferView": indices, "componentType": 5121}, "values": {"bufferView": values}},
    });
    assert_follows(&mut file.read().unwrap(), 0, |time| Some(about_z(-90f64.to_radians() * time, [0.0; 3])));
}

#[test]
fn a_written_animation_reads_back_with_its_absences() {
    let pose = |frame: usize, body: usize| {
        let exists = [true, frame % 7 < 3, frame == 20, false][body];
        exists.then(|| about_z(0.1 * (frame * body) as f64, [(frame.min(9) + body) as f64, 0.0, 0.0]))
    };
    let (mut animation, mut bytes) = (Animation::new(4, false), Vec::new());
    (0..50).for_each(|frame| animation.push(frame as f64 / 60.0, &[0, 1, 2, 3].map(|body| pose(frame, body))));
    animation.write(&mut bytes, 1.0).unwrap();
    let spool = &mut gltf::parse(&bytes, &Options::default()).unwrap();
    assert_even(spool.times(), 0.0, 60.0, 50);
    assert_eq!((names(spool), spool.doubts()), (vec!["body 0", "body 1", "body 2", "body 3"], &[][..]));
    (0..4).for_each(|body| assert_follows(spool, body, |time| pose((time * 60.0).round() as usize, body)));
}

#[test]
fn faults_are_named() {
    type Damage = fn(&mut File);
    let cases: [(Damage, &str); 13] = [
        (|_| (), "the file has no animation"),
        (|file| file.drive(0, "weights", "LINEAR", &[0.0], &[[1.0]]), "no animation moves a node"),
        (|file| file.slide(3, &[0.0]), "animation \"Action3\": node 3 is out of range"),
        (|file| file.slide(0, &[]), "the translation of node \"a\": it has no key"),
        (|file| file.slide(0, &[1.0, 0.5]), "time runs backward at key 1"),
        (|file| file.slide(0, &[0.0, f32::NAN]), "the time of key 1 is NaN"),
        (|file| file.slide(0, &[0.0, 1e30]), "give a lower --rate"),
        (|file| (0..2).for_each(|_| file.slide(0, &[0.0])), "two channels for the translation"),
        (|file| file.drive(0, "scale", "CUBICSPLINE", &[0.0, 1.0], &[[1.0; 3]; 2]), "2 keys need 6 values"),
        (|file| file.drive(0, "scale", "BEZIER", &[0.0], &[[1.0; 3]]), "BEZIER"),
        (|file| file.drive(0, "scale", "STEP", &[0.0], &[[f32::INFINITY; 3]]), "key 0 has a number that is not finite"),
        (|file| file.drive(0, "rotation", "STEP", &[0.0], &[[0.0; 4]]), "the quaternion of key 0 has no length"),
        (
            |file| {
                file.slide(0, &[0.0]);
                append(&mut file.json["nodes"], json!({"children": [0, 0]}));
            },
            "node 0 has two parents",
        ),
    ];
    for (damage, cause) in cases {
        let mut file = File::new(json!([{"name": "a"}]));
        damage(&mut file);
        assert!(fault(file.read()).contains(cause), "{cause}: {}", fault(file.read()));
    }
}
