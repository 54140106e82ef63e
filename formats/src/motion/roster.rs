//! The bodies of a recording: their numbers, and the names that its file gives them.

use std::collections::HashMap;

/// What an output calls a body.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Identity {
    pub number: u64,
    /// Empty if it has none.
    pub name: String,
}

impl Identity {
    pub fn unnamed(number: u64) -> Self {
        Self { number, name: String::new() }
    }

    /// Its name, or else its number after `prefix`.
    pub fn name_or(&self, prefix: &str) -> String {
        if self.name.is_empty() { format!("{prefix}{}", self.number) } else { self.name.clone() }
    }
}

/// Bodies are numbered in the order in which they first appear, unless they are named by the numbers from 0.
#[derive(Clone, Debug, Default)]
pub(super) struct Roster {
    count: usize,
    /// By number; empty if the file names no body.
    names: Vec<String>,
    /// Each body's number, in order of arrival; empty if those are the same.
    numbers: Vec<usize>,
}

impl Roster {
    pub fn unnamed(count: usize) -> Self {
        Self { count, ..Self::default() }
    }

    /// From each name and its place in the order of arrival.
    pub fn of_arrivals(arrivals: HashMap<String, usize>) -> Self {
        let count = arrivals.len();
        let own_number = |name: &str| name.parse().ok().filter(|own: &usize| *own < count && own.to_string() == name);
        let is_numbered = arrivals.keys().all(|name| own_number(name).is_some());
        let (mut names, mut numbers) = (vec![String::new(); count], vec![0; count]);
        for (name, arrival) in arrivals {
            numbers[arrival] = own_number(&name).filter(|_| is_numbered).unwrap_or(arrival);
            names[numbers[arrival]] = name;
        }
        Self { count, names, numbers }
    }

    /// Gives the bodies other spellings of their names, in order of arrival.
    pub fn respelled(mut self, names: Vec<String>) -> Self {
        for (arrival, name) in names.into_iter().enumerate() {
            self.names[self.numbers[arrival]] = name;
        }
        self
    }

    pub fn len(&self) -> usize {
        self.count
    }

    pub fn number(&self, arrival: usize) -> usize {
        self.numbers.get(arrival).copied().unwrap_or(arrival)
    }

    pub fn name(&self, body: usize) -> Option<&str> {
        self.names.get(body).map(String::as_str).filter(|name| !name.is_empty())
    }

    /// Each body that has a name, with it.
    pub fn names(&self) -> impl Iterator<Item = (usize, &str)> {
        (0..self.names.len()).filter_map(|body| Some((body, self.name(body)?)))
    }
}
