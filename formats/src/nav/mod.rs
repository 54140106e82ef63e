//! The voxel maps and scenarios of the Moving AI benchmarks, and scripts of edits and paths.

mod map;
mod scenarios;
mod script;

use std::str::FromStr;

pub use map::Map;
pub use scenarios::{Scenario, parse_scenarios};
pub use script::{Action, Order, Shape, ZoneChange, parse_script};

use crate::Result;
use crate::lines::Line;

impl Line<'_> {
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
