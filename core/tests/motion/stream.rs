//! Streams: cut after any packet, joined late, and sent over a link that does its worst.

use gabion_core::Error;
use gabion_core::motion::{EncoderOptions, packet_size};

use crate::link::*;
use crate::scene::*;

#[test]
fn a_stream_cut_after_any_packet_has_every_frame_so_far_within_the_bounds() {
    for seed in 0..60 {
        let ((scene, options), mut random) = (wild_case(seed, 150), Random(seed));
        let most = random.pick(&[1.0, 4.0, 12.0, 150.0]);
        let stream = scene.send(&options, || 1 + (random.unit() * most) as usize);
        let mut receiver = receiver(scene.bodies(), u32::MAX, 200_000);
        receiver.receive(&stream.header).unwrap();
        for packet in &stream.packets {
            receiver.receive(&packet.bytes).unwrap();
            let info = receiver.info().unwrap();
            assert_eq!((info.start_time, info.end_time), (scene.times[0], scene.times[packet.frames.end - 1]));
            // All frames for the smaller scenes, and for the others those that are new.
            let first = if scene.bodies() < 4 { 0 } else { packet.frames.start };
            (first..packet.frames.end).for_each(|frame| scene.check_received(&mut receiver, frame));
        }
    }
}

#[test]
fn no_wrong_pose_is_given_as_good_when_packets_are_lost_repeated_swapped_or_damaged() {
    let (mut refusals, mut mended) = (Vec::new(), 0);
    for seed in 0..80 {
        let ((scene, options), mut random) = (wild_case(seed, 200), Random(seed));
        let stream = scene.send(&options, || 1 + (random.unit() * 5.0) as usize);
        let stranger = Scene::wild(seed + 1000, 200, 1, 0.01).send(&options, || 3);
        let mut wire = vec![(stream.header.clone(), 0..0, true)];
        for (number, packet) in stream.packets.iter().enumerate() {
            wire.push((packet.bytes.clone(), packet.frames.clone(), true));
            wire.extend(
                (number % 7 == 6).then(|| (packet.sync.clone(), packet.frames.end - 1..packet.frames.end, true)),
            );
        }
        for _ in 0..12 {
            let (at, other) = (1 + (random.unit() * (wire.len() - 4) as f64) as usize, random.pick(&[1, 2, 3]));
            let size = wire[at].0.len() as f64;
            match random.pick(&[0, 1, 2, 3, 4, 5]) {
                0 => drop(wire.remove(at)),
                1 => wire.insert(at + other, wire[at].clone()),
                2 => wire.swap(at, at + other),
                3 if wire[at].2 => {
                    wire[at].0[(random.unit() * size) as usize] ^= random.pick(&[1, 2, 0x10, 0x80, 0xFF]);
                    wire[at].2 = false;
                }
                4 => wire[at] = (wire[at].0[..(random.unit() * size) as usize].to_vec(), 0..0, false),
                // The first packet of any stream with these settings could be the first of this.
                _ => wire.insert(at, (stranger.packets[at.clamp(1, 60)].bytes.clone(), 0..0, false)),
            }
        }

        let (mut receiver, mut known) = (receiver(scene.bodies(), u32::MAX, random.pick(&[300, 200_000])), Vec::new());
        for (bytes, frames, is_sound) in wire {
            let before = receiver.info();
            match receiver.receive(&bytes) {
                Ok(()) => {
                    assert!(is_sound);
                    mended += usize::from(known.last().is_some_and(|last| last + 1 < frames.start));
                    known.extend(frames.clone());
                }
                Err(error) => {
                    assert_eq!(receiver.info(), before);
                    refusals.push(error);
                }
            }
            let Some(info) = receiver.info() else { continue };
            assert_eq!(info.end_time, scene.times[*known.last().unwrap()]);
            for frame in frames.start.saturating_sub(9)..(frames.end + 2).min(scene.times.len()) {
                let (time, shown) = (scene.times[frame], received::<f32>(&mut receiver, scene.times[frame]).0);
                assert_eq!(shown == time, known.contains(&frame) && time >= info.start_time, "frame {frame}");
                scene.check_received(&mut receiver, scene.times.binary_search(&shown).unwrap());
            }
        }
    }
    for error in [Error::PacketMissing, Error::PacketRepeated, Error::Damaged] {
        assert!(refusals.contains(&error), "{error}");
    }
    assert!(mended > 100, "{mended}");
}

#[test]
fn a_newcomer_plays_the_bits_of_those_who_were_there_from_the_start() {
    for seed in 0..20 {
        let (scene, options) = wild_case(seed, 90);
        let stream = scene.send(&options, || 4);
        let [mut old, mut new] = [(); 2].map(|()| receiver(scene.bodies(), 0, 50_000));
        old.receive(&stream.header).unwrap();
        for (number, packet) in stream.packets.iter().enumerate() {
            old.receive(&packet.bytes).unwrap();
            if number <= seed as usize {
                assert_eq!((new.receive(&packet.bytes), new.info()), (Err(Error::PacketMissing), None));
                if number == seed as usize {
                    [&mut old, &mut new].into_iter().for_each(|receiver| receiver.receive(&packet.sync).unwrap());
                }
                continue;
            }
            new.receive(&packet.bytes).unwrap();
            for time in with_times_between(&scene.times[packet.frames.start - 1..packet.frames.end]) {
                assert_eq!(received::<f32>(&mut new, time), received::<f32>(&mut old, time));
            }
        }
    }
}

#[test]
fn a_packet_that_came_early_is_taken_after_the_one_before() {
    let scene = Scene::wild(3, 9, 2, 5.0);
    let (stream, mut receiver) = (scene.send(&EncoderOptions::default(), || 3), receiver(2, 1000, 1000));
    receiver.receive(&stream.header).unwrap();
    let arrivals = [1, 0, 0, 1, 2].map(|number| receiver.receive(&stream.packets[number].bytes));
    assert_eq!(arrivals, [Err(Error::PacketMissing), Ok(()), Err(Error::PacketRepeated), Ok(()), Ok(())]);
    assert_eq!(receiver.receive(&stream.packets[0].sync), Err(Error::PacketRepeated));
    scene.check_received(&mut receiver, 8);
}

#[test]
fn every_flipped_bit_of_a_packet_is_refused() {
    let stream = Scene::wild(3, 9, 2, 5.0).send(&EncoderOptions::default(), || 9);
    let mut receiver = receiver(2, 1000, 1000);
    receiver.receive(&stream.header).unwrap();
    for mut bytes in [stream.packets[0].bytes.clone(), stream.packets[0].sync.clone()] {
        for bit in 0..8 * bytes.len() {
            bytes[bit / 8] ^= 1 << (bit % 8);
            assert_eq!(receiver.receive(&bytes), Err(Error::Damaged), "bit {bit}");
            bytes[bit / 8] ^= 1 << (bit % 8);
        }
    }
    assert_eq!(receiver.info(), None);
}

#[test]
fn a_packets_size_is_known_from_its_first_bytes() {
    let stream = Scene::wild(5, 400, 40, 5.0).send(&bounds(1e-4, 0.01), {
        let mut lengths = [1, 1, 3, 200].into_iter().cycle();
        move || lengths.next().unwrap()
    });
    assert!(stream.packets.iter().any(|packet| packet.bytes.len() > 1 << 13), "a size takes three bytes");
    for bytes in stream.packets.iter().flat_map(|packet| [&packet.bytes, &packet.sync]) {
        let sizes = Vec::from_iter((0..=68).map(|known| packet_size(&bytes[..known.min(bytes.len())])));
        assert!(sizes.iter().all(|size| size.is_none_or(|size| size == bytes.len())) && sizes[68].is_some());
    }
}

#[test]
fn packets_of_another_stream_are_refused_even_with_the_right_number() {
    let options = EncoderOptions::default();
    let [own, other] = [0.0, 1.0].map(|x| Scene::of(9, |_| at([x, 0.0, 0.0], IDENTITY)).send(&options, || 3));
    let finer = Scene::wild(1, 9, 1, 5.0).send(&bounds(1e-4, 0.1), || 3);
    let mut receiver = receiver(1, 1000, 1000);
    receiver.receive(&own.header).unwrap();
    assert_eq!(receiver.receive(&finer.packets[0].bytes), Err(Error::WrongState));
    own.packets[..2].iter().for_each(|packet| receiver.receive(&packet.bytes).unwrap());
    for bytes in [&other.packets[2].bytes, &other.packets[1].sync, &finer.packets[2].sync] {
        assert_eq!(receiver.receive(bytes), Err(Error::WrongState));
    }
}
