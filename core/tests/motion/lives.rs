//! Bodies that come, go, jump and fall off the world, alike in clips, streams, rings and trims.

use gabion_core::Error;
use gabion_core::motion::{
    ABSENT, Clip, Encoder, EncoderOptions, Label, SenderOptions, TELEPORTED, encoder_output_size, encoder_scratch_size,
};

use crate::link::*;
use crate::scene::*;
use crate::trim::trimmed;

/// For each frame, the bodies that get a label and their ids.
type Labels = Vec<Vec<(u32, u64)>>;

fn name(id: u64) -> Vec<u8> {
    format!("shard {}", id % 1000).into_bytes()
}

/// Clips of a scene: the encoder's and a stream's. Both also say how many poses they dropped.
fn both_clips(scene: &Scene, labels: &Labels, recording: &EncoderOptions) -> [(Vec<u8>, u64); 2] {
    let bodies = scene.bodies() as u32;
    let (mut scratch, mut options) = (Box::new_uninit_slice(encoder_scratch_size(bodies)), SenderOptions::new(bodies));
    options.name_bytes = 16;
    let (mut encoder, mut sender) =
        (Encoder::new(bodies, recording, &mut scratch).unwrap(), sender(&options, recording));
    let (mut receiver, mut output) =
        (receiver(scene.bodies(), u32::MAX, 500_000), vec![0; encoder_output_size(bodies)]);
    receiver.receive(&written(|output| sender.sync(output)).unwrap()).unwrap();
    let mut clip = Vec::new();
    for frame in 0..scene.times.len() {
        let given = labels.get(frame).cloned().unwrap_or_default();
        let names = Vec::from_iter(given.iter().map(|(_, id)| name(*id)));
        let given = given.iter().zip(&names).map(|(&(body, id), name)| Label { body, id, name });
        scene.with_frame(frame, |frame| sender.push_labelled(frame, given.clone())).unwrap();
        let count = scene.with_frame(frame, |frame| encoder.push_labelled(frame, given.clone(), &mut output)).unwrap();
        clip.extend(&output[..count]);
        if frame % 31 == 0 {
            clip.extend(written(|output| encoder.flush(output)).unwrap());
        }
        if frame % 2 == 1 || frame + 1 == scene.times.len() {
            receiver.receive(&written(|output| sender.packet(output)).unwrap()).unwrap();
        }
    }
    clip.extend(written(|output| encoder.finish(output)).unwrap());

    let mut newcomer = crate::link::receiver(scene.bodies(), 0, 0);
    newcomer.receive(&written(|output| sender.sync(output)).unwrap()).unwrap();
    (0..bodies).for_each(|body| assert_eq!(newcomer.label(body, i64::MAX), receiver.label(body, i64::MAX)));
    [(clip, encoder.dropped_poses()), (clip_of(&mut receiver, i64::MIN..=i64::MAX).unwrap(), sender.dropped_poses())]
}

#[test]
fn a_label_holds_from_its_frame_until_the_next() {
    for seed in 0..12 {
        let (scene, mut random) = (Scene::wild(seed, 120, 4, 5.0), Random(seed));
        let rate = random.pick(&[0.01, 0.1, 0.9]);
        let mut label = |body| (random.unit() < rate).then(|| (body, random.0 >> random.pick(&[0, 40, 63])));
        let labels = Labels::from_iter((0..120).map(|_| (0..4).rev().filter_map(&mut label).collect()));
        // The latest first.
        let given = |body: u32, frames: usize| {
            let of_body =
                |frame: usize| labels[frame].iter().find(|own| own.0 == body).map(|own| (scene.times[frame], own.1));
            Vec::from_iter((0..frames).rev().filter_map(of_body))
        };
        for (bytes, _) in both_clips(&scene, &labels, &EncoderOptions::default()) {
            let whole = scene.check(&bytes);
            for (first, last) in [(0, 119), (31, 62), (32, 93), (7, 7), (50, 100)] {
                let bytes = trimmed(&whole, scene.times[first]..=scene.times[last]).unwrap();
                for (clip, body) in [whole, Clip::open(&bytes).unwrap()]
                    .into_iter()
                    .flat_map(|clip| (0..5).map(move |body| (clip, body)))
                {
                    for frame in first..=last {
                        let found = clip
                            .label(body, scene.times[frame])
                            .map(|label| (label.body, label.id, label.name.to_vec()));
                        assert_eq!(found, given(body, frame + 1).first().map(|&(_, id)| (body, id, name(id))));
                    }
                    assert_eq!(
                        Vec::from_iter(whole.labels(body).map(|(since, label)| (since, label.id))),
                        given(body, 120)
                    );
                }
            }
        }
    }
}

#[test]
fn a_body_that_is_teleported_or_labelled_waits_and_then_jumps() {
    let path = |frame: f64| {
        let side = if frame < 10.0 { 0.0 } else { 1.0 };
        at([0.01 * frame + 9.0 * side, 0.0, 0.0], turn([0.0, 0.02 * frame + 2.0 * side, 0.0]))
    };
    let mut teleported = Scene::of(20, path);
    teleported.frames[10][0].flags = TELEPORTED;
    let labels = Labels::from_iter((0..11).map(|frame| if frame == 10 { vec![(0, 7)] } else { Vec::new() }));
    for (scene, labels, glides) in
        [(teleported, Vec::new(), false), (Scene::of(20, path), labels, false), (Scene::of(20, path), Vec::new(), true)]
    {
        for (bytes, _) in both_clips(&scene, &labels, &EncoderOptions::default()) {
            let between = sample(&scene.check(&bytes), 9.9);
            let waits = distance(between.position, path(9.0).position) < 0.002
                && degrees_between(between.rotation, path(9.0).rotation) < 0.2;
            assert_eq!(waits, !glides);
        }
    }
}

#[test]
fn a_bad_pose_costs_only_its_own_body_the_frame_if_so_chosen() {
    let mut scene = Scene::wild(2, 40, 3, 5.0);
    scene.frames.iter_mut().flatten().for_each(|state| state.flags = 0);
    let mut expected = Scene { times: scene.times.clone(), frames: scene.frames.clone() };
    for (frame, body) in (10..20).map(|frame| (frame, 1)).chain([(0, 0), (39, 2)]) {
        let state = &mut scene.frames[frame][body];
        match frame {
            0 => state.rotation = [0.0; 4],
            39 => state.position[0] = f64::NAN,
            _ => state.position[1] = -1e4,
        }
        expected.frames[frame][body].flags = ABSENT;
    }
    let mut options = EncoderOptions::default();
    let refusal = scene.with_frame(10, |frame| sender(&SenderOptions::new(3), &options).push(frame)).unwrap_err();
    assert_eq!((refusal.cause, refusal.body), (Error::BoundTooTight, Some(1)));
    options.drop_bad_poses = true;
    for (bytes, dropped) in both_clips(&scene, &Vec::new(), &options) {
        expected.check(&bytes);
        assert_eq!(dropped, 12);
    }
}

#[test]
fn a_frame_with_a_bad_label_is_refused() {
    let (scene, mut scratch) = (Scene::wild(2, 1, 2, 5.0), Box::new_uninit_slice(encoder_scratch_size(2)));
    let mut encoder = Encoder::new(2, &EncoderOptions::default(), &mut scratch).unwrap();
    let good = Label { body: 1, id: 0, name: &[b'a'; 255] };
    let cases = [
        (vec![Label { body: 2, ..good }], Err(Error::BadIndex)),
        (vec![Label { name: &[b'a'; 256], ..good }], Err(Error::OutOfRange)),
        (vec![good; 3], Err(Error::OutOfRange)),
        (vec![Label { id: 9, ..good }, good], Ok(0)),
    ];
    for (labels, expected) in cases {
        let outcome = scene.with_frame(0, |frame| encoder.push_labelled(frame, labels.iter().copied(), &mut []));
        assert_eq!(outcome.map_err(|error| error.cause), expected);
    }
    let bytes = written(|output| encoder.finish(output)).unwrap();
    assert_eq!(Clip::open(&bytes).unwrap().label(1, 0), Some(good), "of two at one frame, the later counts");
}
