//! The orders of a script: on each line a verb, and then names and numbers.

use std::path::PathBuf;

use crate::lines::Line;
use crate::{Error, Result};

/// A line's verb in lower case, and what follows it.
pub fn split_verb<'a>(line: &Line<'a>) -> (String, &'a str) {
    let (verb, rest) = first_word(line.text);
    (verb.to_ascii_lowercase(), rest)
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// What follows a verb, and the form that it must have.
pub struct Operands<'a> {
    pub line: &'a Line<'a>,
    pub verb: &'a str,
    pub form: &'a str,
    pub rest: &'a str,
}

impl Operands<'_> {
    fn malformed(&self) -> Error {
        self.line.expected(format_args!("\"{} {}\"", self.verb, self.form))
    }

    pub fn name(&mut self) -> Result<String> {
        let name;
        (name, self.rest) = first_word(self.rest);
        if name.is_empty() { Err(self.malformed()) } else { Ok(name.to_owned()) }
    }

    pub fn file(&self) -> Result<PathBuf> {
        let name = self.rest.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(self.rest);
        if name.is_empty() { Err(self.malformed()) } else { Ok(name.into()) }
    }

    /// Commas may part numbers, as in the command's flags. But a word with just one inside it has a decimal comma.
    pub fn numbers<const N: usize>(&self) -> Result<[f64; N]> {
        let mut numbers = Vec::new();
        for word in self.rest.split_whitespace().map(|word| word.trim_end_matches(',')).filter(|word| !word.is_empty())
        {
            match word.split_once(',').filter(|(_, fraction)| !fraction.contains(',')) {
                Some((whole, fraction)) if fraction.len() == 3 && whole.trim_start_matches('-') != "0" => {
                    return Err(self.line.expected(format_args!("{whole}.{fraction} or {whole}{fraction}")));
                }
                Some((whole, fraction)) => numbers.push(finite(&format!("{whole}.{fraction}"))),
                None => numbers.extend(word.split(',').map(finite)),
            }
        }
        let numbers: Option<Vec<f64>> = numbers.into_iter().collect();
        numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(|| self.malformed())
    }
}

fn finite(word: &str) -> Option<f64> {
    word.parse().ok().filter(|number: &f64| number.is_finite())
}
