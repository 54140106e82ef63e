//! Writes the frame times as runs: an even run of any length is one record, and uneven frames add a few bits each.

use super::backlog::{WINDOW, slot};
use super::key::BitWriter;
use super::pool::{Label, Pool};

/// An uneven run has at most this many frames, which the window still holds.
const RUN_FRAMES: u32 = WINDOW as u32 - 1;
/// This many evenly spaced frames start an even run.
const EVEN_FRAMES: u32 = 8;
/// A longer step ends a run, so that every residual fits 32 bits.
const MAX_STEP: i64 = 1 << 26;
/// A run's record in the pool opens with its step and its first tick.
pub(super) const RUN_HEAD: usize = 12;
const RUN_BUFFER: usize = RUN_HEAD + 4 * RUN_FRAMES as usize;
/// The most that the times add to the pool for one frame and the closing of the chunk.
pub(super) const TIMES_RESERVE: usize = 2 * (Label::BYTES + RUN_BUFFER);

#[derive(Clone, Copy, Default)]
pub(super) struct TimeWriter {
    /// The frames that no run holds yet.
    first: u32,
    count: u32,
    /// The step of the last run, while frames keep to it.
    even_step: Option<i64>,
}

impl TimeWriter {
    /// Takes the time of `frame`, which is already in the window.
    pub fn push(&mut self, frame: u32, times: &[i64; WINDOW], pool: &mut Pool<'_>) {
        let step = times[slot(frame)].wrapping_sub(times[slot(frame.wrapping_sub(1))]);
        if self.even_step == Some(step) {
            return;
        }
        self.even_step = None;
        if step >= MAX_STEP {
            self.write(times, pool);
        }
        if self.count == 0 {
            self.first = frame;
        }
        self.count = self.count.wrapping_add(1);
        if self.count == EVEN_FRAMES && self.line(times).2 == 0 {
            self.even_step = Some(step);
        }
        if self.count == RUN_FRAMES || self.even_step.is_some() {
            self.write(times, pool);
        }
    }

    /// Writes what is pending. The next frame starts a new run.
    pub fn close(&mut self, times: &[i64; WINDOW], pool: &mut Pool<'_>) {
        self.write(times, pool);
        self.even_step = None;
    }

    /// Each pending time, less `step` for every frame before it.
    fn levelled(&self, times: &[i64; WINDOW], step: u32) -> impl Iterator<Item = i64> {
        let first = self.first;
        let time = move |nth: u32| times[slot(first.wrapping_add(nth))];
        (0..self.count).map(move |nth| time(nth).wrapping_sub(i64::from(nth).wrapping_mul(step.into())))
    }

    /// The mean step, the first tick of the line with that step that lies under all times, and the residuals' width.
    fn line(&self, times: &[i64; WINDOW]) -> (u32, i64, u32) {
        let steps = self.count.wrapping_sub(1);
        let span = times[slot(self.first.wrapping_add(steps))].wrapping_sub(times[slot(self.first)]);
        let step = (span as u32).checked_div(steps).unwrap_or(0);
        let (low, high) = self.levelled(times, step).fold((i64::MAX, i64::MIN), |(a, b), t| (a.min(t), b.max(t)));
        (step, low, u32::BITS - (high.wrapping_sub(low) as u32).leading_zeros())
    }

    fn write(&mut self, times: &[i64; WINDOW], pool: &mut Pool<'_>) {
        if self.count == 0 {
            return;
        }
        let (step, low, width) = self.line(times);
        let mut record = [0; RUN_BUFFER];
        let mut bits = BitWriter { bytes: &mut record, at: 0 };
        bits.put_words(&[step, low as u32, (low >> 32) as u32]);
        self.levelled(times, step).for_each(|time| bits.put(time.wrapping_sub(low) as u32, width));
        let length = bits.at.div_ceil(8);
        pool.add(
            Label { track: Label::TIMES, frame: self.first, count: width },
            record.get(..length).unwrap_or_default(),
        );
        self.count = 0;
    }
}
