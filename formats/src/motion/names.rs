//! The names of columns and bodies, however they are spelt.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::table::Row;

/// A message lists this many names.
const MAX_LISTED: usize = 8;

/// The first few, for a message.
pub fn listed(mut labels: impl Iterator<Item = String>) -> String {
    let first = Vec::from_iter(labels.by_ref().take(MAX_LISTED)).join(", ");
    match labels.count() {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}

/// The column with the earliest of the `known` names that the header has.
pub fn find(header: &Row, known: &[&str]) -> Option<usize> {
    let names = Vec::from_iter(header.cells.iter().map(|cell| words(cell).concat()));
    known.iter().find_map(|known| names.iter().position(|name| name == known))
}

/// A body's name without capitals or a full stop, and with each letter in its usual form.
pub fn plain(name: &str) -> String {
    name.trim_end_matches(|last: char| last == '.' || last.is_control()).nfkc().flat_map(char::to_lowercase).collect()
}

/// Whether a spreadsheet would take a name for a formula, or a table would strip its quotes, but for an apostrophe.
pub fn needs_apostrophe(name: &str) -> bool {
    let is_negative_number = name.starts_with('-') && name.parse::<i64>().is_ok();
    name.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '"']) && !is_negative_number
}

/// A cell without the apostrophe that keeps it text.
pub fn without_apostrophe(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|name| needs_apostrophe(name)).unwrap_or(cell)
}

/// A column's name without a unit in brackets.
pub fn without_unit(name: &str) -> &str {
    name.split(['(', '[']).next().unwrap_or_default()
}

/// The words of a column's name, without a unit in brackets.
pub fn words(name: &str) -> Vec<String> {
    all_words(without_unit(name))
}

/// The runs of letters and of digits in a name, in lower case.
pub fn all_words(name: &str) -> Vec<String> {
    word_ranges(name).into_iter().map(|word| name[word].chars().flat_map(char::to_lowercase).collect()).collect()
}

/// Where each of [`all_words`] stands.
pub fn word_ranges(name: &str) -> Vec<Range<usize>> {
    let (mut words, mut last) = (Vec::<Range<usize>>::new(), ' ');
    for (at, character) in name.char_indices() {
        let breaks = last.is_numeric() != character.is_numeric() || (last.is_lowercase() && character.is_uppercase());
        if character.is_alphanumeric() {
            if breaks || !last.is_alphanumeric() {
                words.push(at..at);
            }
            words.last_mut().into_iter().for_each(|word| word.end = at + character.len_utf8());
        }
        last = character;
    }
    words
}
