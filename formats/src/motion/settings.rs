//! The JSON settings of the paper's tool. Paths in them are relative to the working folder.

use std::borrow::Cow;
use std::path::PathBuf;

use serde::Deserialize;

use super::Order;
use super::dmat::Encoding;
use crate::{Error, Result, text};

const BACKSLASHES: &str = r"write `/` or `\\` for each `\` in a path";

/// What to read and write, and how closely to fit.
#[derive(Clone, Debug, Deserialize)]
pub struct Settings {
    #[serde(default = "yes")]
    ascii_output: bool,
    pub input_file: Option<PathBuf>,
    contact_info: Option<PathBuf>,
    #[serde(default)]
    compressed_output_dir: String,
    compressed_output_file: String,
    pub decompressed_output_file: Option<PathBuf>,
    /// Seconds from one decompressed frame to the next.
    pub decompress_rate: Option<f64>,
    #[serde(default)]
    pub compression_params: Thresholds,
    format: Option<Vec<String>>,
    /// Fields that mean nothing here, which may be misspelt ones.
    #[serde(flatten)]
    pub unknown: serde_json::Map<String, serde_json::Value>,
}

fn yes() -> bool {
    true
}

/// Limits on the sum of squared errors over a segment, and on its second difference from frame to frame.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Thresholds {
    pub position_threshold: f64,
    pub position_peak_threshold: f64,
    pub rotation_threshold: f64,
    pub rotation_peak_threshold: f64,
}

impl Default for Thresholds {
    fn default() -> Self {
        Self {
            position_threshold: 5e-2,
            position_peak_threshold: 5e-4,
            rotation_threshold: 1e-2,
            rotation_peak_threshold: 5e-3,
        }
    }
}

impl Settings {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let text = text::decode(bytes);
        let settings: Self = serde_json::from_str(&text).map_err(|error| explain(&error, &text))?;
        settings.check_paths()?;
        let limits = settings.compression_params;
        let sums = [limits.position_threshold, limits.rotation_threshold];
        if sums
            .iter()
            .chain(&[limits.position_peak_threshold, limits.rotation_peak_threshold])
            .any(|limit| *limit < 0.0)
        {
            return Err(Error::new("a threshold in `compression_params` is negative"));
        }
        if settings.decompress_rate.is_some_and(|step| step <= 0.0) {
            return Err(Error::new("`decompress_rate`, the seconds between frames, must be above zero"));
        }
        if settings.format.as_ref().is_some_and(|format| format != &["q", "p"] && format != &["p", "q"]) {
            return Err(Error::new(r#"`format` must be ["q", "p"] or ["p", "q"]"#));
        }
        Ok(settings)
    }

    /// JSON reads the `\t` of `data\toss.dmat` as a tab, which would name another file.
    fn check_paths(&self) -> Result<()> {
        let files = [&self.input_file, &self.contact_info, &self.decompressed_output_file].into_iter().flatten();
        let names = [&self.compressed_output_dir, &self.compressed_output_file].map(Cow::from);
        match files.map(|path| path.to_string_lossy()).chain(names).find(|path| path.contains(char::is_control)) {
            Some(path) => Err(Error::new(format_args!("the path {path:?} has a control character; {BACKSLASHES}"))),
            None => Ok(()),
        }
    }

    pub fn order(&self) -> Order {
        if self.format.as_ref().is_some_and(|format| format[0] == "p") {
            Order::PositionFirst
        } else {
            Order::RotationFirst
        }
    }

    pub fn encoding(&self) -> Encoding {
        if self.ascii_output { Encoding::Text } else { Encoding::Binary }
    }

    pub fn contact_file(&self) -> Option<&PathBuf> {
        self.contact_info.as_ref().filter(|path| !path.as_os_str().is_empty())
    }

    /// A body's `P` and `Q` files. As in the tool, the folder is a plain prefix, so it should end in a slash.
    pub fn key_files(&self, body: usize) -> [PathBuf; 2] {
        ["P", "Q"]
            .map(|kind| format!("{}{body}{kind}{}", self.compressed_output_dir, self.compressed_output_file).into())
    }
}

/// The parser's complaint, with the line that it is about and the usual cause.
fn explain(error: &serde_json::Error, text: &str) -> Error {
    if text.trim().is_empty() {
        return Error::new("the file is empty");
    }
    let (complaint, line) = (error.to_string(), text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default());
    let complaint = complaint.rsplit_once(" at line ").map_or(&*complaint, |(complaint, _)| complaint);
    let rest = line.get(error.column().saturating_sub(1)..).unwrap_or_default();
    let hint = if complaint.contains("escape") {
        format!("; {BACKSLASHES}")
    } else if error.is_syntax() && rest.starts_with(['/', '#']) {
        "; JSON has no comments".to_owned()
    } else {
        String::new()
    };
    Error::at_line(error.line(), format_args!("{complaint}, at `{:.60}`{hint}", line.trim()))
}
