//! Which column of a table holds what, from the names in its header or from their number.

use std::collections::HashMap;

use crate::motion::names::{find, without_apostrophe, without_unit, word_ranges, words};
use crate::motion::roster::Roster;
use crate::motion::table::{Row, parse_number};
use crate::motion::time_column::{TimeColumn, unreadable_time};
use crate::motion::{Order, Pose};
use crate::{Error, Result};

/// The names of a body's numbers, in the order of [`Order::RotationFirst`].
pub(super) const NAMES: [&str; 7] = ["qx", "qy", "qz", "qw", "px", "py", "pz"];

/// An error lists this many columns.
const MAX_LISTED: usize = 5;

/// Where a row's values are.
pub(super) struct Columns {
    pub time: TimeColumn,
    /// The column that names the row's body, in a long table.
    pub body: Option<usize>,
    pub poses: Vec<[usize; 7]>,
    /// For each of `poses`, the column that says whether the body jumps. It may be shorter.
    teleports: Vec<Option<usize>>,
    /// The bodies of a table that is not long.
    pub roster: Roster,
    order: Order,
    pub count: usize,
}

/// The error for a row that should have been the header.
pub(super) fn unknown_header(row: &Row) -> Error {
    if !Columns::is_header(row) {
        return row.error("expected a header that names `time`, and `px py pz qx qy qz qw` for each body");
    }
    unreadable_time(row).unwrap_or_else(|| {
        let others = row.cells.iter().filter(|cell| !cell.is_empty() && role(&words(cell)).is_none()).take(MAX_LISTED);
        let others = String::from_iter(others.map(|cell| format!(", not `{cell:.40}`")));
        row.error(format_args!("expected a header that names a column `time`{others}"))
    })
}

impl Columns {
    pub fn unnamed(row: &Row, title: Option<&Row>, order: Order) -> Result<Self> {
        let count = row.cells.len();
        // Guessing the order under a header that cannot be read could swap w and x unnoticed.
        if let Some(header) = title.filter(|title| title.cells.len() >= 8) {
            return Err(unknown_header(header));
        }
        if count % 7 != 1 || count == 1 {
            return Err(
                row.error(format_args!("without a header, a row is a time and 7 numbers a body, but this has {count}"))
            );
        }
        let poses = (1..count).step_by(7).map(|first| std::array::from_fn(|nth| first + nth)).collect();
        Ok(Self {
            time: TimeColumn::of_seconds(0),
            body: None,
            poses,
            teleports: Vec::new(),
            roster: Roster::unnamed(count / 7),
            order,
            count,
        })
    }

    /// Whether the row names columns of a pose, as a title or a remark would not.
    pub fn is_header(row: &Row) -> bool {
        row.cells.len() >= 8 && row.cells.iter().filter(|cell| role(&words(cell)).is_some()).count() >= 3
    }

    /// The columns that a header names, or `None` if the row is a title.
    pub fn named(row: &Row) -> Result<Option<Self>> {
        let names: Vec<Vec<String>> = row.cells.iter().map(|cell| words(cell)).collect();
        if names.iter().all(|name| role(name).is_none()) {
            return Ok(None);
        }
        let Some(time) = TimeColumn::find(row)? else { return Ok(None) };
        let (mut numbers, mut bodies) = (HashMap::new(), Vec::<(String, [Option<usize>; 7])>::new());
        let mut spellings = Vec::new();
        for (column, name) in names.iter().enumerate() {
            let Some((own_words, nth)) = role(name) else { continue };
            let body = Vec::from_iter(own_words.iter().map(|word| name[*word].as_str())).join(" ");
            let number = *numbers.entry(body.clone()).or_insert(bodies.len());
            if number == bodies.len() {
                let is_number = body.bytes().all(|byte| byte.is_ascii_digit());
                spellings.push(if is_number { body.clone() } else { spelling(row.cell(column), &own_words) });
                bodies.push((body, [None; 7]));
            }
            if bodies[number].1[nth].replace(column).is_some() {
                return Err(row.error(format_args!("the column `{:.40}` repeats an earlier one", row.cell(column))));
            }
        }
        let complete = |(body, columns): &(String, [Option<usize>; 7])| match columns.iter().position(Option::is_none) {
            Some(nth) => Err(row.error(format_args!(
                "no column is `{}`; a pose is `px py pz qx qy qz qw`",
                format!("{body:.40} {}", NAMES[nth]).trim()
            ))),
            None => Ok(columns.map(Option::unwrap_or_default)),
        };
        let poses = bodies.iter().map(complete).collect::<Result<Vec<_>>>()?;
        let body = find(row, &["body", "bodyid", "object", "objectid", "name", "id"]).filter(|_| poses.len() == 1);
        let marked: HashMap<String, usize> =
            names.iter().enumerate().filter_map(|(column, name)| Some((teleported_body(name)?, column))).collect();
        let teleports = bodies.iter().map(|(body, _)| marked.get(body).or(marked.get("")).copied()).collect();
        let roster = Roster::of_arrivals(numbers).respelled(spellings);
        Ok(Some(Self { time, body, poses, teleports, roster, order: Order::RotationFirst, count: row.cells.len() }))
    }

    /// Seven empty cells say that the body does not exist.
    pub fn pose(&self, row: &Row, columns: &[usize; 7]) -> Result<Option<Pose>> {
        if columns.iter().all(|column| row.cell(*column).is_empty()) {
            return Ok(None);
        }
        let mut numbers = [0.0; 7];
        for (number, column) in numbers.iter_mut().zip(columns) {
            *number = row.number(*column)?;
        }
        Ok(Some(Pose::from_numbers(numbers, self.order)))
    }

    /// Whether the `nth` of a row's bodies jumps into its frame. An error is only worth a warning.
    pub fn jumps(&self, row: &Row, nth: usize) -> Result<bool> {
        let Some(&Some(column)) = self.teleports.get(nth) else { return Ok(false) };
        let cell = row.cell(column);
        match (cell.to_lowercase().as_str(), parse_number(cell)) {
            ("" | "false" | "no", _) | (_, Some(0.0)) => Ok(false),
            ("true" | "yes", _) | (_, Some(1.0)) => Ok(true),
            _ => Err(row.error(format_args!(
                "`{cell:.40}` in column {} is neither 1 nor 0, so it counts as no teleport",
                column + 1
            ))),
        }
    }
}

/// The body that a column such as `ball.teleport` or `teleported3` is about. No name stands for every body.
fn teleported_body(words: &[String]) -> Option<String> {
    let at = words.iter().rposition(|word| word == "teleport" || word == "teleported")?;
    Some([&words[..at], &words[at + 1..]].concat().join(" "))
}

/// A body's name as a column's spells it: all but the words that are not its own, and the marks that join those on.
fn spelling(cell: &str, own_words: &[usize]) -> String {
    const JOINTS: [char; 6] = ['.', '_', ' ', '-', ':', '/'];
    let (cell, mut pieces, mut start) = (without_apostrophe(without_unit(cell)), Vec::new(), 0);
    let piece = |start: usize, end: usize| {
        let piece = if start > 0 { cell[start..end].trim_start_matches(JOINTS) } else { &cell[start..end] };
        if end < cell.len() { piece.trim_end_matches(JOINTS) } else { piece.trim_end() }
    };
    for (_, word) in word_ranges(cell).into_iter().enumerate().filter(|(nth, _)| own_words.binary_search(nth).is_err())
    {
        pieces.push(piece(start, word.start));
        start = word.end;
    }
    pieces.push(piece(start, cell.len()));
    pieces.retain(|piece| piece.contains(char::is_alphanumeric));
    pieces.join(" ")
}

/// Which words of a column name its body, and which of the seven numbers it is: from `qx`, `ball.pos.x`, `rot_w_3` and
/// the like.
fn role(words: &[String]) -> Option<(Vec<usize>, usize)> {
    const POSITION: [&str; 7] = ["p", "t", "pos", "position", "loc", "location", "translation"];
    const ROTATION: [&str; 6] = ["q", "quat", "quaternion", "rot", "rotation", "orientation"];
    const OTHER: [&str; 9] = ["v", "vel", "velocity", "omega", "acc", "acceleration", "force", "torque", "scale"];
    let mut words = Vec::from_iter(words.iter().map(String::as_str).zip(0..));
    if words.iter().any(|(word, _)| OTHER.contains(word)) {
        return None;
    }
    let at = words.iter().rposition(|(word, _)| {
        let kind = word.strip_suffix(['x', 'y', 'z', 'w']);
        kind.is_some_and(|kind| kind.is_empty() || POSITION.contains(&kind) || ROTATION.contains(&kind))
    })?;
    let (word, _) = words.remove(at);
    let (mut kind, axis) = word.split_at(word.len() - 1);
    if let Some(at) =
        words.iter().rposition(|(word, _)| kind.is_empty() && (POSITION.contains(word) || ROTATION.contains(word)))
    {
        kind = words.remove(at).0;
        // As in Blender's `rotation_quaternion_w`.
        words.retain(|(word, _)| !(ROTATION.contains(word) && ROTATION.contains(&kind)));
    }
    let name = format!("{}{axis}", if ROTATION.contains(&kind) { "q" } else { "p" });
    Some((words.iter().map(|(_, nth)| *nth).collect(), NAMES.iter().position(|known| *known == name)?))
}
