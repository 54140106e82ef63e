//! The lines of a text file that people type, without blank ones and comments.

use crate::Error;

/// A line that is not blank or a comment.
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

pub fn lines(text: &str, first_number: usize) -> impl Iterator<Item = Line<'_>> {
    // DOS ends a file with Ctrl-Z.
    let lines = (first_number..).zip(text.trim_end().trim_end_matches('\x1a').lines());
    let uncommented = lines.map(|(number, line)| Line { number, text: line.split('#').next().unwrap_or(line).trim() });
    uncommented.filter(|line| !line.text.is_empty())
}

impl Line<'_> {
    pub fn expected(&self, what: impl std::fmt::Display) -> Error {
        let shown: String = self.text.chars().take(60).collect();
        Error::at_line(self.number, format!("expected {what}, but found {shown:?}"))
    }
}
