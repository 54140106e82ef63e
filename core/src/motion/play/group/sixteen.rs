//! The current segments of sixteen bodies, laid out so that a vector register holds one number of each.

use core::ops::Range;

use crate::base::bits::set_bits;
use crate::base::cpu::dispatch;
use crate::motion::decode::open_chunk::OpenChunk;
use crate::motion::decode::sink::SegmentSink;
use crate::motion::decode::track::TrackReader;
use crate::motion::format::advance::{Channel, Value};
use crate::motion::format::segment::Segment;

pub(crate) const LANES: usize = 16;
/// A row that straddles two cache lines loads at half the speed.
pub(crate) const ALIGNMENT: usize = size_of::<Row>();

/// One number of each body in a group.
pub(crate) type Row = [i32; LANES];

/// The fields of a [`Segment`], each for all lanes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Segments {
    pub start: [Row; 4],
    pub terms: [[Row; 3]; 3],
    pub begin: Row,
    pub duration: Row,
    /// Zero in a lane that holds nothing.
    pub lasts: Row,
}

impl Segments {
    const EMPTY: Self =
        Self { start: [[0; _]; _], terms: [[[0; _]; _]; _], begin: [0; _], duration: [0; _], lasts: [0; _] };

    // Inlined, the numbers go from their rows to the arithmetic without a copy.
    #[inline]
    fn get(&self, lane: usize) -> Segment {
        let lane = lane % LANES;
        let mut segment =
            Segment { begin: self.begin[lane] as u32, duration: self.duration[lane] as u32, ..Segment::EMPTY };
        segment.start.iter_mut().zip(&self.start).for_each(|(number, row)| *number = row[lane]);
        let terms = segment.terms.as_flattened_mut().iter_mut().zip(self.terms.as_flattened());
        terms.for_each(|(number, row)| *number = row[lane]);
        segment
    }

    fn has_term(&self, lane: usize) -> bool {
        self.terms.as_flattened().iter().fold(0, |any, row| any | row[lane % LANES]) != 0
    }
}

/// One lane of some segments.
struct Lane<'a> {
    segments: &'a mut Segments,
    lane: usize,
}

impl SegmentSink for Lane<'_> {
    fn set_term(&mut self, index: usize, term: [i32; 3]) {
        debug_assert!(index < 3);
        let rows = &mut self.segments.terms[index.min(2)];
        rows.iter_mut().zip(term).for_each(|(row, number)| row[self.lane % LANES] = number);
    }

    fn set_start(&mut self, start: Value, begin: u32, duration: u32) {
        let lane = self.lane % LANES;
        self.segments.start.iter_mut().zip(start).for_each(|(row, number)| row[lane] = number);
        (self.segments.begin[lane], self.segments.duration[lane]) = (begin as i32, duration as i32);
        self.segments.lasts[lane] = duration as i32;
    }
}

/// Sixteen bodies, by channel. A mask has a bit for each position's lane, then one for each rotation's.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Group {
    pub segments: [Segments; 2],
    readers: [[TrackReader; LANES]; 2],
    /// The mask of the segments that have a term.
    pub moving: u32,
    padding: [u32; LANES - 1],
    /// For [`TrackReader::back_up`].
    marks: [[TrackReader; LANES]; 2],
}

const _: () = assert!(size_of::<Group>().is_multiple_of(ALIGNMENT));

/// The bit of a mask that stands for a lane.
pub(crate) fn mask_bit(channel: Channel, lane: usize) -> usize {
    channel as usize * LANES + lane
}

/// The mask of the lanes that have a body, in a group that has the first sixteen of `bodies`.
pub(crate) fn used_lanes(bodies: &Range<u32>) -> u32 {
    let lanes = (bodies.end - bodies.start).min(LANES as u32);
    ((1 << lanes) - 1) * (1 << LANES | 1)
}

impl Group {
    pub const EMPTY: Self = {
        let readers = [[TrackReader::UNPLACED; LANES]; 2];
        Self { segments: [Segments::EMPTY; 2], readers, moving: 0, padding: [0; _], marks: readers }
    };

    /// Makes the segments hold `time`. The group has the first sixteen of `bodies`.
    // Inlined into the loop over the groups, it saves up to a tenth of playing in Q16.16.
    #[inline]
    pub fn refresh(&mut self, time: i64, chunk: &OpenChunk<'_>, bodies: Range<u32>) {
        let mut stale = 0;
        for (channel, segments) in [Channel::Position, Channel::Rotation].into_iter().zip(&self.segments) {
            for lane in 0..LANES {
                let elapsed = (time as i32).wrapping_sub(segments.begin[lane]);
                stale |= u32::from(elapsed as u32 >= segments.lasts[lane] as u32) << mask_bit(channel, lane);
            }
        }
        self.load(stale & used_lanes(&bodies), time, chunk, bodies.start);
    }

    /// Reads the segments at `time` into the lanes of the mask `stale`.
    // Inlined for the caller's instructions, and each channel so that it is a constant.
    #[inline(always)]
    pub fn load(&mut self, stale: u32, time: i64, chunk: &OpenChunk<'_>, first_body: u32) {
        self.load_channel(Channel::Rotation, stale >> LANES, time, chunk, first_body);
        self.load_channel(Channel::Position, stale % (1 << LANES), time, chunk, first_body);
    }

    #[inline(always)]
    fn load_channel(&mut self, channel: Channel, lanes: u32, time: i64, chunk: &OpenChunk<'_>, first_body: u32) {
        let segments = &mut self.segments[channel as usize];
        for lane in set_bits(lanes.into()) {
            let lane = lane % LANES;
            let (reader, mut sink) = (&mut self.readers[channel as usize][lane], Lane { segments, lane });
            if !reader.read_next(time, chunk, channel, &mut sink) {
                let track = channel.track(first_body + lane as u32);
                search(&mut sink, reader, &mut self.marks[channel as usize][lane], time, chunk, track);
            }
            let bit = mask_bit(channel, lane);
            self.moving = self.moving & !(1 << bit) | u32::from(segments.has_term(lane)) << bit;
        }
    }

    /// Gathers the segments of one of its bodies.
    pub fn with_segments(&self, body: usize, visit: impl FnOnce(&[Segment; 2])) {
        visit(&[self.segments[0].get(body), self.segments[1].get(body)]);
    }

    pub fn is_present(&self, body: usize) -> bool {
        self.readers[0][body % LANES].present
    }
}

dispatch! {
    /// Fills a lane whose next key is not the one for `time`.
    #[cold]
    fn search(
        lane: &mut Lane<'_>,
        reader: &mut TrackReader,
        mark: &mut TrackReader,
        time: i64,
        chunk: &OpenChunk<'_>,
        track: u32,
    ) {
        let mut segment = Segment::EMPTY;
        reader.back_up(mark, time, chunk, track);
        reader.read_inlined(time, chunk, track, &mut segment);
        segment.terms.iter().enumerate().for_each(|(index, term)| lane.set_term(index, *term));
        lane.set_start(segment.start, segment.begin, segment.duration);
        lane.segments.lasts[lane.lane % LANES] = segment.lasts as i32;
    }
}
