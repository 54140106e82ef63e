//! What every report has beside its answer: `seconds` and `warnings`.

use std::fmt::Display;
use std::time::Instant;

use anyhow::Result;
use serde::Serialize;

use crate::context::{Context, warn};

/// The time and the warnings of one report in the making.
pub struct Reporter {
    started: Instant,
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
        Self { started: Instant::now(), warnings: Vec::new() }
    }

    pub fn warn(&mut self, message: impl Display) {
        warn(&message);
        self.warnings.push(message.to_string());
    }

    /// Prints `answer` as JSON, or else `summary`.
    pub fn print(&self, context: &Context, answer: &impl Serialize, summary: impl Display) -> Result<()> {
        let seconds = self.started.elapsed().as_secs_f64();
        context.report(&Report { answer, seconds, warnings: &self.warnings }, summary)
    }
}
