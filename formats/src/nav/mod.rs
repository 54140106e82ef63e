//! The voxel maps and scenarios of the Moving AI benchmarks, and scripts of edits and paths.

mod map;
mod scenarios;
mod script;

use std::str::FromStr;

pub use map::Map;
pub use scenarios::{Scenario, parse_scenarios};
pub use script::{Action, Order, Shape, ZoneChange, parse_script};

use crate::{Error, Result};

/// A line that is not blank or a comment.
struct Line<'a> {
    number: usize,
    text: &'a str,
}

fn lines(text: &str, first_number: usize) -> impl Iterator<Item = Line<'_>> {
    // DOS ends a file with Ctrl-Z.
    let lines = (first_number..).zip(text.trim_end().trim_end_matches('\x1a').lines());
    let uncommented = lines.map(|(number, line)| Line { number, text: line.split('#').next().unwrap_or(line).trim() });
    uncommented.filter(|line| !line.text.is_empty())
}

impl Line<'_> {
    fn expected(&self, what: impl std::fmt::Display) -> Error {
        let shown: String = self.text.chars().take(60).collect();
        Error::at_line(self.number, format!("expected {what}, but found {shown:?}"))
    }

    /// The next three of `words`, which a spreadsheet may have given a fraction of zero.
    fn whole_numbers<'a, T: FromStr>(&self, words: &mut impl Iterator<Item = &'a str>, what: &str) -> Result<[T; 3]> {
        let mut next = || {
            let word = words.next().unwrap_or_default();
            let whole = word.split_once('.').filter(|(_, fraction)| fraction.bytes().all(|digit| digit == b'0'));
            whole.map_or(word, |(whole, _)| whole).parse().map_err(|_| self.expected(what))
        };
        Ok([next()?, next()?, next()?])
    }
}
