//! Clips as bytes: flushed, cut off, damaged, and stored by an earlier release.

use gabion_core::Error;
use gabion_core::motion::{ABSENT, Clip, Encoder, EncoderOptions, Label, encoder_scratch_size, packet_size};

use crate::link::*;
use crate::scene::*;

#[test]
fn a_recording_cut_off_anywhere_keeps_what_was_flushed() {
    let scene = Scene::wild(4, 40, 2, 5.0);
    let pieces = scene.record_flushing(&bounds(0.001, 0.1), |frame| frame % 15 == 14);
    let (bytes, first) = (pieces.concat(), pieces[0].len());
    for size in 0..first {
        assert_eq!(Clip::open(&bytes[..size]).err(), Some(Error::Damaged));
    }
    for size in first..bytes.len() {
        let clip = scene.check_cut_off(&bytes[..size]);
        assert_eq!(
            (clip.frame_count(), clip.is_complete()),
            (if size < first + pieces[1].len() { 15 } else { 30 }, false)
        );
    }
    scene.check(&bytes);
}

#[test]
fn a_cut_after_the_first_byte_of_a_chunk_is_no_damage_whatever_its_size() {
    let scene = Scene::wild(4, 20, 2, 5.0);
    let first = &scene.record_flushing(&bounds(0.001, 0.1), |frame| frame == 9)[0];
    for low_byte in 0..=u8::MAX {
        let bytes = [&first[..], &[low_byte]].concat();
        assert_eq!(Clip::open(&bytes).map(|clip| clip.frame_count()), Ok(10), "{low_byte}");
    }
}

#[test]
fn every_flipped_bit_and_any_further_byte_is_refused() {
    let mut bytes = Scene::wild(4, 30, 2, 5.0).record_flushing(&bounds(0.001, 0.1), |frame| frame == 9).concat();
    for bit in 0..bytes.len() * 8 {
        bytes[bit / 8] ^= 1 << (bit % 8);
        let expected = if (32..64).contains(&bit) { Error::UnsupportedVersion } else { Error::Damaged };
        assert_eq!(Clip::open(&bytes).err(), Some(expected), "bit {bit}");
        bytes[bit / 8] ^= 1 << (bit % 8);
    }
    bytes.push(0);
    assert_eq!(Clip::open(&bytes).err(), Some(Error::Damaged));
}

#[test]
fn a_missing_chunk_is_refused() {
    let mut pieces = Scene::wild(4, 30, 2, 5.0).record_flushing(&bounds(0.001, 0.1), |frame| frame % 10 == 4);
    pieces.remove(1);
    assert_eq!(Clip::open(&pieces.concat()).err(), Some(Error::Damaged));
}

#[test]
fn a_call_that_lacks_room_can_be_repeated() {
    let (mut scene, mut random) = (Scene::wild(0, 600, 1, 1.0), Random(1));
    scene.frames.iter_mut().for_each(|states| states[0] = at(random.vector(99.0), turn(random.vector(3.0))));
    let mut scratch = Box::new_uninit_slice(encoder_scratch_size(1));
    let mut encoder = Encoder::new(1, &EncoderOptions::default(), &mut scratch).unwrap();
    assert_eq!((encoder.flush(&mut []), encoder.finish(&mut [])), (Ok(0), Err(Error::Empty)));
    let mut pieces = Vec::new();
    for frame in 0..=600 {
        let mut call = |output: &mut [u8]| match frame {
            600 => encoder.finish(output),
            _ => scene.with_frame(frame, |frame| encoder.push(frame, output)).map_err(|error| error.cause),
        };
        match call(&mut []) {
            Err(Error::OutputTooSmall { needed }) => {
                let mut output = vec![0; needed];
                assert_eq!(call(&mut output), Ok(needed));
                pieces.push(output);
            }
            other => assert_eq!(other, Ok(0), "frame {frame}"),
        }
    }
    assert!(pieces.len() > 1, "a push lacks room too, and not only the finish");
    assert_eq!(pieces, scene.record_flushing(&EncoderOptions::default(), |_| false));
}

/// Uneven times, a throw with many turns, a zigzag of several phrases, and debris.
fn stored_scene() -> Scene {
    let times = Vec::from_iter((0..160).map(|frame| frame * TICKS + if frame > 120 { frame * frame % 977 } else { 0 }));
    let frame = |time: &i64| {
        let t = *time as f64 / SECOND as f64;
        let debris = State { flags: if (0.5..1.5).contains(&t) { 0 } else { ABSENT }, ..at([t, 0.0, 9.0], IDENTITY) };
        let zigzag = at([(t * 10.0 % 2.0 - 1.0).abs(), 0.0, 0.0], turn([0.0, (t * 10.0 % 2.0 - 1.0).abs(), 0.0]));
        vec![at([3.0 * t, 9.0 * t - 4.9 * t * t, -1.0], turn([6.0 * t, 0.0, 8.0 * t])), zigzag, debris]
    };
    Scene { frames: times.iter().map(frame).collect(), times }
}

fn stored(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/motion/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn a_clip_of_version_1_opens() {
    let mut options = bounds(0.002, 0.2);
    (options.origin, options.tag) = ([5_000_000_000, 0, -7], 42);
    let bytes = stored("version-1.gmot");
    let clip = stored_scene().check(&bytes);
    assert_eq!((clip.origin(), clip.tag(), clip.ticks_per_second()), (options.origin, 42, 7_200_000));
    assert_eq!((clip.position_error(), clip.rotation_error(), clip.is_complete()), (0.002, 0.2, true));
}

const SHARD: Label<'_> = Label { body: 2, id: 1 << 40, name: b"shard" };

/// It is a ring's clip of the stream below, trimmed.
#[test]
fn a_clip_of_version_2_opens() {
    let (scene, bytes) = (stored_scene(), stored("version-2.gmot"));
    let clip = scene.only(&scene.times[10..150]).check(&bytes);
    assert_eq!((bytes[4], Vec::from_iter(clip.labels(2))), (2, vec![(scene.times[30], SHARD)]));
}

/// It has a header, packets of 8 frames, and a sync packet after the tenth of those.
#[test]
fn a_stream_of_version_1_plays_from_its_start_and_from_its_sync_packet() {
    let (scene, bytes) = (stored_scene(), stored("version-1.gmos"));
    for (skipped, first_frame) in [(0, 0), (11, 79)] {
        let (mut rest, mut receiver) = (&bytes[..], receiver(3, u32::MAX, 9999));
        let packets = std::iter::from_fn(|| rest.split_off(..packet_size(rest)?));
        packets.skip(skipped).for_each(|packet| receiver.receive(packet).unwrap());
        assert_eq!(receiver.info().unwrap().start_time, scene.times[first_frame]);
        (first_frame..160).for_each(|frame| scene.check_received(&mut receiver, frame));
        assert_eq!(receiver.label(2, scene.times[80]), Some(SHARD));
    }
}
