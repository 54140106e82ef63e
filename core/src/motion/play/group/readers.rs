//! The readers of sixteen tracks, which fill the lanes that are asked for. A mask has a bit for each lane.
//!
//! All is inlined for the caller's instructions, and so that the channel is a constant.

use core::hint::select_unpredictable;

use super::rows::{LANES, Segments};
use crate::base::bits::set_bits;
use crate::base::invariant::Invariant;
use crate::motion::decode::entries::Entry;
use crate::motion::decode::jump::Jump;
use crate::motion::decode::open_chunk::OpenChunk;
use crate::motion::decode::track::TrackReader;
use crate::motion::decode::turns::Turns;
use crate::motion::format::advance::Channel;
use crate::motion::format::segment::Segment;

/// Of one channel.
#[derive(Clone, Copy, Debug)]
pub(super) struct Readers {
    pub current: [TrackReader; LANES],
    /// Where each last opened a phrase with keys. Those can only be read forward, so a move back starts here again.
    marks: [TrackReader; LANES],
    /// Where each last found its phrase in the index.
    entries: [Entry; LANES],
}

fn lanes_of(mask: u16) -> impl Iterator<Item = usize> {
    set_bits(mask.into()).map(|lane| lane % LANES)
}

impl Readers {
    pub const UNPLACED: Self =
        Self { current: [TrackReader::UNPLACED; _], marks: [TrackReader::UNPLACED; _], entries: [0; _] };

    /// Reads the next keys, and gives the lanes whose segment is not among them.
    #[inline(always)]
    pub fn read_on(
        &mut self,
        lanes: u16,
        time: i64,
        chunk: &OpenChunk<'_>,
        channel: Channel,
        rows: &mut Segments,
    ) -> u16 {
        let mut missed = 0;
        for lane in lanes_of(lanes) {
            if !self.current[lane].read_on(time, chunk, channel, &mut rows.lane(lane)) {
                missed |= 1 << lane;
            }
        }
        missed
    }

    /// Fills the lanes wherever their readers are. Lane 0 is that of `first_body`.
    #[inline(always)]
    pub fn jump(&mut self, lanes: u16, jump: Jump<'_, '_>, channel: Channel, first_body: u32, rows: &mut Segments) {
        let track = |lane: usize| channel.track(first_body + lane as u32);
        let (lost, loose) = self.fall_back_on_marks(lanes, jump.time);
        for lane in lanes_of(lost) {
            self.entries[lane] = jump.chunk.entries.find_near(track(lane), jump.frame, self.entries[lane]);
        }
        let loose = loose & !lost | self.open(lost, jump.chunk, channel);
        for lane in lanes_of(loose) {
            let mut segment = Segment::EMPTY;
            self.current[lane].read(jump.time, jump.chunk, track(lane), &mut segment);
            rows.set(lane, &segment);
        }
        match channel {
            Channel::Position => self.move_positions(lanes & !loose, jump, rows),
            Channel::Rotation => self.turn_rotations(lanes & !loose, jump, rows),
        }
    }

    /// Takes a reader to its mark unless it can read on to `time`. Gives the lanes where that does not help either,
    /// and those that are then in a loose phrase.
    #[inline(always)]
    fn fall_back_on_marks(&mut self, lanes: u16, time: i64) -> (u16, u16) {
        let (mut lost, mut loose) = (0, 0);
        for lane in lanes_of(lanes) {
            let (reader, mark) = (&self.current[lane], &self.marks[lane]);
            let nearest = *select_unpredictable(reader.can_read_on_to(time), reader, mark);
            lost |= u16::from(!nearest.can_read_on_to(time)) << lane;
            loose |= u16::from(nearest.is_loose()) << lane;
            self.current[lane] = nearest;
        }
        (lost, loose)
    }

    /// Opens the phrases that were found, and gives the lanes where that is loose.
    #[inline(always)]
    fn open(&mut self, lanes: u16, chunk: &OpenChunk<'_>, channel: Channel) -> u16 {
        let mut loose = 0;
        for lane in lanes_of(lanes) {
            let reader = &mut self.current[lane];
            reader.open(&chunk.entries.phrase(self.entries[lane]), chunk, channel);
            if reader.has_plain_keys() {
                self.marks[lane] = *reader;
            }
            loose |= u16::from(reader.is_loose()) << lane;
        }
        loose
    }

    #[inline(always)]
    fn move_positions(&mut self, lanes: u16, jump: Jump<'_, '_>, rows: &mut Segments) {
        for lane in lanes_of(lanes) {
            jump.read_position(&mut self.current[lane], &mut rows.lane(lane));
        }
    }

    /// Takes as many lanes at a time as have room for their turns.
    #[inline(always)]
    fn turn_rotations(&mut self, mut lanes: u16, jump: Jump<'_, '_>, rows: &mut Segments) {
        while lanes != 0 {
            let (mut turns, mut ends, mut taken) = (Turns::new(), [0; LANES], 0);
            for lane in lanes_of(lanes) {
                jump.begin_rotation(&mut self.current[lane], &mut turns, &mut rows.lane(lane));
                (ends[lane], taken) = (turns.count() as u8, taken | 1 << lane);
                if !turns.has_room_for_a_phrase() {
                    break;
                }
            }
            let (quaternions, mut start) = (turns.quaternions(), 0);
            for lane in lanes_of(taken) {
                let end = ends[lane].into();
                Jump::finish_rotation(
                    &mut self.current[lane],
                    quaternions.get(start..end).surely(),
                    &mut rows.lane(lane),
                );
                start = end;
            }
            lanes &= !taken;
        }
    }
}
