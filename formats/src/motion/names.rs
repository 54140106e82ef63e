//! The names in a table's header, however they are spelt.

use super::table::Row;
use crate::Result;

/// The column with the earliest of the `known` names that the header has.
pub fn find(header: &Row, known: &[&str]) -> Option<usize> {
    let names = Vec::from_iter(header.cells.iter().map(|cell| words(cell).concat()));
    known.iter().find_map(|known| names.iter().position(|name| name == known))
}

/// The column of the times, if the header names one. They must be in seconds.
pub fn time_column(header: &Row) -> Result<Option<usize>> {
    let Some(time) = find(header, &["time", "t", "seconds", "times", "timestamp"]) else { return Ok(None) };
    match unit(header.cell(time)).filter(|unit| !["s", "sec", "seconds"].contains(&unit.as_str())) {
        Some(unit) => Err(header.error(format_args!("times must be in seconds, not in `{unit:.20}`"))),
        None => Ok(Some(time)),
    }
}

/// The runs of letters and of digits in a column's name, in lower case and without a unit in brackets.
pub fn words(name: &str) -> Vec<String> {
    let (mut words, mut last) = (Vec::<String>::new(), ' ');
    for character in name.split(['(', '[']).next().unwrap_or_default().chars() {
        let breaks = last.is_numeric() != character.is_numeric() || (last.is_lowercase() && character.is_uppercase());
        if character.is_alphanumeric() {
            if breaks || !last.is_alphanumeric() {
                words.push(String::new());
            }
            words.last_mut().into_iter().for_each(|word| word.extend(character.to_lowercase()));
        }
        last = character;
    }
    words
}

fn unit(name: &str) -> Option<String> {
    Some(name.split(['(', '[', ')', ']']).nth(1)?.trim().to_lowercase())
}
