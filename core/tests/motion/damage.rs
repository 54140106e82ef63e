//! Clips and packets that were changed and then given right checksums. They are refused or play, and stop at no assertion.

use gabion_core::motion::{Clip, Cursor, Playback, cursor_scratch_size};
use gabion_core::{Error, Q16};

use crate::checksum::seal_end;
use crate::link::*;
use crate::scene::*;
use crate::trim::trimmed;

const HEADER_BYTES: usize = 64;

/// Makes every call at each of `times`.
fn play_everything<S: Playback>(clip: &Clip<'_>, times: &[i64]) {
    let mut scratch = Box::new_uninit_slice(cursor_scratch_size(clip.body_count()));
    let mut cursor = Cursor::new(clip, &mut scratch).unwrap();
    let mut velocities = [(); 2].map(|()| vec![[S::ZERO; 3]; clip.body_count() as usize]);
    for &time in times {
        play::<S>(&mut cursor, time);
        let [linear, angular] = velocities.each_mut().map(|items| items.as_mut_slice().into());
        cursor.velocities(time, linear, angular).unwrap();
        clip.sample::<S>(0, time).unwrap();
        clip.velocity::<S>(clip.body_count() - 1, time).unwrap();
    }
}

/// Whether the clip opens.
fn open_and_play(bytes: &[u8], recorded_times: &[i64]) -> bool {
    let clip = match Clip::open(bytes) {
        Ok(clip) => clip,
        Err(error) => {
            assert_eq!(
                error,
                if matches!(bytes[4..8], [1 | 2, 0, 0, 0]) { Error::Damaged } else { Error::UnsupportedVersion }
            );
            return false;
        }
    };
    let frames = [0, clip.frame_count() / 3, clip.frame_count() / 2, clip.frame_count() - 1];
    let forward = recorded_times.iter().step_by(5).map(|time| time + 999);
    let mut times = Vec::from_iter(forward.clone().chain(forward.rev()).chain([i64::MIN, i64::MAX]));
    times.extend(frames.map(|frame| clip.frame_time(frame).unwrap()));
    if clip.body_count() > 100 {
        times.truncate(1);
    }
    play_everything::<f32>(&clip, &times);
    if clip.plays_fixed() {
        play_everything::<Q16>(&clip, &times);
    }
    assert!(clip.position_keys(0).is_sorted() && clip.rotation_keys(0).is_sorted());
    assert!(clip.labels(0).map(|(since, _)| !since).is_sorted());
    // A changed count of frames can ask for billions.
    if clip.frame_count() < 1000
        && let Ok(shorter) = trimmed(&clip, recorded_times[9]..=recorded_times[50])
    {
        Clip::open(&shorter).unwrap().sample::<f32>(0, recorded_times[20]).unwrap();
    }
    true
}

#[test]
fn any_byte_may_change_under_a_right_checksum() {
    // Times that are even and times that are not, in enough chunks for a skip link to matter.
    for interval in [|_| TICKS, |frame| TICKS + frame * frame % 977] {
        let mut scene = Scene::wild(7, 60, 2, 5.0);
        scene.times = Vec::from_iter((0..60).map(|frame| frame * interval(frame)));
        let mut pieces = scene.record_flushing(&bounds(0.001, 0.1), |frame| [3, 40, 45].contains(&frame));
        let first_chunk = pieces[0].split_off(HEADER_BYTES);
        pieces.insert(1, first_chunk);

        let (mut tried, mut opened) = (0, 0);
        for (piece, byte) in (0..pieces.len()).flat_map(|piece| (0..pieces[piece].len()).map(move |byte| (piece, byte)))
        {
            for flipped in [0x01, 0x10, 0x80, 0xFF] {
                let mut changed = pieces.clone();
                changed[piece][byte] ^= flipped;
                seal_end(&mut changed[piece]);
                tried += 1;
                opened += usize::from(open_and_play(&changed.concat(), &scene.times));
            }
        }
        assert!(opened > tried * 3 / 4, "the changes reach the decoder: {opened} of {tried}");
    }
}

#[test]
fn so_may_any_byte_of_a_clip_from_a_ring() {
    let mut scene = Scene::wild(7, 60, 2, 5.0).with_teleports(1, 20.0);
    scene.times = Vec::from_iter((0..60).map(|frame| frame * TICKS));
    let (stream, mut receiver) = (scene.send(&bounds(0.001, 0.1), || 4), receiver(2, u32::MAX, 9999));
    receiver.receive(&stream.header).unwrap();
    stream.packets.iter().for_each(|packet| receiver.receive(&packet.bytes).unwrap());
    let (bytes, mut opened) = (clip_of(&mut receiver, TICKS..=i64::MAX).unwrap(), 0);
    for (byte, flipped) in
        (HEADER_BYTES..bytes.len()).flat_map(|byte| [0x01, 0x10, 0xFF].map(|flipped| (byte, flipped)))
    {
        let mut changed = bytes.clone();
        changed[byte] ^= flipped;
        seal_end(&mut changed[HEADER_BYTES..]);
        opened += usize::from(open_and_play(&changed, &scene.times));
    }
    assert!(opened > 2 * bytes.len(), "the changes reach the decoder: {opened}");
}

#[test]
fn and_any_byte_of_a_packet() {
    let scene = Scene::wild(7, 60, 3, 5.0).with_teleports(1, 20.0);
    let (stream, mut taken) = (scene.send(&bounds(0.001, 0.1), || 30), 0);
    let [first, second] = &stream.packets[..] else { panic!("two packets") };
    for (is_sync, original) in [(true, &first.sync), (false, &second.bytes)] {
        for (byte, flipped) in (0..original.len()).flat_map(|byte| [0x01, 0x10, 0xFF].map(|flipped| (byte, flipped))) {
            let (mut changed, mut receiver) = (original.clone(), receiver(4, u32::MAX, 2000));
            changed[byte] ^= flipped;
            seal_end(&mut changed);
            for packet in if is_sync { [&changed, &second.bytes] } else { [&first.sync, &changed] } {
                taken += usize::from(receiver.receive(packet).is_ok() && packet == &changed);
            }
            let Some(info) = receiver.info() else { continue };
            for time in [info.start_time.midpoint(info.end_time), info.start_time + 1, i64::MAX] {
                received::<f32>(&mut receiver, time);
                info.plays_fixed.then(|| received::<Q16>(&mut receiver, time));
            }
            match clip_of(&mut receiver, i64::MIN..=i64::MAX) {
                Ok(bytes) => assert!(open_and_play(&bytes, &scene.times)),
                Err(error) => assert_eq!((error, info.bodies), (Error::Empty, 0)),
            }
        }
    }
    assert!(taken > 2 * second.bytes.len(), "the changes reach the decoder: {taken}");
}
