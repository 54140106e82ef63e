//! The poses that a page plays: as many as its size allows, and above all those at which a body comes or goes.

use gabion_formats::motion::Pose;

use crate::view::Sample;

pub const MAX_BODIES: usize = 5000;
/// Evenly spaced poses of all bodies together. Each takes 33 bytes of the page.
const MAX_EVEN_SAMPLES: usize = 400_000;
/// Samples between those, where a body comes or goes. Past this many, it does so at the next even one.
const MAX_CHANGES: usize = 100_000;

#[derive(Clone, Default)]
struct Reel {
    samples: Vec<Sample>,
    /// The last that was seen, if it was not kept.
    skipped: Option<Sample>,
}

impl Reel {
    /// Of a run of equal poses only the ends are kept, so a body at rest is nearly free.
    fn keep(&mut self, sample: Sample) {
        if matches!(self.samples[..], [.., a, b] if a.pose == sample.pose && b.pose == sample.pose) {
            self.samples.pop();
        }
        self.samples.push(sample);
        self.skipped = None;
    }
}

pub struct Film {
    reels: Vec<Reel>,
    /// One frame in this many is kept.
    pub stride: usize,
    changes: usize,
}

impl Film {
    pub fn new(frames: usize, bodies: usize) -> Self {
        let stride = frames.saturating_mul(bodies).div_ceil(MAX_EVEN_SAMPLES).max(1);
        Self { reels: vec![Reel::default(); bodies], stride, changes: 0 }
    }

    pub fn bodies(&self) -> usize {
        self.reels.len()
    }

    /// Takes in a body in the `frame` of that number, or between frames.
    pub fn add(&mut self, frame: Option<usize>, time: f64, body: usize, pose: Option<Pose>) {
        let Some(reel) = self.reels.get_mut(body) else { return };
        let sample = Sample { time, pose: pose.map(|pose| (pose.position, pose.rotation)), waits: false };
        let last = reel.skipped.or(reel.samples.last().copied());
        if last.is_some_and(|last| last.pose.is_some() != pose.is_some()) {
            if self.changes < MAX_CHANGES {
                self.changes += 2;
                reel.skipped.into_iter().chain([sample]).for_each(|sample| reel.keep(sample));
                return;
            }
            // An absence that is not shown must still not become a glide.
            reel.samples.last_mut().into_iter().for_each(|kept| kept.waits = true);
        }
        match frame {
            Some(frame) if frame.is_multiple_of(self.stride) => reel.keep(sample),
            _ => reel.skipped = Some(sample),
        }
    }

    /// A body's samples up to its last frame. `jumps` are the rising times at which it is somewhere else at once.
    pub fn samples(&self, body: usize, jumps: &[f64]) -> Vec<Sample> {
        let Reel { samples, skipped } = &self.reels[body];
        let mut samples = Vec::from_iter(samples.iter().chain(skipped).copied());
        for next in 1..samples.len() {
            samples[next - 1].waits |= jumps_between(jumps, samples[next - 1].time, samples[next].time);
        }
        samples
    }
}

/// Whether one of the rising times `jumps` is after `from`, and not after `to`.
pub fn jumps_between(jumps: &[f64], from: f64, to: f64) -> bool {
    // A frame's time and its jump's may have been rounded apart.
    let slack = (to - from) * 1e-3;
    jumps.get(jumps.partition_point(|&jump| jump <= from + slack)).is_some_and(|&jump| jump <= to + slack)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filmed(frames: usize, exists: impl Fn(usize) -> bool) -> Film {
        let mut film = Film::new(frames, 1);
        for frame in 0..frames {
            let pose = Pose { position: [frame as f64, 0.0, 0.0], ..Pose::IDENTITY };
            film.add(Some(frame), frame as f64, 0, exists(frame).then_some(pose));
        }
        film
    }

    #[test]
    fn a_thinned_film_keeps_an_absence_of_one_frame_and_its_end() {
        let samples = filmed(2_000_000, |frame| frame != 1002).samples(0, &[]);
        let near = samples.iter().filter(|sample| (1000.0..=1005.0).contains(&sample.time));
        let near = Vec::from_iter(near.map(|sample| (sample.time, sample.pose.is_some())));
        assert_eq!(near, [(1000.0, true), (1001.0, true), (1002.0, false), (1003.0, true), (1005.0, true)]);
        assert_eq!(samples.last().unwrap().time, 1_999_999.0);
    }

    #[test]
    fn a_body_that_flickers_fits_the_page_and_never_glides() {
        let samples = filmed(2_000_000, |frame| frame % 3 != 0).samples(0, &[]);
        assert!(samples.len() <= MAX_EVEN_SAMPLES + MAX_CHANGES + 1);
        let glides = |pair: &&[Sample]| pair.iter().all(|sample| sample.pose.is_some()) && !pair[0].waits;
        assert!(samples.windows(2).filter(glides).all(|pair| pair[1].time - pair[0].time == 1.0));
    }

    #[test]
    fn only_the_sample_before_a_jump_waits() {
        let samples = filmed(5, |_| true).samples(0, &[2.0 + 1e-7]);
        assert_eq!(Vec::from_iter(samples.iter().map(|sample| sample.waits)), [false, true, false, false, false]);
    }
}
