//! Writes the frame times as cadences: an even one of any length is one record, and uneven frames add a few bits each.

use super::pool::{CADENCE_HEAD, PREFIX_BYTES, Pool};
use crate::base::invariant::Invariant;
use crate::motion::format::bits::BitWriter;

/// The ticks of the latest frames, as a ring.
pub(crate) type Times = [i64; KEPT_TIMES];
pub(crate) const KEPT_TIMES: usize = 64;

/// Where a frame lies in that ring.
pub(crate) fn slot(frame: u32) -> usize {
    frame as usize % KEPT_TIMES
}

/// An uneven cadence has at most this many frames, which the ring still holds.
const MAX_UNEVEN_FRAMES: u32 = KEPT_TIMES as u32 - 1;
/// This many evenly spaced frames start an even cadence. With fewer, chance would start ones that end at once.
const EVEN_FRAMES: u32 = 8;
/// An interval of this many ticks ends a cadence, so that every residual fits 32 bits.
const MAX_INTERVAL: i64 = 1 << 26;
const MAX_RECORD_BYTES: usize = CADENCE_HEAD + size_of::<u32>() * MAX_UNEVEN_FRAMES as usize;
/// The most that the times add to the pool for one frame and the closing of the chunk.
pub(crate) const TIMES_RESERVE: usize = 2 * (PREFIX_BYTES + MAX_RECORD_BYTES);

#[derive(Clone, Copy, Default)]
pub(crate) struct TimeWriter {
    /// The frames that no cadence holds yet.
    first: u32,
    count: u32,
    /// The interval of the last cadence, while frames keep to it.
    even_interval: Option<i64>,
}

/// Evenly spaced ticks that no frame comes before.
struct Beat {
    first: i64,
    interval: u32,
    /// The bits of the most that a frame comes after its tick.
    residual_width: u32,
}

impl TimeWriter {
    /// Takes the time of `frame`, which is already in the ring.
    pub fn push(&mut self, frame: u32, times: &Times, pool: &mut Pool<'_>) {
        // For a chunk's first frame this means nothing, and changes nothing.
        let interval = times[slot(frame)] - times[slot(frame.wrapping_sub(1))];
        if self.even_interval == Some(interval) {
            return;
        }
        self.even_interval = None;
        if interval >= MAX_INTERVAL {
            self.write(times, pool);
        }
        if self.count == 0 {
            self.first = frame;
        }
        debug_assert_eq!(self.first + self.count, frame);
        self.count += 1;
        if self.count == EVEN_FRAMES && self.beat(times).residual_width == 0 {
            self.even_interval = Some(interval);
        }
        if self.count == MAX_UNEVEN_FRAMES || self.even_interval.is_some() {
            self.write(times, pool);
        }
    }

    /// Writes what is pending. The next frame starts a new cadence.
    pub fn close(&mut self, times: &Times, pool: &mut Pool<'_>) {
        self.write(times, pool);
        self.even_interval = None;
    }

    /// The beat at the mean interval of the pending frames, of which there is at least one.
    fn beat(&self, times: &Times) -> Beat {
        let intervals = self.count - 1;
        let duration = u32::try_from(times[slot(self.first + intervals)] - times[slot(self.first)]).surely();
        let interval = duration.checked_div(intervals).unwrap_or(0);
        let (low, high) = self.levelled(times, interval).fold((i64::MAX, i64::MIN), |(a, b), t| (a.min(t), b.max(t)));
        let largest_residual = u32::try_from(high - low).surely();
        Beat { first: low, interval, residual_width: u32::BITS - largest_residual.leading_zeros() }
    }

    /// Each pending time, less `interval` for every frame before it.
    fn levelled(&self, times: &Times, interval: u32) -> impl Iterator<Item = i64> {
        let first = self.first;
        (0..self.count).map(move |nth| times[slot(first + nth)] - i64::from(nth) * i64::from(interval))
    }

    fn write(&mut self, times: &Times, pool: &mut Pool<'_>) {
        if self.count == 0 {
            return;
        }
        let Beat { first, interval, residual_width } = self.beat(times);
        let mut record = [0; MAX_RECORD_BYTES];
        let mut bits = BitWriter { bytes: &mut record, at: 0 };
        bits.put_words(&[interval]);
        bits.put_long(first);
        self.levelled(times, interval).for_each(|time| bits.put((time - first) as u32, residual_width));
        let length = bits.at.div_ceil(8);
        pool.add_cadence(self.first, residual_width, record.get(..length).surely());
        self.count = 0;
    }
}
