//! Bodies that come and go, as a viewer of the animation or the page sees them.

mod common;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use common::Sandbox;
use gltf::animation::Interpolation;
use gltf::animation::util::ReadOutputs;

/// A character for each frame: the body is absent, or at the place of that letter.
const LIVES: [&str; 6] = [
    "aaaaaaaaaaaaaaaaaaaaa",
    "..aaa..bbbbbb.ccccc..",
    "aaaaaaaaa.bbbbbbbbbbb",
    "........a............",
    "a.b.c.d.e.f.g.h.i.j.k",
    "....................a",
];

/// The height and the half angle about y of a body in a frame.
fn place(life: &str, frame: usize) -> Option<(f32, f32)> {
    let letter = f32::from(life.as_bytes()[frame].checked_sub(b'a')?);
    Some((20.0 * letter, 0.9 * letter))
}

fn compress(sandbox: &Sandbox, times: &[f64], flags: &[&str]) {
    let mut table = "time,body,x,y,z,qx,qy,qz,qw\n".to_owned();
    for (body, life) in LIVES.iter().enumerate() {
        for (frame, time) in times.iter().enumerate() {
            if let Some((height, half_angle)) = place(life, frame % life.len()) {
                table += &format!("{time},{body},0,{height},0,0,{},0,{}\n", half_angle.sin(), half_angle.cos());
            }
        }
    }
    sandbox.write("a.csv", table);
    sandbox.report(&[&["motion", "compress", "a.csv", "-o", "a.gmot"], flags].concat());
}

/// A node's translation, rotation and scale at a time, by the rules of the glTF specification.
fn sample(file: &gltf::Gltf, node: usize, time: f32) -> [Vec<f32>; 3] {
    let (translation, rotation, scale) = file.nodes().nth(node).unwrap().transform().decomposed();
    let mut state = [translation.to_vec(), rotation.to_vec(), scale.to_vec()];
    for channel in
        file.animations().next().unwrap().channels().filter(|channel| channel.target().node().index() == node)
    {
        let reader = channel.reader(|_| file.blob.as_deref());
        let times = Vec::from_iter(reader.read_inputs().unwrap());
        assert!(times[0] >= 0.0 && times.is_sorted_by(|a, b| a < b));
        let (property, values): (usize, Vec<Vec<f32>>) = match reader.read_outputs().unwrap() {
            ReadOutputs::Translations(values) => (0, values.map(Vec::from).collect()),
            ReadOutputs::Rotations(values) => (1, values.into_f32().map(Vec::from).collect()),
            ReadOutputs::Scales(values) => (2, values.map(Vec::from).collect()),
            ReadOutputs::MorphTargetWeights(_) => unreachable!(),
        };
        let after = times.partition_point(|key| *key <= time);
        let (from, to) = (after.saturating_sub(1), after.min(times.len() - 1));
        let holds = from == to || channel.sampler().interpolation() == Interpolation::Step;
        let share = if holds { 0.0 } else { (time - times[from]) / (times[to] - times[from]) };
        // Between equal rotations, which are all that this test allows, a slerp is no different.
        state[property] = values[from].iter().zip(&values[to]).map(|(a, b)| a + (b - a) * share).collect();
    }
    state
}

/// Checks every body at each frame, at the `f32` before it, and at times in between.
fn assert_jumps(times: &[f64], flags: &[&str]) {
    let sandbox = Sandbox::new();
    compress(&sandbox, times, &[]);
    sandbox.report(&[&["motion", "decompress", "a.gmot", "-o", "a.glb"], flags].concat());
    let file = gltf::Gltf::from_slice(&sandbox.read("a.glb")).unwrap();
    let seconds = Vec::from_iter(times.iter().map(|time| (time - times[0]) as f32));
    let between = |pair: &[f32]| [0.0, 0.01, 0.5, 0.99].map(|share| pair[0] + share * (pair[1] - pair[0]));
    let moments = Vec::from_iter(
        seconds.windows(2).flat_map(between).chain(seconds[1..].iter().flat_map(|time| [time.next_down(), *time])),
    );
    for (body, life) in LIVES.iter().enumerate() {
        let at_rest = file.nodes().nth(body).unwrap().transform().decomposed().2;
        assert_eq!(at_rest, [f32::from(place(life, 0).is_some()); 3]);
        for &time in &moments {
            let frame = seconds.partition_point(|start| *start <= time) - 1;
            let [translation, rotation, scale] = sample(&file, body, time);
            assert_eq!(scale, [f32::from(place(life, frame).is_some()); 3], "body {body} at {time}, {flags:?}");
            // While it is hidden it stays where it was.
            let Some((height, half_angle)) = (0..=frame).rev().find_map(|frame| place(life, frame)) else { continue };
            let likeness = rotation[1] * half_angle.sin() + rotation[3] * half_angle.cos();
            assert!(
                (translation[1] - height).abs() < 0.002 && likeness.abs() > 0.9999,
                "body {body} at {time}, {flags:?}"
            );
        }
    }
}

#[test]
fn a_body_vanishes_and_appears_at_once_whatever_the_step() {
    let times = Vec::from_iter((0..21).map(|frame| 5.0 + f64::from(frame) / 8.0));
    for flags in [&[][..], &["--fixed"], &["--step", "0.01"], &["--step", "0.3125"], &["--step", "2.5"]] {
        assert_jumps(&times, flags);
    }
}

#[test]
fn a_body_does_not_slide_where_frames_fall_together_in_f32() {
    let sandbox = Sandbox::new();
    let times = Vec::from_iter((0..21).map(|frame| if frame == 0 { 0.0 } else { 1e5 + f64::from(frame) / 8192.0 }));
    compress(&sandbox, &times, &[]);
    sandbox.report(&["motion", "decompress", "a.gmot", "-o", "a.glb"]);
    let file = gltf::Gltf::from_slice(&sandbox.read("a.glb")).unwrap();
    for (time, height) in [(5e4, 0.0), (1e5f32.next_down(), 0.0), (1e5, 20.0)] {
        let [translation, _, scale] = sample(&file, 2, time);
        assert!((translation[1] - height).abs() < 0.002 && scale == [1.0; 3], "at {time}: {translation:?}");
    }
}

/// The values of each line named `y` in a page.
fn plotted_heights(page: &[u8]) -> Vec<Vec<f64>> {
    let series = std::str::from_utf8(page).unwrap().split(r#""name":"y""#).skip(1);
    let values = |series: &str| {
        let numbers = series.split(r#""numbers":""#).nth(1).unwrap().split('"').next().unwrap();
        let bytes = BASE64_STANDARD.decode(numbers).unwrap();
        bytes.as_chunks().0.iter().skip(1).step_by(2).map(|value| f64::from_le_bytes(*value)).collect()
    };
    series.map(values).collect()
}

#[test]
fn a_page_draws_no_line_from_one_life_to_the_next() {
    let sandbox = Sandbox::new();
    compress(&sandbox, &Vec::from_iter((0..21).map(f64::from)), &[]);
    for flags in [&[][..], &["--step", "4"], &["--step", "0.0001"]] {
        sandbox.report(&[&["motion", "decompress", "a.gmot", "-o", "a.glb", "--view", "a.html"], flags].concat());
        let lines = plotted_heights(&sandbox.read("a.html"));
        assert_eq!(lines.len(), 2 * LIVES.len());
        assert!(lines.iter().flatten().any(|height| *height > 199.0));
        let rises = lines.iter().flat_map(|line| line.windows(2)).map(|pair| (pair[1] - pair[0]).abs());
        assert!(rises.fold(0.0, f64::max) < 0.002, "{flags:?}");
    }
}
