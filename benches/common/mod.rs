//! What the benchmarks share: where their data is, how a job is timed, and how figures are written.
#![allow(dead_code, unused_imports, reason = "each benchmark uses a part")]

pub mod python;
pub mod released;
mod rows;
mod targets;
mod timer_input;

use std::hint::black_box;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use criterion::Criterion;
pub use rows::{Cost, Place, Row, compare, growth, is_for_manual, note, table_row};
pub use targets::{at_least, at_most};
pub use timer_input::read_numbers;

/// The files with this extension in a subfolder of `GABION_DATA`, by name. Empty when there is no such folder.
pub fn data_files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let Some(root) = std::env::var_os("GABION_DATA") else { return Vec::new() };
    let folder = PathBuf::from(root).join(folder);
    let Ok(entries) = std::fs::read_dir(&folder).inspect_err(|error| eprintln!("{}: {error}", folder.display())) else {
        return Vec::new();
    };
    let mut files: Vec<PathBuf> = entries.map(|entry| entry.expect("a folder entry").path()).collect();
    files.retain(|file| file.extension().is_some_and(|found| found == extension));
    files.sort();
    files
}

/// A folder in `target/` that lasts from one run to the next.
pub fn work_folder(name: &str) -> PathBuf {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("benches").join(name);
    std::fs::create_dir_all(&folder).unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    folder
}

/// The Pythons to try: first that of the tools, where CI and `scripts/install-tools.sh` install packages.
pub fn pythons() -> impl Iterator<Item = PathBuf> {
    let folder_in = |variable| std::env::var_os(variable).map(PathBuf::from);
    let tools = folder_in("GABION_TOOLS").or_else(|| Some(folder_in("HOME")?.join(".cache/gabion-tools")));
    tools.map(|tools| tools.join("python/bin/python")).into_iter().chain(["python3".into()])
}

/// Runs jobs under criterion, and keeps their times so that they can be compared. When dropped, it lists the missed targets.
pub struct Bench {
    criterion: Criterion,
    /// Whether `scripts/instructions.sh` is counting, so that each of our jobs runs once and is not timed.
    counts: bool,
}

impl Bench {
    pub fn from_args() -> Self {
        let criterion = Criterion::default()
            .sample_size(10)
            .nresamples(2000)
            .warm_up_time(Duration::from_millis(100))
            .measurement_time(Duration::from_millis(400))
            .configure_from_args();
        Self { criterion, counts: std::env::var_os("GABION_COUNT").is_some() }
    }

    /// The seconds that one call of `job` takes, or `None` if the command line filtered it out.
    ///
    /// It is the best sample, since other work on a shared core only ever adds time, and not to all code alike.
    pub fn time<T>(&mut self, name: &str, mut job: impl FnMut() -> T) -> Option<f64> {
        if self.counts {
            println!("counted | {name}");
            counted(&mut || _ = black_box(job()));
            return None;
        }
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
        Some(best_so_far(name, samples.into_iter().min_by(f64::total_cmp)?))
    }

    /// Like [`Self::time`], for a job of a tenth of a second or more, which gets up to three samples.
    pub fn time_long<T>(&mut self, name: &str, job: impl FnMut() -> T) -> Option<f64> {
        if self.counts { self.time(name, job) } else { self.time_long_only(name, job) }
    }

    /// Like [`Self::time_long`], for a job whose instructions are not counted.
    pub fn time_long_only<T>(&self, name: &str, mut job: impl FnMut() -> T) -> Option<f64> {
        let (begun, mut best) = (Instant::now(), None::<f64>);
        for _ in (0..3).take_while(|_| self.wants(name) && begun.elapsed() < Duration::from_secs(3)) {
            let start = Instant::now();
            black_box(job());
            let seconds = start.elapsed().as_secs_f64();
            best = Some(best.map_or(seconds, |best| best.min(seconds)));
        }
        Some(best_so_far(name, best?))
    }

    /// Whether to run a job that times itself, being too long for criterion's samples. Its instructions are not counted,
    /// and the command line's filter is plain text to it, with `|` between alternatives.
    pub fn wants(&self, name: &str) -> bool {
        let filter = std::env::args().nth(1).filter(|argument| !argument.starts_with('-')).unwrap_or_default();
        !self.counts && filter.split('|').any(|part| name.contains(part))
    }

    /// Like [`Self::time`], for a job whose instructions are not counted: a peer, or several threads.
    pub fn time_only<T>(&mut self, name: &str, job: impl FnMut() -> T) -> Option<f64> {
        if self.counts { None } else { self.time(name, job) }
    }
}

impl Drop for Bench {
    fn drop(&mut self) {
        if !self.counts && !std::thread::panicking() {
            targets::sum_up();
        }
    }
}

/// Callgrind finds this function by its name.
#[inline(never)]
fn counted(job: &mut dyn FnMut()) {
    black_box(&mut *job)();
    black_box(job);
}

/// Adds a time to the file that `GABION_TIMES` names, if any, and gives the job's best there. A busy spell of a shared
/// machine outlasts one job's samples, but seldom meets the same job in each of several runs.
pub fn best_so_far(name: &str, seconds: f64) -> f64 {
    let Some(path) = std::env::var_os("GABION_TIMES") else { return seconds };
    let times = std::fs::read_to_string(&path).expect("the file of times") + &format!("{name}\t{seconds}\n");
    std::fs::write(path, &times).expect("the file of times");
    times.lines().filter_map(|line| line.strip_prefix(name)?.strip_prefix('\t')?.parse().ok()).fold(seconds, f64::min)
}

/// Prints the mean and the largest of some ratios.
pub fn note_ratios(job: &str, ratios: &[f64]) {
    let (mean, worst) = (ratios.iter().sum::<f64>() / ratios.len() as f64, ratios.iter().copied().fold(0.0, f64::max));
    note(job, format_args!("mean {mean:.3}, worst {worst:.3}"));
}

pub fn size(bytes: usize) -> String {
    scaled(bytes as f64 / 1024.0, 1024.0, &["KiB", "MiB", "GiB"])
}

pub fn duration(seconds: f64) -> String {
    scaled(seconds * 1e9, 1000.0, &["ns", "µs", "ms", "s"])
}

pub fn times(ratio: f64) -> String {
    format!("{}×", three_digits(ratio))
}

fn scaled(value: f64, step: f64, units: &[&str]) -> String {
    let steps = (value.log(step) as usize).min(units.len() - 1);
    format!("{} {}", three_digits(value / step.powi(steps as i32)), units[steps])
}

fn three_digits(value: f64) -> String {
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$}")
}
