//! A track's new curve, as it is sent: by how much it differs from what the old one would have done.
//!
//! The new curve starts at a frame, and a bridge leads there from the old one's value at the frame before. So nothing
//! that was already played changes, and an error is not handed on.

use crate::motion::format::advance::{Channel, HOLD, Terms};
use crate::motion::format::bits::{BitReader, BitWriter};
use crate::motion::format::division::divide;
use crate::motion::format::loose::bridge_end;
use crate::motion::format::quaternion::{ONE, UNIT_BITS};
use crate::motion::format::segment::{BLEND_SHIFT, SLOPE_BITS, Segment, blend, slopes, weights};

/// The codes of durations go up by half an octave. The last is the longest that a segment moves for.
pub(super) const LAST_DURATION_CODE: u32 = 59;
/// A curve's code lies less than this far above its packet's pace: some 50,000 frames.
pub(super) const STRETCHES: u32 = 1 << STRETCH_BITS;
const STRETCH_BITS: u32 = 5;
/// Every term and travel fits this many bits, as in a clip.
const NUMBER_BITS: u32 = 25;

/// The bits of fraction in a share of a duration, and in a term while it is worked out.
const SHARE_BITS: u32 = 22;
const TERM_BITS: u32 = 4;

/// The ticks that a code stands for: 2, 3, 4, 6, 8, 12 and so on.
pub(super) fn duration_of(code: u32) -> u32 {
    let code = code.min(LAST_DURATION_CODE);
    (2 + code % 2) << (code / 2)
}

/// The code of the shortest duration that is longer than `ticks`, or the last.
pub(super) fn code_above(ticks: u64) -> u32 {
    let Some(octave) = (ticks / 2).checked_ilog2() else { return 0 };
    (2 * octave + 1 + (ticks >> octave) as u32 % 2).min(LAST_DURATION_CODE)
}

/// The frame at which curves change.
#[derive(Clone, Copy, Debug)]
pub(super) struct Moment {
    /// The ticks of the frame before, and of this one.
    pub before: i64,
    pub time: i64,
    pub pace: u32,
    pub rotation_step: u32,
}

impl Moment {
    /// The interval that leads here, as a share of `duration`, up to all of it.
    fn share_of(&self, duration: u32) -> i64 {
        let interval = (self.time.wrapping_sub(self.before) as u64).min(duration.into());
        divide((interval << SHARE_BITS) as i64, duration)
    }

    /// The slope at its start and the `B` of a parabola over `duration` that goes on from here as `old` last did.
    pub fn continued(&self, old: &Segment, duration: u32) -> [[i32; 3]; 2] {
        let mut terms = [[0; 3]; 2];
        if old.is_still() {
            return terms;
        }
        let (ratio, share) = (divide(i64::from(duration) << SHARE_BITS, old.duration), self.share_of(duration));
        let (slopes, [u, ..]) = (slopes(old, self.before), weights(old, self.before));
        let wave_bend = 6 * i64::from(ONE) - 12 * i64::from(u);
        for axis in 0..3 {
            let bend = (i64::from(old.terms[1][axis]) << UNIT_BITS)
                .wrapping_add(wave_bend.wrapping_mul(old.terms[2][axis].into()));
            let bend = scaled(scaled(bend >> (UNIT_BITS - TERM_BITS), ratio), ratio);
            let slope = scaled(blend(old, &slopes, axis, 0, 1) >> (SLOPE_BITS - BLEND_SHIFT - TERM_BITS), ratio);
            (terms[0][axis], terms[1][axis]) = (whole(slope - 8 * scaled(bend, share)), whole(bend));
        }
        terms
    }

    /// How far a curve would have come in the interval before its start.
    fn run_up(&self, [a, b, c]: &Terms, duration: u32) -> [i32; 3] {
        let (share, mut travel) = (self.share_of(duration), [0; 3]);
        for (axis, travel) in travel.iter_mut().enumerate() {
            let [a, b, c] = [a, b, c].map(|term| i64::from(term[axis]) << TERM_BITS);
            *travel = whole(scaled(a + 4 * b + 8 * c + scaled(4 * b + 24 * c + scaled(16 * c, share), share), share));
        }
        travel
    }
}

fn scaled(value: i64, share: i64) -> i64 {
    value.wrapping_mul(share) >> SHARE_BITS
}

fn whole(term: i64) -> i32 {
    ((term + (1 << (TERM_BITS - 1))) >> TERM_BITS) as i32
}

/// The low [`NUMBER_BITS`] of each number, with their sign.
fn wrapped(vector: [i32; 3]) -> [i32; 3] {
    vector.map(|number| number << (i32::BITS - NUMBER_BITS) >> (i32::BITS - NUMBER_BITS))
}

fn sum(a: [i32; 3], b: [i32; 3]) -> [i32; 3] {
    wrapped([a[0].wrapping_add(b[0]), a[1].wrapping_add(b[1]), a[2].wrapping_add(b[2])])
}

fn difference(a: [i32; 3], b: [i32; 3]) -> [i32; 3] {
    sum(a, b.map(i32::wrapping_neg))
}

/// What `B` and `C` add to the slope at a curve's start. That slope is sent in place of `A`, as it changes less.
fn bend_slope(b: [i32; 3], c: [i32; 3]) -> [i32; 3] {
    sum(b.map(|b| b << 2), c.map(|c| c << 3))
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Correction {
    /// The bridge's.
    pub travel: [i32; 3],
    pub terms: Terms,
    /// How far the code of its duration lies above the pace.
    pub stretch: u32,
    /// Whether the terms are sent as differences from the old curve's, continued.
    pub continues: bool,
}

impl Correction {
    pub fn duration(&self, moment: &Moment) -> u32 {
        duration_of(moment.pace + self.stretch)
    }

    /// Replaces the old curve by the new.
    pub fn apply(&self, curve: &mut Segment, channel: Channel, moment: &Moment) {
        let from = curve.value_at(channel, moment.before, moment.rotation_step);
        let start = bridge_end(channel, &from, &self.travel, moment.rotation_step);
        *curve = Segment::new(&start, &self.terms, moment.time, self.duration(moment).into());
    }

    /// What the slope and `B` are counted from.
    fn expected(&self, old: &Segment, moment: &Moment) -> [[i32; 3]; 2] {
        if self.continues { moment.continued(old, self.duration(moment)) } else { [[0; 3]; 2] }
    }

    pub fn write(&self, old: &Segment, moment: &Moment, bits: &mut BitWriter<'_>) {
        let moves = self.terms != HOLD;
        bits.put_flag(moves);
        if !moves {
            return write_vector(self.travel, bits);
        }
        bits.put_flag(self.continues);
        bits.put(self.stretch, STRETCH_BITS);
        let ([a, b, c], [slope, bend]) = (self.terms, self.expected(old, moment));
        let offset = difference(self.travel, moment.run_up(&self.terms, self.duration(moment)));
        for vector in [offset, difference(sum(a, bend_slope(b, c)), slope), difference(b, bend), c] {
            write_vector(vector, bits);
        }
    }

    #[inline(never)]
    pub fn read(old: &Segment, moment: &Moment, bits: &mut BitReader<'_>) -> Self {
        if !bits.flag() {
            return Self { travel: read_vector(bits), ..Self::default() };
        }
        let mut new = Self { continues: bits.flag(), stretch: bits.take(STRETCH_BITS), ..Self::default() };
        let (offset, [slope, bend]) = (read_vector(bits), new.expected(old, moment));
        let (slope, b, c) = (sum(slope, read_vector(bits)), sum(bend, read_vector(bits)), read_vector(bits));
        new.terms = [difference(slope, bend_slope(b, c)), b, c];
        new.travel = sum(offset, moment.run_up(&new.terms, new.duration(moment)));
        new
    }
}

/// Most are zero or small, so the width has a code that is shorter for those. No vector has a width of 1.
fn write_vector(vector: [i32; 3], bits: &mut BitWriter<'_>) {
    if vector == [0; 3] {
        return bits.put_width(0);
    }
    let size_bits = i32::BITS - vector.iter().fold(1, |sizes, number| sizes | number ^ number >> 31).leading_zeros();
    bits.put_width(size_bits);
    vector.iter().for_each(|number| bits.put_signed(*number, size_bits + 1));
}

fn read_vector(bits: &mut BitReader<'_>) -> [i32; 3] {
    let (size_bits, mut vector) = (bits.width().min(NUMBER_BITS - 1), [0; 3]);
    vector.iter_mut().filter(|_| size_bits > 0).for_each(|number| *number = bits.signed(size_bits + 1));
    vector
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_code_above_some_ticks_is_the_first_that_is_longer() {
        for ticks in (0..200).chain((0..40).flat_map(|shift| [(3 << shift) - 1, 3 << shift, (4 << shift) - 1])) {
            let first = (0..LAST_DURATION_CODE).find(|code| u64::from(duration_of(*code)) > ticks);
            assert_eq!(code_above(ticks), first.unwrap_or(LAST_DURATION_CODE), "{ticks}");
        }
    }
}
