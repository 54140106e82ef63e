//! The names of columns and bodies, however they are spelt.

use unicode_normalization::UnicodeNormalization;

use super::table::Row;

/// The column with the earliest of the `known` names that the header has.
pub fn find(header: &Row, known: &[&str]) -> Option<usize> {
    let names = Vec::from_iter(header.cells.iter().map(|cell| words(cell).concat()));
    known.iter().find_map(|known| names.iter().position(|name| name == known))
}

/// A body's name without capitals or a full stop, and with each letter in its usual form.
pub fn plain(name: &str) -> String {
    name.trim_end_matches(|last: char| last == '.' || last.is_control()).nfkc().flat_map(char::to_lowercase).collect()
}

/// The words of a column's name, without a unit in brackets.
pub fn words(name: &str) -> Vec<String> {
    all_words(name.split(['(', '[']).next().unwrap_or_default())
}

/// The runs of letters and of digits in a name, in lower case.
pub fn all_words(name: &str) -> Vec<String> {
    let (mut words, mut last) = (Vec::<String>::new(), ' ');
    for character in name.chars() {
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
