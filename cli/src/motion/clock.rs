//! Between a recording's seconds and a clip's ticks.

use anyhow::{Result, bail};

/// Ticks a second to try, first those in which the usual frame rates and decimal times are whole.
const RATES: [u32; 3] = [7_200_000, 1_000_000, 10_000_000];

/// For steps of microseconds.
const FAST_RATE: u32 = 1_000_000_000;

#[derive(Clone, Copy, Debug)]
pub struct Clock {
    pub ticks_per_second: u32,
}

impl Clock {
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
        let least_step = times.windows(2).map(|pair| pair[1] - pair[0]).fold(f64::INFINITY, f64::min);
        let (rates, fallback) = match least_step {
            ..1e-4 => (vec![FAST_RATE], FAST_RATE),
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
        let even = even.find(|even| is_within(even, &|time| (6e-7 + 1e-7 * time).min(least_step / 100.0)));
        let exact = || clocks().map(rounded).find(|exact| is_within(exact, &|time| 1e-10 + 1e-15 * time));
        let (clock, ticks) = even.or_else(exact).unwrap_or_else(|| rounded(Self { ticks_per_second: fallback }));

        if let Some(frame) = ticks.iter().position(|tick| tick.unsigned_abs() >= 1 << 62) {
            bail!(
                "frame {frame}: the time {:e} is too large; name its unit in a header, as `time_ns` does",
                times[frame]
            );
        }
        if let Some(frame) = ticks.windows(2).position(|pair| pair[1] <= pair[0]) {
            bail!("frame {}: less than a nanosecond has passed since the frame before", frame + 1);
        }
        Ok((clock, ticks))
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
    fn uneven_times_of_any_scale_come_back() {
        for times in [[0.0, 0.013, 0.5], [0.0, 2e-7, 5e-7], [-86400.0, 0.0, 3e6], [1.7e9, 1.7e9 + 0.25, 1.7e9 + 0.75]] {
            let (clock, ticks) = Clock::fit(&times).unwrap();
            assert_eq!(Vec::from_iter(ticks.iter().map(|tick| clock.seconds(*tick))), times);
        }
    }
}
