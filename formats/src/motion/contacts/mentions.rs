//! Which body a cell of a contact file stands for.
//!
//! A recording may name its bodies by numbers other than their own, such as 1, 2, 3. Whether a contact file's numbers
//! are such names shows only when all of them are known.

use std::collections::HashMap;

use crate::motion::names::{all_words, plain};
use crate::motion::roster::Roster;
use crate::motion::table::{Row, parse_number};
use crate::{Error, Result};

/// A warning lists this many names.
const MAX_LISTED: usize = 5;

/// The forms in which names are compared, the strictest first.
const FORMS: [fn(&str) -> String; 3] = [str::to_owned, plain, loose];

/// `7.0` is `7`, and `Shard_1` is `shard1`, as it is in the header of a wide table.
fn loose(name: &str) -> String {
    parse_number(name).map_or_else(|| all_words(name).join(" "), |number| format!("={number}"))
}

/// One spelling in the file.
struct Mention {
    text: String,
    first_line: usize,
    /// The body of that name.
    named: Option<usize>,
    number: Option<f64>,
}

pub(super) struct Mentions<'a> {
    roster: &'a Roster,
    /// In each form, the body of a name; `None` if several share it.
    names: [HashMap<String, Option<usize>>; FORMS.len()],
    places: HashMap<String, usize>,
    mentions: Vec<Mention>,
}

impl<'a> Mentions<'a> {
    pub fn new(roster: &'a Roster) -> Self {
        let names = FORMS.map(|form| {
            let mut bodies = HashMap::new();
            for (body, name) in roster.names() {
                bodies.entry(form(name)).and_modify(|shared| *shared = None).or_insert(Some(body));
            }
            bodies.remove("");
            bodies
        });
        Self { roster, names, places: HashMap::new(), mentions: Vec::new() }
    }

    fn body_named(&self, name: &str) -> Option<usize> {
        FORMS.iter().zip(&self.names).find_map(|(form, bodies)| *bodies.get(&form(name))?)
    }

    pub fn is_name(&self, cell: &str) -> bool {
        self.body_named(cell).is_some()
    }

    /// The place of a cell's spelling among all that the file has.
    pub fn add(&mut self, row: &Row, column: usize) -> Result<usize> {
        let text = row.cell(column);
        if let Some(place) = self.places.get(text) {
            return Ok(*place);
        }
        let named = self.body_named(text);
        // Only a word can name what is not recorded. `2x` and `#REF!` are numbers gone wrong.
        let is_word = text.starts_with(|first: char| first.is_alphabetic() || "_/".contains(first));
        let number = if named.is_some() || is_word { parse_number(text) } else { Some(row.number(column)?) };
        self.places.insert(text.to_owned(), self.mentions.len());
        self.mentions.push(Mention { text: text.to_owned(), first_line: row.line, named, number });
        Ok(self.mentions.len() - 1)
    }

    /// The body at each place, and what is in doubt.
    pub fn resolve(&self) -> Result<(Vec<Option<usize>>, Vec<String>)> {
        let count = self.roster.len();
        let numbered = |mention: &Mention| {
            let number = mention.number.filter(|number| number.fract() == 0.0 && (0.0..count as f64).contains(number));
            number.map(|number| number as usize)
        };
        let is_scenery = |mention: &Mention| mention.number.is_some_and(|number| number < 0.0 && number.fract() == 0.0);
        let numbers = || self.mentions.iter().filter(|mention| mention.number.is_some() && !is_scenery(mention));
        let renamed = numbers().find(|mention| mention.named.is_some() && mention.named != numbered(mention));
        let no_name = numbers().find(|mention| mention.named.is_none());
        let are_names = renamed.is_some() && (no_name.is_none() || numbers().any(|number| numbered(number).is_none()));

        if let Some(Mention { text, first_line, .. }) =
            numbers().find(|mention| !are_names && numbered(mention).is_none())
        {
            let fault = format!("there is no body {text:.40}: the recording has {count}, numbered from 0");
            return Err(Error::at_line(*first_line, fault));
        }
        let body = |mention: &Mention| if are_names { mention.named } else { numbered(mention).or(mention.named) };
        let bodies = Vec::from_iter(self.mentions.iter().map(body));
        let strangers = self.mentions.iter().filter(|mention| body(mention).is_none() && !is_scenery(mention));
        let strangers = Vec::from_iter(strangers);
        if let Some(stranger) = strangers.first().filter(|_| bodies.iter().all(Option::is_none)) {
            return Err(self.unknown(stranger));
        }
        let mut doubts = Vec::from_iter((!strangers.is_empty()).then(|| not_recorded(&strangers)));
        if let Some(Mention { text, first_line, .. }) = no_name.filter(|_| renamed.is_some() && !are_names) {
            doubts.push(format!(
                "no body is named `{text:.40}` (line {first_line}), so numbers count the bodies from 0 as they first \
                 appear; write -1 for what is not recorded"
            ));
        }
        Ok((bodies, doubts))
    }

    fn unknown(&self, Mention { text, first_line, .. }: &Mention) -> Error {
        let known = match self.roster.names().next() {
            Some((_, name)) => format!("has names such as `{name:.40}`"),
            None => "names none, so number them from 0".to_owned(),
        };
        Error::at_line(*first_line, format_args!("there is no body `{text:.40}`: the recording {known}"))
    }
}

fn not_recorded(strangers: &[&Mention]) -> String {
    let listed = strangers.iter().take(MAX_LISTED);
    let mut listed =
        Vec::from_iter(listed.map(|stranger| format!("`{:.40}` (line {})", stranger.text, stranger.first_line)));
    listed.extend((strangers.len() > MAX_LISTED).then(|| format!("{} more", strangers.len() - MAX_LISTED)));
    format!("no body is named {}; check the spelling, or write -1 for what is not recorded", listed.join(" or "))
}
