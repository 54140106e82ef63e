//! Between a recording's seconds and a clip's ticks.

use anyhow::{Result, bail};
use gabion_core::motion::Clip;

/// Ticks a second to try, first those in which the usual frame rates and decimal times are whole.
const RATES: [u32; 3] = [7_200_000, 1_000_000, 10_000_000];

/// For steps of microseconds.
const FAST_RATE: u32 = 1_000_000_000;
const LONGEST_FAST_STEP: f64 = 1e-4;

/// The most seconds by which a stream moves a frame to keep a cadence that it cannot know to be meant.
const MAX_STREAM_SHIFT: f64 = 1e-5;
/// A number of ticks is round if it has a factor this large in common with a second's. Smaller ones are chance.
const LEAST_ROUND_FACTOR: i64 = 200;

/// How far a time may be from what was meant: by six decimals or an `f32`, and by a small part of its step.
fn room(time: f64, step: f64) -> f64 {
    (6e-7 + 1e-7 * time.abs()).min(step / 100.0)
}

fn least_step(times: &[f64]) -> f64 {
    times.windows(2).map(|pair| pair[1] - pair[0]).fold(f64::INFINITY, f64::min)
}

#[derive(Clone, Copy, Debug)]
pub struct Clock {
    pub ticks_per_second: u32,
}

impl Clock {
    pub fn of(clip: &Clip<'_>) -> Self {
        Self { ticks_per_second: clip.ticks_per_second() }
    }

    /// How far a frame may be from a time that means it: evening out moved the one, and printing the other.
    pub fn slack(time: f64, step: f64) -> f64 {
        (room(time, step) + 1.1e-6).min(step / 2.0)
    }

    /// Saturates. Whole seconds are multiplied as integers, so that a date keeps its fraction.
    pub fn ticks(self, seconds: f64) -> i64 {
        let fraction = (seconds.fract() * f64::from(self.ticks_per_second)).round() as i64;
        (seconds as i64).saturating_mul(self.ticks_per_second.into()).saturating_add(fraction)
    }

    pub fn seconds(self, ticks: i64) -> f64 {
        let rate = i64::from(self.ticks_per_second);
        if ticks.unsigned_abs() < 1 << 53 {
            return ticks as f64 / rate as f64;
        }
        (ticks / rate) as f64 + (ticks % rate) as f64 / rate as f64
    }

    /// A clock for these rising times, and their ticks. Evenly spaced ticks cost a clip nothing, so times that are
    /// even but for their printed digits become exactly so.
    pub fn fit(times: &[f64]) -> Result<(Self, Vec<i64>)> {
        let least_step = least_step(times);
        let (rates, fallback) = match least_step {
            ..LONGEST_FAST_STEP => (vec![FAST_RATE], FAST_RATE),
            // A segment moves for at most 2³¹ ticks, so long steps get at most a million each.
            2.0..f64::INFINITY => {
                let slow = 1_000_000 / 10u32.pow((least_step.min(1e6) as u32 - 1).ilog10() + 1);
                ([&[slow][..], &RATES].concat(), 1_000_000)
            }
            _ => (RATES.to_vec(), 1_000_000),
        };
        let clocks = || rates.iter().map(|&ticks_per_second| Self { ticks_per_second });
        let rounded = |clock: Self| (clock, times.iter().map(|time| clock.ticks(*time)).collect::<Vec<_>>());
        let is_within = |(clock, ticks): &(Self, Vec<i64>), room: &dyn Fn(f64) -> f64| {
            ticks.iter().zip(times).all(|(tick, time)| (clock.seconds(*tick) - time).abs() <= room(time.abs()))
        };
        let mut even = clocks().map(|clock| (clock, clock.evenly(times)));
        let even = even.find(|even| is_within(even, &|time| room(time, least_step)));
        let exact = || clocks().map(rounded).find(|exact| is_within(exact, &|time| 1e-10 + 1e-15 * time));
        let (clock, ticks) = even.or_else(exact).unwrap_or_else(|| rounded(Self { ticks_per_second: fallback }));
        clock.checked(times, ticks)
    }

    /// As [`fit`](Self::fit), for a stream: the clock suits the first `foreseen` times, and no tick depends on a later
    /// time than its own. A frame keeps the cadence if it can, and otherwise takes the roundest step that it can.
    pub fn follow(times: &[f64], foreseen: usize) -> Result<(Self, Vec<i64>)> {
        let first_step = least_step(&times[..foreseen.min(times.len())]);
        let clock = Self { ticks_per_second: if first_step < LONGEST_FAST_STEP { FAST_RATE } else { RATES[0] } };
        let (factors, mut ticks) = (clock.round_factors(), Vec::with_capacity(times.len()));
        let (mut before, mut last_step, mut cadence) = (0i64, 0, 0);
        let printed = clock.ticks(room(0.0, f64::INFINITY)) as u64;
        for (frame, &time) in times.iter().enumerate() {
            let seconds = frame.checked_sub(1).map_or(first_step, |earlier| time - times[earlier]);
            let room = (room(time, seconds).min(MAX_STREAM_SHIFT) * f64::from(clock.ticks_per_second)) as u64;
            let exact = clock.ticks(time).saturating_sub(before);
            let nearest = |factor: &i64| exact.saturating_add(factor / 2).div_euclid(*factor).saturating_mul(*factor);
            let others = factors.iter().map(nearest).chain([last_step]).map(|step| (step, room.min(printed)));
            // The time at which a cadence began was printed too. So wide a room would hold other steps by chance.
            let mut steps = [(cadence, room.max(2 * room.min(printed)))].into_iter().chain(others);
            let fits = |&(step, room): &(i64, u64)| step.abs_diff(exact) <= room && (step > 0 || frame == 0);
            let step = steps.find(fits).map_or(exact, |(step, _)| step);
            cadence = if step == last_step { step } else { cadence };
            (before, last_step) = (before.saturating_add(step), step);
            ticks.push(before);
        }
        clock.checked(times, ticks)
    }

    /// The large factors of a second's ticks, the largest first.
    fn round_factors(self) -> Vec<i64> {
        let rate = i64::from(self.ticks_per_second);
        let small = (1..=rate.isqrt()).filter(|factor| rate % factor == 0);
        let mut factors = Vec::from_iter(small.flat_map(|factor| [factor, rate / factor]));
        factors.retain(|factor| *factor >= LEAST_ROUND_FACTOR);
        factors.sort_unstable_by(|a, b| b.cmp(a));
        factors
    }

    fn checked(self, times: &[f64], ticks: Vec<i64>) -> Result<(Self, Vec<i64>)> {
        if let Some(frame) = ticks.iter().position(|tick| tick.unsigned_abs() >= 1 << 62) {
            bail!(
                "frame {frame}: the time {:e} is too large; name its unit in a header, as `time_ns` does",
                times[frame]
            );
        }
        if let Some(frame) = ticks.windows(2).position(|pair| pair[1] <= pair[0]) {
            let nanoseconds = 1e9 / f64::from(self.ticks_per_second);
            bail!("frame {}: less than a tick of {nanoseconds:.0} ns has passed since the frame before", frame + 1);
        }
        Ok((self, ticks))
    }

    /// Equal steps from the first time to about the last.
    fn evenly(self, times: &[f64]) -> Vec<i64> {
        let (first, steps) = (self.ticks(times[0]), times.len() as i64 - 1);
        let step = self.ticks((times[times.len() - 1] - times[0]) / steps.max(1) as f64);
        (0..=steps).map(|frame| first.saturating_add(frame.saturating_mul(step))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_rate_printed_with_six_digits_becomes_even() {
        let times = Vec::from_iter((0..2000).map(|frame| (f64::from(frame) / 240.0 * 1e6).round() / 1e6));
        let (_, ticks) = Clock::fit(&times).unwrap();
        assert!(ticks.windows(2).all(|pair| pair[1] - pair[0] == 30_000));
    }

    #[test]
    fn a_stream_finds_a_printed_frame_rate_at_once_and_keeps_it() {
        for (rate, step) in [(60.0, 120_000), (144.0, 50_000), (240.0, 30_000), (30.0 / 1.001, 240_240), (1e3, 7200)] {
            for (start, odd_steps) in [(0.0, 0), (-7.0 / rate, 0), (0.123_456_7, 2), (1.7e9, 0)] {
                let times = (0..20_000).map(|frame| format!("{:.6}", start + f64::from(frame) / rate).parse().unwrap());
                let (_, ticks) = Clock::follow(&Vec::from_iter(times), 1).unwrap();
                let odd = ticks.windows(2).filter(|pair| pair[1] - pair[0] != step).count();
                assert!(odd <= odd_steps, "{odd} at {rate} from {start}");
            }
        }
    }

    #[test]
    fn a_stream_keeps_uneven_times_and_they_can_be_named() {
        for start in [-3.0, 0.0, 4000.0, 1.7e9] {
            let times = Vec::from_iter((0..5000).map(f64::from).map(|n| start + n / 70.0 + (n * n).sin() / 400.0));
            let (clock, ticks) = Clock::follow(&times, 3).unwrap();
            for (time, tick) in times.iter().zip(ticks) {
                assert!((clock.seconds(tick) - time).abs() + 5e-7 <= Clock::slack(*time, 0.009).min(1.1e-5));
            }
        }
    }

    #[test]
    fn uneven_times_of_any_scale_come_back() {
        for times in [[0.0, 0.013, 0.5], [0.0, 2e-7, 5e-7], [-86400.0, 0.0, 3e6], [1.7e9, 1.7e9 + 0.25, 1.7e9 + 0.75]] {
            let (clock, ticks) = Clock::fit(&times).unwrap();
            assert_eq!(Vec::from_iter(ticks.iter().map(|tick| clock.seconds(*tick))), times);
        }
    }
}
