//! The fast code's way to a segment that does not follow the last one.
//!
//! [`TrackReader::read`] is one long chain of loads and products. A jump gives the same segment in steps, and its caller
//! takes each step for several tracks before the next, so that their chains overlap: find the phrase, open it, pass its
//! keys, and for a rotation put their turns together. It compares frames and not ticks.
//!
//! All is inlined for the caller's instructions.

use super::key_bits::KeyBits;
use super::open_chunk::OpenChunk;
use super::sink::SegmentSink;
use super::track::{self, TrackReader, hold};
use super::turns::{Turns, chain};
use crate::base::cpu::dispatch;
use crate::motion::format::advance::Channel;
use crate::motion::format::layout::{LOOSE_PHRASE, MAX_MOVING_TICKS};
use crate::motion::format::quaternion::Quaternion;
use crate::motion::format::segment::Segment;

/// Takes readers to one time. Each is in a plain phrase, and can read on to that time.
#[derive(Clone, Copy)]
pub(crate) struct Jump<'c, 'a> {
    pub chunk: &'c OpenChunk<'a>,
    pub time: i64,
    /// The last at or before `time`.
    pub frame: u32,
}

impl<'c, 'a> Jump<'c, 'a> {
    #[inline(always)]
    pub fn to(time: i64, chunk: &'c OpenChunk<'a>) -> Self {
        Self { chunk, time, frame: chunk.frame_at(time) }
    }

    #[inline(always)]
    pub fn read_position(self, reader: &mut TrackReader, sink: &mut impl SegmentSink) {
        let [mut x, mut y, mut z, _] = reader.value;
        self.pass_keys(reader, sink, |[dx, dy, dz]| {
            (x, y, z) = (x.wrapping_add(dx), y.wrapping_add(dy), z.wrapping_add(dz))
        });
        reader.value = [x, y, z, 0];
        sink.set_start(reader.value);
    }

    /// Gives `sink` all but the start, and adds to `turns` what leads there.
    #[inline(always)]
    pub fn begin_rotation(self, reader: &mut TrackReader, turns: &mut Turns, sink: &mut impl SegmentSink) {
        self.pass_keys(reader, sink, |travel| turns.push(travel, self.chunk.rotation_step));
    }

    /// `turns` are the quaternions of those that [`Self::begin_rotation`] added.
    #[inline(always)]
    pub fn finish_rotation(reader: &mut TrackReader, turns: &[Quaternion], sink: &mut impl SegmentSink) {
        reader.value = chain(reader.value, turns);
        sink.set_start(reader.value);
    }

    /// Hands the travel of each key that is over to `pass`, and gives `sink` the terms and the span of what comes next.
    /// The reader stays before that key, since the next move may well be another jump.
    #[inline(always)]
    fn pass_keys(self, reader: &mut TrackReader, sink: &mut impl SegmentSink, mut pass: impl FnMut([i32; 3])) {
        debug_assert!(!reader.is_loose());
        let (mut frame, mut keys_left, mut bit) = (reader.frame, reader.keys_left, reader.bit);
        let next_key = loop {
            if keys_left == 0 {
                break None;
            }
            let mut bits = KeyBits::at(self.chunk.chunk, bit);
            let head = bits.head();
            let end = frame.wrapping_add(head.frames);
            if end > self.frame {
                break Some((head, bits, end));
            }
            pass(bits.vector(head.width(0)));
            bits.skip_bends(&head);
            (frame, keys_left, bit) = (end, keys_left - 1, bits.end());
        };
        let begin = self.chunk.time_of(frame);
        (reader.frame, reader.time, reader.keys_left, reader.bit) = (frame, begin, keys_left, bit);

        let Some((head, mut bits, end)) = next_key else { return hold((begin, reader.phrase_end), self.time, sink) };
        let end = self.chunk.time_of(end);
        let duration = end.wrapping_sub(begin) as u64;
        if duration > MAX_MOVING_TICKS.into() {
            return hold((begin, end), self.time, sink);
        }
        for index in 0..3 {
            sink.set_term(index, bits.vector(head.width(index)));
        }
        sink.set_span(begin as u32, duration as u32);
    }
}

dispatch! {
    /// As [`track::read_body`].
    pub(super) fn read_body(chunk: &OpenChunk<'_>, body: u32, time: i64, segments: &mut [Segment; 2]) -> bool {
        let jump = Jump::to(time, chunk);
        let found = chunk.entries.find([Channel::Position.track(body), Channel::Rotation.track(body)], jump.frame);
        let phrases = [chunk.entries.phrase(found[0]), chunk.entries.phrase(found[1])];
        if phrases.iter().any(|phrase| phrase.keys == LOOSE_PHRASE) {
            return track::read_body(chunk, body, time, segments);
        }
        let (mut moving, mut turning, mut turns) = (TrackReader::UNPLACED, TrackReader::UNPLACED, Turns::new());
        turning.open(&phrases[1], chunk, Channel::Rotation);
        moving.open(&phrases[0], chunk, Channel::Position);
        jump.begin_rotation(&mut turning, &mut turns, &mut segments[1]);
        jump.read_position(&mut moving, &mut segments[0]);
        Jump::finish_rotation(&mut turning, turns.quaternions(), &mut segments[1]);
        turning.present
    }
}

#[cfg(test)]
mod tests {
    use std::boxed::Box;
    use std::vec::Vec;
    use std::{format, vec};

    use super::*;
    use crate::motion::{ABSENT, Clip, Encoder, EncoderOptions, Frame, encoder_scratch_size};

    const BODIES: usize = 12;

    /// Bodies that rest, shake, spin and vanish, each at its own pace, in two chunks.
    fn record(times: &[i64]) -> Vec<u8> {
        let (mut scratch, mut bytes) = (Box::new_uninit_slice(encoder_scratch_size(BODIES as u32)), vec![0; 999_999]);
        let (mut encoder, mut size) =
            (Encoder::new(BODIES as u32, &EncoderOptions::default(), &mut scratch).unwrap(), 0);
        let mut angles = [0f32; BODIES];
        for (frame, &time) in times.iter().enumerate() {
            let doing = |body: usize| (frame / (20 + 11 * body) + body) % 4;
            for (body, angle) in angles.iter_mut().enumerate() {
                *angle += [0.0, (frame as f32).sin() / 9.0, 0.3, 0.0][doing(body)];
            }
            let positions = angles.map(|angle| [angle.sin(), angle, 500.0]);
            let rotations = angles.map(|angle| [angle.sin(), 0.0, 0.0, angle.cos()]);
            let flags =
                &Vec::from_iter((0..BODIES).map(|body| if doing(body) == 3 && body % 2 == 0 { ABSENT } else { 0 }));
            let (positions, rotations) = (positions[..].into(), rotations[..].into());
            size += encoder.push(&Frame { time, positions, rotations, flags }, &mut bytes[size..]).unwrap();
            if frame == 100 {
                size += encoder.flush(&mut bytes[size..]).unwrap();
            }
        }
        size += encoder.finish(&mut bytes[size..]).unwrap();
        bytes[..size].to_vec()
    }

    #[test]
    fn a_jump_finds_the_segments_that_reading_does() {
        // Even, uneven, and with pauses too long to move in.
        for time_of in
            [|frame: i64| frame * 100, |frame| frame * 100 + frame * frame % 97, |frame| frame + ((frame / 90) << 33)]
        {
            let times = Vec::from_iter((0..500).map(time_of));
            let bytes = record(&times);
            let clip = Clip::open(&bytes).unwrap();
            for time in times.iter().flat_map(|time| [time - 1, *time]).map(|time| clip.clamp(time)) {
                let chunk = clip.open_chunk(time);
                for body in 0..BODIES as u32 {
                    let [jumped, read] = [read_body, track::read_body].map(|find| {
                        let mut segments = [Segment::EMPTY; 2];
                        let present = find(&chunk, body, time, &mut segments);
                        format!("{present} {segments:?}")
                    });
                    assert_eq!(jumped, read, "body {body} at {time}");
                }
            }
        }
    }

    #[test]
    fn an_entry_is_found_from_any_other() {
        let bytes = record(&Vec::from_iter(0..500));
        let chunk = Clip::open(&bytes).unwrap().open_chunk(499);
        let searches =
            || (0..2 * BODIES as u32).flat_map(|track| (100..500).step_by(21).map(move |frame| (track, frame)));
        let entries = Vec::from_iter(searches().map(|(track, frame)| chunk.entries.find([track], frame)[0]));
        for ((track, frame), &entry) in searches().zip(&entries) {
            assert!(entries.iter().all(|&last| chunk.entries.find_near(track, frame, last) == entry));
        }
    }
}
