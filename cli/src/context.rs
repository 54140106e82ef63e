//! What every command shares: the global flags, reports, warnings, progress and memory.

use std::fmt::{self, Display};
use std::io::{self, BufWriter, Write};
use std::mem::MaybeUninit;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context as _, Result, anyhow};
use gabion_core::Scalar;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "For every command")]
pub struct Context {
    /// Print the report as JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// Work in Q16.16 fixed point, as a board without floats does
    #[arg(long, global = true)]
    pub fixed: bool,
    /// Use this many threads [default: all cores]; results are the same for any number
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Also write a page that shows the result, and works offline
    #[arg(long, global = true, value_name = "PAGE.html")]
    pub view: Option<PathBuf>,
}

impl Context {
    pub fn start_threads(&self) -> Result<()> {
        // Each of glibc's heaps reserves 64 MiB, and one for each of many cores would use up a memory cap.
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        // SAFETY: it only sets a limit.
        unsafe {
            libc::mallopt(libc::M_ARENA_MAX, 2);
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from));
        pool.build_global().map_err(|error| anyhow!("cannot start the threads ({error}); try a lower --threads"))
    }

    /// Prints `report` as one line of JSON under `--json`, and `summary` otherwise. A closed pipe is no error.
    pub fn report(&self, report: &impl Serialize, summary: impl Display) -> Result<()> {
        self.report_each([Summarized { report, summary }])
    }

    /// Prints a line for each report as it comes, and asks for no more once the pipe is closed.
    pub fn report_each(&self, reports: impl IntoIterator<Item = impl Serialize + Display>) -> Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout());
        let printed = reports.into_iter().try_for_each(|report| {
            if self.json {
                serde_json::to_writer(&mut out, &report)?;
                writeln!(out)
            } else {
                writeln!(out, "{report}")
            }
        });
        match printed.and_then(|()| out.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error).context("cannot print the report"),
            _ => Ok(()),
        }
    }
}

/// A report whose plain form was made apart from it.
#[derive(Serialize)]
#[serde(transparent)]
struct Summarized<R, S> {
    report: R,
    #[serde(skip)]
    summary: S,
}

impl<R, S: Display> Display for Summarized<R, S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.summary.fmt(formatter)
    }
}

/// A mistake in the arguments. The command exits with 2.
#[derive(Debug)]
pub struct UsageError(pub String);

impl Display for UsageError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for UsageError {}

/// Prints a line on standard error, if that is still open.
pub fn tell(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

pub fn warn(message: impl Display) {
    tell(format_args!("warning: {message}"));
}

/// A progress bar on standard error, drawn on a terminal only.
pub fn progress(task: &'static str, steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} {elapsed}").expect("the template is valid");
    let bar = ProgressBar::new(steps as u64).with_style(style).with_message(task).with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(500));
    }
    bar
}

/// The format that the extension of an output path picks.
pub fn output_format<T: Copy>(path: &Path, formats: &[(&str, T)]) -> Result<T> {
    let extension = gabion_formats::text::extension(path);
    let found = formats.iter().find(|(name, _)| *name == extension);
    found.map(|&(_, format)| format).ok_or_else(|| {
        let names: Vec<String> = formats.iter().map(|(name, _)| format!(".{name}")).collect();
        UsageError(format!("{}: the output must end in {}", path.display(), names.join(" or "))).into()
    })
}

/// For clap: a finite number above zero.
pub fn positive(text: &str) -> Result<f64, String> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite() && *number > 0.0);
    number.ok_or_else(|| "expected a number above zero".to_owned())
}

/// For clap: a finite number from zero up.
pub fn not_negative(text: &str) -> Result<f64, String> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0);
    number.ok_or_else(|| "expected a number from zero up".to_owned())
}

/// For clap: a number from 0 to 1.
pub fn share(text: &str) -> Result<f64, String> {
    not_negative(text).ok().filter(|&number| number <= 1.0).ok_or_else(|| "expected a number from 0 to 1".to_owned())
}

/// For clap: an IoU to aim at.
pub fn target_iou(text: &str) -> Result<f64, String> {
    share(text).ok().filter(|&number| number >= 0.001).ok_or_else(|| "expected a number from 0.001 to 1".to_owned())
}

/// For clap: a whole number above zero. The job says if it is too large, since that depends on the input.
pub fn count(text: &str) -> Result<u32, String> {
    let number = text.parse::<u64>().ok().filter(|&number| number > 0);
    number
        .map(|number| number.try_into().unwrap_or(u32::MAX))
        .ok_or_else(|| "expected a whole number above zero".to_owned())
}

/// For clap: finite numbers with commas between them.
pub fn numbers<const N: usize>(text: &str) -> Result<[f64; N], String> {
    let parts = text.split(',').map(|part| part.trim().parse().ok().filter(|number: &f64| number.is_finite()));
    let all = parts.collect::<Option<Vec<f64>>>().and_then(|all| all.try_into().ok());
    all.ok_or_else(|| format!("expected {N} numbers with commas between them"))
}

/// A number in the type that the job runs in. `what` names it in the error.
pub fn scalar<S: Scalar>(value: f64, what: impl Display) -> Result<S> {
    S::from_f64(value).ok_or_else(|| match f32::from_f64(value) {
        Some(_) => anyhow!("{what} {value} is past the ±32768 that --fixed can hold"),
        None => anyhow!("{what} {value:e} is past what a 32-bit float can hold"),
    })
}

/// `count` copies of `value`, or an error where a plain vector would abort.
pub fn allocate<T: Clone>(count: usize, value: T) -> Result<Vec<T>> {
    let mut items = Vec::new();
    let mebibytes = count.saturating_mul(size_of::<T>()) >> 20;
    items
        .try_reserve_exact(count)
        .map_err(|_| anyhow!("the job needs {mebibytes} MiB of memory, which is not there"))?;
    items.resize(count, value);
    Ok(items)
}

/// Scratch for the core. Pages that the job does not touch cost nothing.
pub fn scratch(size: usize) -> Result<Vec<MaybeUninit<u8>>> {
    allocate(size, MaybeUninit::uninit())
}
