//! Sixteen segments, laid out so that a vector register holds one number of each.

use crate::motion::decode::sink::SegmentSink;
use crate::motion::format::advance::Value;
use crate::motion::format::segment::Segment;

pub(crate) const LANES: usize = 16;
/// A row that straddles two cache lines loads at half the speed.
pub(crate) const ALIGNMENT: usize = size_of::<Row>();

/// One number of each body in a group.
pub(crate) type Row = [i32; LANES];

/// The fields of a [`Segment`], each for all lanes.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Segments {
    pub start: [Row; 4],
    pub terms: [[Row; 3]; 3],
    pub begin: Row,
    pub duration: Row,
    /// Zero in a lane that holds nothing.
    pub lasts: Row,
    /// A bit for each lane that has a term.
    pub moving: u32,
    padding: [u32; LANES - 1],
}

const _: () = assert!(size_of::<Segments>().is_multiple_of(ALIGNMENT));

impl Segments {
    pub(super) const EMPTY: Self = Self {
        start: [[0; _]; _],
        terms: [[[0; _]; _]; _],
        begin: [0; _],
        duration: [0; _],
        lasts: [0; _],
        moving: 0,
        padding: [0; _],
    };

    // Inlined, the numbers go from their rows to the arithmetic without a copy.
    #[inline]
    pub(super) fn get(&self, lane: usize) -> Segment {
        let lane = lane % LANES;
        let mut segment =
            Segment { begin: self.begin[lane] as u32, duration: self.duration[lane] as u32, ..Segment::EMPTY };
        segment.start.iter_mut().zip(&self.start).for_each(|(number, row)| *number = row[lane]);
        let terms = segment.terms.as_flattened_mut().iter_mut().zip(self.terms.as_flattened());
        terms.for_each(|(number, row)| *number = row[lane]);
        segment
    }

    pub(super) fn set(&mut self, lane: usize, segment: &Segment) {
        let mut sink = self.lane(lane);
        segment.terms.iter().enumerate().for_each(|(index, term)| sink.set_term(index, *term));
        sink.set_start(segment.start);
        sink.set_span(segment.begin, segment.duration);
        self.lasts[lane % LANES] = segment.lasts as i32;
    }

    pub(super) fn lane(&mut self, lane: usize) -> Lane<'_> {
        Lane { segments: self, lane, term_bits: 0 }
    }
}

/// One lane of some segments.
pub(super) struct Lane<'a> {
    segments: &'a mut Segments,
    lane: usize,
    /// Those that are set in any term so far.
    term_bits: i32,
}

impl SegmentSink for Lane<'_> {
    #[inline]
    fn set_term(&mut self, index: usize, term: [i32; 3]) {
        debug_assert!(index < 3);
        let rows = &mut self.segments.terms[index.min(2)];
        rows.iter_mut().zip(term).for_each(|(row, number)| row[self.lane % LANES] = number);
        self.term_bits |= term[0] | term[1] | term[2];
    }

    #[inline]
    fn set_start(&mut self, start: Value) {
        self.segments.start.iter_mut().zip(start).for_each(|(row, number)| row[self.lane % LANES] = number);
    }

    #[inline]
    fn set_span(&mut self, begin: u32, duration: u32) {
        let (rows, lane) = (&mut *self.segments, self.lane % LANES);
        (rows.begin[lane], rows.duration[lane], rows.lasts[lane]) = (begin as i32, duration as i32, duration as i32);
        rows.moving = rows.moving & !(1 << lane) | u32::from(self.term_bits != 0) << lane;
    }
}
