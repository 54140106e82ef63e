//! The times of the frames: one at each key, and more between keys that are far apart.
//!
//! Key times are `f32`, so an hour in they are a tenth of a millisecond off. Where all lie on one cadence but for that,
//! they are put back on it, since even frames cost a clip nothing.

/// Frames a second between sparse keys.
const DEFAULT_RATE: f64 = 60.0;
/// Keys at most this many seconds apart are a bake's own frames, and get none between them.
const LONGEST_BAKED_STEP: f64 = 0.05;
/// The same where bodies go straight from key to key, so that more frames would only add corners.
const LONGEST_STRAIGHT_STEP: f64 = 0.25;
/// The frame rates that sparse keys may have been set at.
const USUAL_RATES: [f64; 8] = [24.0, 25.0, 30.0, 50.0, 60.0, 120.0, 24.0 / 1.001, 30.0 / 1.001];
/// A faster cadence is filled only if a quarter of its frames have keys, or two close keys could make millions.
const FASTEST_FILLED_RATE: f64 = 240.0;
/// The share of a time that an exporter's few operations in `f32` may have lost.
const ROUNDING: f64 = 2.0 * f32::EPSILON as f64;
/// Keeps rounding from making one step into two.
const SLACK: f64 = 1.0 + 1e-4;

pub(super) struct Frames {
    /// The last key time of each frame that has keys, as the file has it.
    keys: Vec<f64>,
    /// The time of each such frame.
    times: Vec<f64>,
    /// The number of steps from each to the next.
    steps: Vec<f64>,
}

impl Frames {
    /// `keys` rise, and there is one at least.
    pub fn new(keys: Vec<f64>, rate: Option<f64>, is_straight: bool) -> Self {
        let keys = without_near_twins(&keys);
        let cadence = Cadence::of(&keys);
        let times = Vec::from_iter(keys.iter().map(|&key| cadence.map_or(key, |cadence| cadence.nearest(key))));
        let gaps = Vec::from_iter(gaps(&times));
        let baked_step = if is_straight { LONGEST_STRAIGHT_STEP } else { LONGEST_BAKED_STEP };
        let longest_kept = SLACK * rate.map_or(baked_step, f64::recip);
        let split = |gap: f64| (gap * rate.unwrap_or(DEFAULT_RATE) / SLACK).ceil().max(1.0);
        let is_worth_filling = |cadence: &Cadence| match rate {
            Some(rate) => cadence.rate <= rate * SLACK,
            None => cadence.rate <= FASTEST_FILLED_RATE.max(4.0 * gaps.len() as f64 / gaps.iter().sum::<f64>()),
        };
        let steps = match cadence.filter(is_worth_filling) {
            Some(cadence) => {
                let parts = if median(&gaps) <= longest_kept { 1.0 } else { split(cadence.rate.recip()) };
                gaps.iter().map(|gap| (gap * cadence.rate).round() * parts).collect()
            }
            None => gaps.iter().map(|&gap| if gap <= longest_kept { 1.0 } else { split(gap) }).collect(),
        };
        Self { keys, times, steps }
    }

    /// It may be more than any integer holds.
    pub fn count(&self) -> f64 {
        self.steps.iter().sum::<f64>() + 1.0
    }

    /// The time of the frame that a key belongs to.
    pub fn time_of(&self, key: f64) -> f64 {
        self.times[self.keys.partition_point(|&earlier| earlier < key)]
    }

    pub fn times(&self) -> impl Iterator<Item = f64> {
        let between = self.times.windows(2).zip(&self.steps).flat_map(|(ends, &steps)| {
            (0..steps as usize).map(move |step| ends[0] + (ends[1] - ends[0]) * step as f64 / steps)
        });
        between.chain(self.times.last().copied())
    }
}

fn gaps(times: &[f64]) -> impl Iterator<Item = f64> + Clone {
    times.windows(2).map(|pair| pair[1] - pair[0])
}

fn median(gaps: &[f64]) -> f64 {
    *gaps.to_vec().select_nth_unstable_by(gaps.len() / 2, f64::total_cmp).1
}

/// Of times that only rounding tells apart, the last. They are one frame's, or the two sides of a jump.
fn without_near_twins(keys: &[f64]) -> Vec<f64> {
    // Late enough, rounding is as coarse as the frames themselves.
    let widest = (keys[keys.len() - 1] - keys[0]) / keys.len() as f64 / 4.0;
    let twins = keys.chunk_by(|early, late| late - early <= (ROUNDING * late.abs()).min(widest));
    twins.map(|twins| twins[twins.len() - 1]).collect()
}

/// Frames at even intervals.
#[derive(Clone, Copy)]
struct Cadence {
    /// The time of frame 0.
    start: f64,
    /// Frames a second.
    rate: f64,
}

impl Cadence {
    /// The one that has a frame for each key, if any has. Round rates come first, as the likeliest to be meant.
    fn of(keys: &[f64]) -> Option<Self> {
        let least = gaps(keys).reduce(f64::min)?;
        let single_steps = gaps(keys).filter(|gap| *gap < 1.5 * least);
        let step = single_steps.clone().sum::<f64>() / single_steps.count() as f64;
        let rate = gaps(keys).map(|gap| (gap / step).round()).sum::<f64>() / (keys[keys.len() - 1] - keys[0]);
        let round_rates = [rate.round(), (rate * 1.001).round() / 1.001, 1e4 / (1e4 / rate).round()];
        let rates = round_rates.into_iter().chain(USUAL_RATES).chain([rate]);
        let mut cadences =
            [0.0, keys[0]].into_iter().flat_map(|start| rates.clone().map(move |rate| Self { start, rate }));
        cadences.find(|cadence| {
            let fits = |&key: &f64| (cadence.nearest(key) - key).abs() <= ROUNDING * key.abs().max(keys[0].abs());
            keys.iter().all(fits) && keys.is_sorted_by(|&early, &late| cadence.nearest(early) < cadence.nearest(late))
        })
    }

    fn nearest(self, time: f64) -> f64 {
        self.start + ((time - self.start) * self.rate).round() / self.rate
    }
}
