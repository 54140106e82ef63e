//! What the benchmarks share: where their data is, and ratios to a peer.
#![allow(dead_code, reason = "each benchmark uses a part")]

use std::hint::black_box;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use criterion::Criterion;

/// The files with this extension in a subfolder of `GABION_DATA`, by name. Empty when that is not set.
pub fn data_files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let Some(root) = std::env::var_os("GABION_DATA") else { return Vec::new() };
    let folder = PathBuf::from(root).join(folder);
    let entries = std::fs::read_dir(&folder).unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    let mut files: Vec<PathBuf> = entries.map(|entry| entry.expect("a folder entry").path()).collect();
    files.retain(|file| file.extension().is_some_and(|found| found == extension));
    files.sort();
    files
}

/// Runs jobs under criterion, and keeps their times so that they can be compared.
pub struct Bench {
    criterion: Criterion,
}

impl Bench {
    pub fn from_args() -> Self {
        let criterion = Criterion::default()
            .sample_size(10)
            .nresamples(2000)
            .warm_up_time(Duration::from_millis(100))
            .measurement_time(Duration::from_millis(400))
            .configure_from_args();
        Self { criterion }
    }

    /// The median seconds that one call of `job` takes, or `None` if the command line filtered it out.
    pub fn time<T>(&mut self, name: &str, mut job: impl FnMut() -> T) -> Option<f64> {
        let mut samples = Vec::new();
        let mut group = self.criterion.benchmark_group("gabion");
        group.sampling_mode(criterion::SamplingMode::Flat).bench_function(name, |bencher| {
            bencher.iter_custom(|calls| {
                let start = Instant::now();
                for _ in 0..calls {
                    black_box(job());
                }
                let elapsed = start.elapsed();
                samples.push(elapsed.as_secs_f64() / calls as f64);
                elapsed
            });
        });
        group.finish();
        samples.sort_by(f64::total_cmp);
        samples.get(samples.len() / 2).copied()
    }
}

/// Prints one row of the figures: our time beside a peer's or a floor's, and how many times as fast we are.
pub fn compare(job: &str, ours: Option<f64>, peer_name: &str, peer: Option<f64>) {
    if let (Some(ours), Some(peer)) = (ours, peer) {
        println!("figure | {job} | {} | {peer_name} | {} | {:.2} |", duration(ours), duration(peer), peer / ours);
    }
}

/// Prints a figure that is no comparison of times, such as a size or a count.
pub fn note(job: &str, value: impl std::fmt::Display) {
    println!("note | {job} | {value} |");
}

fn duration(seconds: f64) -> String {
    format!("{:.2?}", Duration::from_secs_f64(seconds))
}
