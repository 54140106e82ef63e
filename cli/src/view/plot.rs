//! Line plots over time.

use std::fmt::Display;

use serde::Serialize;

use super::{Colour, encode};

/// A plot draws about a thousand columns, and a long recording has a million frames for each body.
const MAX_BUCKETS: usize = 2000;

/// Lines over time in seconds, with marks and limits. Calls chain, and each adds to what is there.
#[derive(Serialize)]
pub struct Plot {
    choice: String,
    title: String,
    series: Vec<Series>,
}

#[derive(Serialize)]
struct Series {
    kind: &'static str,
    name: String,
    colour: Colour,
    /// The bytes of a `Float64Array`.
    numbers: String,
}

impl Plot {
    pub(super) fn new(choice: String, title: String) -> Self {
        Self { choice, title, series: Vec::new() }
    }

    /// Adds a line through `[time, value]` samples, in order of time. A long one is thinned, and keeps its peaks.
    /// It breaks at a value of NaN.
    pub fn line(
        &mut self,
        name: impl Display,
        colour: Colour,
        samples: impl IntoIterator<Item = [f64; 2]>,
    ) -> &mut Self {
        let samples = thinned(&Vec::from_iter(samples));
        self.add("line", name, colour, samples.into_iter().flatten())
    }

    /// Adds a tick on the time axis at each of `times`.
    pub fn marks(&mut self, name: impl Display, colour: Colour, times: impl IntoIterator<Item = f64>) -> &mut Self {
        self.add("marks", name, colour, times)
    }

    /// Adds a dashed level line, such as an error bound.
    pub fn limit(&mut self, name: impl Display, colour: Colour, value: f64) -> &mut Self {
        self.add("limit", name, colour, [value])
    }

    fn add(
        &mut self,
        kind: &'static str,
        name: impl Display,
        colour: Colour,
        numbers: impl IntoIterator<Item = f64>,
    ) -> &mut Self {
        let numbers = encode(numbers.into_iter().flat_map(f64::to_le_bytes));
        self.series.push(Series { kind, name: name.to_string(), colour, numbers });
        self
    }
}

/// The lowest and the highest sample of each bucket, in order of time. NaN counts as the highest, so a break stays.
fn thinned(samples: &[[f64; 2]]) -> Vec<[f64; 2]> {
    let mut kept = Vec::new();
    for bucket in samples.chunks(samples.len().div_ceil(MAX_BUCKETS).max(1)) {
        let by_value = |a: &usize, b: &usize| bucket[*a][1].total_cmp(&bucket[*b][1]);
        let peaks = [(0..bucket.len()).min_by(by_value), (0..bucket.len()).max_by(by_value)];
        kept.extend((0..bucket.len()).filter(|&index| peaks.contains(&Some(index))).map(|index| bucket[index]));
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_a_spike_of_one_sample() {
        let samples = Vec::from_iter((0..100_000).map(|frame| [f64::from(frame), f64::from(frame == 77_777)]));
        let kept = thinned(&samples);
        assert!(kept.len() <= 2 * MAX_BUCKETS);
        assert!(kept.contains(&[77_777.0, 1.0]));
        assert!(kept.is_sorted_by(|a, b| a[0] < b[0]));
    }
}
