//! What is wrong with a file, and where.

use std::fmt;
use std::path::{Path, PathBuf};

pub type Result<T> = std::result::Result<T, Error>;

/// Prints as `file:line: cause`, without the parts that are not known.
#[derive(Debug)]
pub struct Error {
    file: Option<PathBuf>,
    line: Option<usize>,
    cause: String,
}

impl Error {
    pub fn new(cause: impl fmt::Display) -> Self {
        Self { file: None, line: None, cause: cause.to_string() }
    }

    /// Lines count from 1.
    pub fn at_line(line: usize, cause: impl fmt::Display) -> Self {
        Self { line: Some(line), ..Self::new(cause) }
    }

    /// Names the file, unless the error names one already.
    #[must_use]
    pub fn in_file(mut self, file: &Path) -> Self {
        self.file.get_or_insert_with(|| file.to_owned());
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(formatter, "{}:{line}: ", file.display())?,
            (Some(file), None) => write!(formatter, "{}: ", file.display())?,
            (None, Some(line)) => write!(formatter, "line {line}: ")?,
            (None, None) => {}
        }
        formatter.write_str(&self.cause)
    }
}

impl std::error::Error for Error {}
