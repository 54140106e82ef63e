//! What every report has beside its answer: `seconds` and `warnings`.

use std::fmt::Display;
use std::time::{Duration, Instant};

use anyhow::Result;
use serde::Serialize;

use crate::context::{Context, warn};

/// The time and the warnings of one report in the making.
pub struct Reporter {
    started: Instant,
    took: Option<Duration>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct Report<'a, T> {
    #[serde(flatten)]
    answer: &'a T,
    seconds: f64,
    warnings: &'a [String],
}

impl Reporter {
    pub fn start() -> Self {
        Self { started: Instant::now(), took: None, warnings: Vec::new() }
    }

    /// Leaves what follows, such as writing files, out of the time.
    pub fn stop(&mut self) {
        self.took = Some(self.started.elapsed());
    }

    pub fn seconds(&self) -> f64 {
        self.took.unwrap_or_else(|| self.started.elapsed()).as_secs_f64()
    }

    pub fn warn(&mut self, message: impl Display) {
        warn(&message);
        self.warnings.push(message.to_string());
    }

    /// Prints `answer` as JSON, or else `summary`.
    pub fn print(&self, context: &Context, answer: &impl Serialize, summary: impl Display) -> Result<()> {
        context.report(&Report { answer, seconds: self.seconds(), warnings: &self.warnings }, summary)
    }
}
