//! The column of a table that holds the times, and their unit.

use super::names::{all_words, words};
use super::table::Row;
use crate::Result;

/// Names of the time, the likeliest first.
const USUAL_NAMES: [&str; 5] = ["time", "t", "seconds", "times", "timestamp"];
/// What may stand before a unit.
const STEMS: [&str; 11] = [
    "time",
    "t",
    "times",
    "timestamp",
    "ts",
    "stamp",
    "elapsed",
    "elapsedtime",
    "timeelapsed",
    "simtime",
    "simulationtime",
];
/// The spellings of each unit, without a plural's `s`, and its length in seconds as a fraction.
const UNITS: [(&[&str], [f64; 2]); 6] = [
    (&["s", "sec", "second"], [1.0, 1.0]),
    (&["ms", "msec", "milli", "millisec", "millisecond"], [1.0, 1e3]),
    (&["us", "µs", "μs", "usec", "µsec", "μsec", "micro", "microsec", "microsecond"], [1.0, 1e6]),
    (&["ns", "nsec", "nano", "nanosec", "nanosecond"], [1.0, 1e9]),
    (&["min", "minute"], [60.0, 1.0]),
    (&["h", "hr", "hour"], [3600.0, 1.0]),
];
/// Alone, these more often name something else.
const VAGUE_UNITS: [&str; 5] = ["s", "us", "min", "h", "hr"];

#[derive(Clone, Copy)]
pub struct TimeColumn {
    pub column: usize,
    unit: [f64; 2],
}

impl TimeColumn {
    pub fn of_seconds(column: usize) -> Self {
        Self { column, unit: [1.0; 2] }
    }

    /// The column that a header names for the time, if any.
    pub fn find(header: &Row) -> Result<Option<Self>> {
        let read = |column| Some(Self { column, unit: unit_of(header.cell(column))? });
        let names = Vec::from_iter(header.cells.iter().map(|cell| words(cell).concat()));
        if let Some(column) = USUAL_NAMES.iter().find_map(|usual| names.iter().position(|name| name == usual)) {
            return read(column).map(Some).ok_or_else(|| unknown_unit(header, column));
        }
        match Vec::from_iter((0..names.len()).filter_map(read))[..] {
            [] => Ok(None),
            [only] => Ok(Some(only)),
            [first, second, ..] => Err(header.error(format_args!(
                "both `{:.40}` and `{:.40}` could be the time; keep one column that holds all of it",
                header.cell(first.column),
                header.cell(second.column)
            ))),
        }
    }

    /// A row's time. Dividing gives `100` ms the very bits of `0.1`.
    pub fn seconds(&self, row: &Row) -> Result<f64> {
        let seconds = row.number(self.column)? * self.unit[0] / self.unit[1];
        if seconds.is_finite() { Ok(seconds) } else { Err(row.error(format_args!("the time is {seconds}"))) }
    }
}

/// The error for a header in which [`TimeColumn::find`] found nothing, if a column looks meant for the time.
pub fn unreadable_time(header: &Row) -> Option<crate::Error> {
    const SIGNS: [&str; 9] = ["t", "ts", "stamp", "elapsed", "frame", "frames", "tick", "ticks", "step"];
    let column_with =
        |is_sign: fn(&String) -> bool| header.cells.iter().position(|cell| words(cell).iter().any(is_sign));
    let column = column_with(|word| word.contains("time")).or_else(|| column_with(|word| SIGNS.contains(&&**word)));
    column.map(|column| unknown_unit(header, column))
}

fn unknown_unit(header: &Row, column: usize) -> crate::Error {
    header.error(format_args!(
        "expected a header that names the time and its unit, as `time` (seconds), `time_ms`, `time_us` or `time_ns` \
         do, in place of `{:.40}`",
        header.cell(column)
    ))
}

/// From `time`, `time_ms`, `timeInMillis`, `t [µs]`, `Time/s`, `seconds` and the like.
fn unit_of(name: &str) -> Option<[f64; 2]> {
    let words = all_words(name);
    let name = words.concat();
    let after_stem = |stem: &&str| match name.strip_prefix(stem)? {
        "" => Some([1.0; 2]),
        // `th` is an angle, and `t_h` a time.
        _ if stem.len() <= 2 && words[0] != *stem => None,
        rest => unit(rest.strip_prefix("in").unwrap_or(rest)),
    };
    // As in `seconds (s)`, a name may say its unit twice.
    let alone = || unit(words.first()?).filter(|first| words.iter().all(|word| unit(word) == Some(*first)));
    STEMS.iter().find_map(after_stem).or_else(|| alone().filter(|_| !VAGUE_UNITS.contains(&&*name)))
}

fn unit(word: &str) -> Option<[f64; 2]> {
    let singular =
        word.strip_suffix('s').filter(|singular| singular.len() > 1 && !singular.ends_with('s')).unwrap_or(word);
    UNITS.iter().find(|(names, _)| names.contains(&word) || names.contains(&singular)).map(|(_, unit)| *unit)
}
