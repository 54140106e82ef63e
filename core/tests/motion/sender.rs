//! What a stream costs, how it plays between frames, and what its two ends refuse.

use gabion_core::motion::{ABSENT, EncoderOptions, Label, Receiver, ReceiverOptions, Sender, SenderOptions};
use gabion_core::{Error, Q16};

use crate::link::*;
use crate::scene::*;

fn sizes(scene: &Scene) -> Vec<usize> {
    scene.send(&EncoderOptions::default(), || 3).packets.iter().map(|packet| packet.bytes.len()).collect()
}

fn crowd(frames: usize, bodies: usize, state: impl Fn(f64, f64) -> State) -> Scene {
    let mut scene = Scene::of(frames, |_| at([0.0; 3], IDENTITY));
    for (frame, states) in scene.frames.iter_mut().enumerate() {
        *states = (0..bodies).map(|body| state(frame as f64 / 60.0, body as f64)).collect();
    }
    scene
}

#[test]
fn bodies_that_sleep_or_do_not_exist_cost_nothing() {
    let nobody = sizes(&crowd(300, 1, |_, _| State { flags: ABSENT, ..at([0.0; 3], IDENTITY) }));
    let shake = |time: f64| 1e-4 * (time * 1e3).sin();
    let sleepers = sizes(&crowd(300, 200, |time, body| at([body, shake(time), 0.0], turn([body, shake(time), 1.0]))));
    assert_eq!(sleepers[1..], nobody[1..]);
    assert!(nobody[1] <= 12, "{}", nobody[1]);
}

#[test]
fn a_body_in_free_flight_costs_nothing_in_nine_packets_of_ten() {
    let flight = Scene::of(600, |frame| {
        let time = frame / 60.0;
        at([3.0 * time, 49.0 * time - 4.905 * time * time, 1.0], turn([0.6 * time, 0.0, 0.8 * time]))
    });
    let sizes = sizes(&flight);
    let idle = *sizes.iter().min().unwrap();
    assert!(sizes.iter().filter(|size| **size > idle).count() <= sizes.len() / 10, "{sizes:?}");
}

#[test]
fn between_frames_a_receiver_follows_the_motion_without_a_jolt() {
    let truth = |frame: f64| {
        let (time, hop) = (frame / 60.0, frame / 60.0 % 0.6);
        let spin = product(turn([0.0, 3.0 * time, 0.0]), turn([2.0 * time, 0.0, 0.0]));
        at([(2.0 * time).sin(), 4.9 * hop * (0.6 - hop), time], spin)
    };
    for frames in [1, 3, 20] {
        let stream = Scene::of(240, truth).send(&EncoderOptions::default(), || frames);
        let mut receiver = receiver(1, u32::MAX, 20_000);
        receiver.receive(&stream.header).unwrap();
        stream.packets.iter().for_each(|packet| receiver.receive(&packet.bytes).unwrap());
        let mut pose = |time: i64| widen(received::<f32>(&mut receiver, time).1[0]);
        for time in (TICKS / 8..239 * TICKS).step_by(TICKS as usize / 8) {
            let ([before, now, after], truth) =
                ([time - 1, time, time + 1].map(&mut pose), truth(time as f64 / TICKS as f64));
            assert!(
                distance(now.position, truth.position) < 0.0015 && degrees_between(now.rotation, truth.rotation) < 0.15
            );
            for other in [before, after] {
                assert!(
                    distance(now.position, other.position) < 0.0005
                        && degrees_between(now.rotation, other.rotation) < 0.005
                );
            }
        }
    }
}

#[test]
fn a_receiver_does_not_swing_out_across_a_pause() {
    for seed in 0..40 {
        let mut random = Random(seed);
        let mut scene = Scene::of(60, |frame| at([(frame / 9.0).sin(), frame * frame * 1e-4, 0.0], IDENTITY));
        let (at_frame, pause) = (1 + (random.unit() * 58.0) as usize, random.pick(&[SECOND / 5, SECOND, 100 * SECOND]));
        scene.times[at_frame..].iter_mut().for_each(|time| *time += pause);
        let (stream, mut receiver) =
            (scene.send(&EncoderOptions::default(), || random.pick(&[1, 3, 30])), receiver(1, u32::MAX, 9999));
        receiver.receive(&stream.header).unwrap();
        stream.packets.iter().for_each(|packet| receiver.receive(&packet.bytes).unwrap());
        let [from, to] = [at_frame - 1, at_frame].map(|frame| scene.frames[frame][0].position);
        for part in 1..8 {
            let played = widen(received::<f32>(&mut receiver, scene.times[at_frame] - pause * part / 8).1[0]).position;
            assert!(distance(played, from).max(distance(played, to)) < 1.5 * distance(from, to) + 0.003, "seed {seed}");
        }
    }
}

#[test]
fn rotations_stay_of_unit_length_through_any_number_of_corrections() {
    let mut random = Random(1);
    let mut scene = Scene::of(30_000, |_| at([0.0; 3], IDENTITY));
    scene.frames.iter_mut().for_each(|states| states[0].rotation = turn(random.vector(3.0)));
    let (stream, mut receiver) = (scene.send(&bounds(0.001, 0.005), || 100), receiver(1, 0, 0));
    receiver.receive(&stream.header).unwrap();
    stream.packets.iter().for_each(|packet| receiver.receive(&packet.bytes).unwrap());
    scene.check_received(&mut receiver, 29_999);
}

#[test]
fn frames_may_grow_and_the_senders_room_changes_no_byte() {
    let mut scene = Scene::wild(6, 60, 9, 5.0);
    let lengths = |frame: usize| [0, 2, 1, 7, 9, 4][frame / 10];
    let mut shorter = Scene { times: scene.times.clone(), frames: scene.frames.clone() };
    for frame in 0..60 {
        shorter.frames[frame].truncate(lengths(frame));
        scene.frames[frame][lengths(frame)..].iter_mut().for_each(|state| state.flags = ABSENT);
    }
    let [tight, roomy] = [(9, 4), (500, 99)].map(|(bodies, frames)| {
        let mut options = SenderOptions::new(bodies);
        options.packet_frames = frames;
        let mut sender = sender(&options, &EncoderOptions::default());
        let mut packets = vec![written(|output| sender.sync(output)).unwrap()];
        for frame in 0..60 {
            shorter.with_frame(frame, |frame| sender.push(frame)).unwrap();
            packets.extend((frame % 4 == 3).then(|| written(|output| sender.packet(output)).unwrap()));
        }
        packets
    });
    assert_eq!(tight, roomy);
    let (mut small, mut receiver) = (receiver(7, 0, 9999), receiver(9, u32::MAX, 9999));
    assert_eq!(tight.iter().find_map(|packet| small.receive(packet).err()), Some(Error::Full));
    tight.iter().for_each(|packet| receiver.receive(packet).unwrap());
    (0..60).for_each(|frame| scene.check_received(&mut receiver, frame));
}

#[test]
fn a_full_packet_refuses_a_frame_until_it_is_closed() {
    let (scene, mut options) = (Scene::wild(1, 9, 1, 5.0), SenderOptions::new(1));
    options.packet_frames = 4;
    let mut sender = sender(&options, &EncoderOptions::default());
    assert_eq!(sender.packet(&mut []), Ok(0));
    let push = |sender: &mut Sender<'_>, frame, labels: usize| {
        let labels = vec![Label { body: 0, id: 1, name: &[] }; labels];
        scene.with_frame(frame, |frame| sender.push_labelled(frame, labels)).map_err(|error| error.cause)
    };
    assert_eq!([0, 1, 2].map(|frame| push(&mut sender, frame, 1)), [Ok(()), Ok(()), Err(Error::Full)]);
    assert_eq!(
        [2, 2, 3, 4].map(|frame| push(&mut sender, frame, 0)),
        [Ok(()), Err(Error::TimeRunsBackward), Ok(()), Err(Error::Full)]
    );
    written(|output| sender.packet(output)).unwrap();
    assert_eq!(push(&mut sender, 4, 1), Ok(()));
    for (room, taken) in [(0, 1), (3, 3)] {
        options.packet_labels = room;
        let mut sender = crate::link::sender(&options, &EncoderOptions::default());
        assert_eq!((0..4).take_while(|frame| push(&mut sender, *frame, 1).is_ok()).count(), taken);
    }
}

#[test]
fn both_ends_refuse_what_they_cannot_keep() {
    for (bodies, error) in [(0, Error::Empty), (100_001, Error::OutOfRange)] {
        assert_eq!(Sender::new(&SenderOptions::new(bodies), &EncoderOptions::default(), &mut []).err(), Some(error));
        assert_eq!(Receiver::new(&ReceiverOptions::new(bodies), &mut []).err(), Some(error));
    }
    let stream = Scene::of(2, |frame| at([frame * 4e4, 0.0, 0.0], IDENTITY)).send(&bounds(0.1, 1.0), || 1);
    let mut receiver = receiver(1, 1000, 1000);
    let poses = |receiver: &mut Receiver<'_>, room: usize| {
        receiver.poses(0, vec![[Q16(0); 3]; room].as_mut_slice().into(), vec![[Q16(0); 4]; room].as_mut_slice().into())
    };
    receiver.receive(&stream.header).unwrap();
    assert_eq!(poses(&mut receiver, 1), Err(Error::Empty));
    receiver.receive(&stream.packets[0].bytes).unwrap();
    assert_eq!([0, 1].map(|room| poses(&mut receiver, room)), [Err(Error::OutputTooSmall { needed: 1 }), Ok(0)]);
    receiver.receive(&stream.packets[1].bytes).unwrap();
    assert_eq!(poses(&mut receiver, 1), Err(Error::BoundTooTight));
}
