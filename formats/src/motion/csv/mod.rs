//! Recordings as tables.
//!
//! A *wide* table has a row for each frame, and a *long* one a row for each body in each frame, with a `body` column.
//! A header names the columns, in any order. Without one, a row is the time and then seven numbers for each body.

use std::collections::HashMap;
use std::io::{self, Write};

use super::recording::check_frame;
use super::table::{Row, for_each_row};
use super::{Order, Pose, Recording};
use crate::{Error, Result};

/// The names of a body's numbers, in the order of [`Order::RotationFirst`].
const NAMES: [&str; 7] = ["qx", "qy", "qz", "qw", "px", "py", "pz"];
/// Bodies that come and go could make a small table stand for any number of poses.
const MAX_POSES_PER_BYTE: usize = 16;

/// Where a row's values are.
struct Columns {
    time: usize,
    /// The column that names the row's body, in a long table.
    body: Option<usize>,
    poses: Vec<[usize; 7]>,
    order: Order,
    count: usize,
}

/// Reads a table. `order` counts only if it has no header.
pub fn parse(bytes: &[u8], order: Order) -> Result<Recording> {
    let (mut columns, mut title): (Option<Columns>, Option<Row>) = (None, None);
    let mut frames = Frames::default();
    for_each_row(bytes, |row| {
        if columns.is_none() {
            if !row.is_numbers() {
                (columns, title) = (Columns::named(&row)?, Some(row));
                return Ok(());
            }
            columns = Some(Columns::unnamed(&row, title.as_ref(), order)?);
        }
        columns.as_ref().map_or(Ok(()), |columns| frames.add(columns, &row))
    })?;
    match (columns, title) {
        (None, Some(title)) => Err(unknown_header(&title)),
        _ => frames.finish(bytes.len()),
    }
}

fn unknown_header(row: &Row) -> Error {
    row.error("expected a header that names `time`, and `px py pz qx qy qz qw` for each body")
}

impl Columns {
    fn unnamed(row: &Row, title: Option<&Row>, order: Order) -> Result<Self> {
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
        Ok(Self { time: 0, body: None, poses, order, count })
    }

    /// The columns that a header names, or `None` if the row is a title.
    fn named(row: &Row) -> Result<Option<Self>> {
        let names: Vec<Vec<String>> = row.cells.iter().map(|cell| words(cell)).collect();
        let find =
            |known: &[&str]| known.iter().find_map(|known| names.iter().position(|name| name.concat() == *known));
        let Some(time) = find(&["time", "t", "seconds", "times", "timestamp"]) else { return Ok(None) };
        if let Some(unit) = unit(row.cell(time)).filter(|unit| !["s", "sec", "seconds"].contains(&unit.as_str())) {
            return Err(row.error(format_args!("times must be in seconds, not in `{unit:.20}`")));
        }

        let (mut numbers, mut bodies) = (HashMap::new(), Vec::<(String, [Option<usize>; 7])>::new());
        for (column, (body, nth)) in names.iter().enumerate().filter_map(|(column, name)| Some((column, role(name)?))) {
            let number = *numbers.entry(body.clone()).or_insert(bodies.len());
            if number == bodies.len() {
                bodies.push((body, [None; 7]));
            }
            if bodies[number].1[nth].replace(column).is_some() {
                return Err(row.error(format_args!("the column `{:.40}` repeats an earlier one", row.cell(column))));
            }
        }
        let complete = |(body, columns): &(String, [Option<usize>; 7])| match columns.iter().position(Option::is_none) {
            Some(nth) => Err(row.error(format_args!("no column is `{}`", format!("{body:.40} {}", NAMES[nth]).trim()))),
            None => Ok(columns.map(Option::unwrap_or_default)),
        };
        let poses = bodies.iter().map(complete).collect::<Result<Vec<_>>>()?;
        let body = find(&["body", "bodyid", "object", "objectid", "name", "id"]).filter(|_| poses.len() == 1);
        let (order, count) = (Order::RotationFirst, row.cells.len());
        Ok((!poses.is_empty()).then_some(Self { time, body, poses, order, count }))
    }

    /// Seven empty cells say that the body does not exist.
    fn pose(&self, row: &Row, columns: &[usize; 7]) -> Result<Option<Pose>> {
        if columns.iter().all(|column| row.cell(*column).is_empty()) {
            return Ok(None);
        }
        let mut numbers = [0.0; 7];
        for (number, column) in numbers.iter_mut().zip(columns) {
            *number = row.number(*column)?;
        }
        Ok(Some(Pose::from_numbers(numbers, self.order)))
    }
}

/// The runs of letters and of digits in a column's name, in lower case and without a unit in brackets.
fn words(name: &str) -> Vec<String> {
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

/// The body that a column is about, and which of its seven numbers: from `qx`, `ball.pos.x`, `rot_w_3` and the like.
fn role(words: &[String]) -> Option<(String, usize)> {
    const POSITION: [&str; 6] = ["p", "pos", "position", "loc", "location", "translation"];
    const ROTATION: [&str; 6] = ["q", "quat", "quaternion", "rot", "rotation", "orientation"];
    const OTHER: [&str; 9] = ["v", "vel", "velocity", "omega", "acc", "acceleration", "force", "torque", "scale"];
    let mut words: Vec<&str> = words.iter().map(String::as_str).collect();
    if words.iter().any(|word| OTHER.contains(word)) {
        return None;
    }
    let at = words.iter().rposition(|word| {
        let kind = word.strip_suffix(['x', 'y', 'z', 'w']);
        kind.is_some_and(|kind| kind.is_empty() || POSITION.contains(&kind) || ROTATION.contains(&kind))
    })?;
    let word = words.remove(at);
    let (mut kind, axis) = word.split_at(word.len() - 1);
    if let Some(at) =
        words.iter().rposition(|word| kind.is_empty() && (POSITION.contains(word) || ROTATION.contains(word)))
    {
        kind = words.remove(at);
    }
    let name = format!("{}{axis}", if ROTATION.contains(&kind) { "q" } else { "p" });
    Some((words.join(" "), NAMES.iter().position(|known| *known == name)?))
}

/// Rows as they come. Bodies are numbered in the order in which they first appear.
#[derive(Default)]
struct Frames {
    times: Vec<f64>,
    /// Frame, body, line and pose.
    poses: Vec<(usize, usize, usize, Option<Pose>)>,
    names: HashMap<String, usize>,
    /// Each name, by its form without capitals or a full stop.
    spellings: HashMap<String, String>,
    /// The table is long, and its rows may come in any order.
    is_long: bool,
    bodies: usize,
}

impl Frames {
    fn add(&mut self, columns: &Columns, row: &Row) -> Result<()> {
        if row.cells.len() > columns.count {
            return Err(row.error(format_args!("this row has {} cells, not {}", row.cells.len(), columns.count)));
        }
        let (time, frame) = (row.number(columns.time)?, self.times.len());
        let poses = columns.poses.iter().map(|cells| columns.pose(row, cells)).collect::<Result<Vec<_>>>()?;
        let first_body = match columns.body.map(|column| row.cell(column)) {
            Some("") => return Err(row.error("the row names no body")),
            Some(_) if !time.is_finite() => return Err(row.error(format_args!("the time is {time}"))),
            Some(name) => self.body_named(name).map_err(|fault| row.error(fault))?,
            None => {
                check_frame(self.times.last().copied(), time, &poses)
                    .map_err(|fault| row.error(format!("frame {frame}{fault}")))?;
                0
            }
        };
        (self.is_long, self.bodies) = (columns.body.is_some(), self.bodies.max(first_body + poses.len()));
        self.poses.extend(
            (first_body..)
                .zip(poses)
                .filter(|(_, pose)| pose.is_some())
                .map(|(body, pose)| (frame, body, row.line, pose)),
        );
        self.times.push(time);
        Ok(())
    }

    fn body_named(&mut self, name: &str) -> std::result::Result<usize, String> {
        if let Some(body) = self.names.get(name) {
            return Ok(*body);
        }
        let plain = name.trim_end_matches(|last: char| last == '.' || last.is_control()).to_lowercase();
        if let Some(other) = self.spellings.insert(plain, name.to_owned()) {
            return Err(format!(
                "`{name:.40}` and `{other:.40}` may be one body or two; spell them alike, or further apart"
            ));
        }
        let body = self.names.len();
        self.names.insert(name.to_owned(), body);
        Ok(body)
    }

    fn finish(self, file_size: usize) -> Result<Recording> {
        let mut times = self.times.clone();
        if self.is_long {
            times.sort_by(f64::total_cmp);
            times.dedup();
        }
        let count = times.len().saturating_mul(self.bodies);
        if count > (file_size * MAX_POSES_PER_BYTE).min(1 << 23).max(self.poses.len() * 4) {
            let (frames, bodies) = (times.len(), self.bodies);
            return Err(Error::new(format_args!(
                "{frames} different times for {bodies} bodies leave nearly every frame empty"
            )));
        }
        // Bodies that are named by the numbers from 0 keep those numbers, which a contact file may use.
        let mut numbers: Vec<usize> = (0..self.bodies).collect();
        if self.is_long && numbers.iter().all(|number| self.names.contains_key(&number.to_string())) {
            (0..self.bodies).for_each(|number| numbers[self.names[&number.to_string()]] = number);
        }
        let (mut poses, mut latest) = (vec![None; count], vec![f64::NEG_INFINITY; self.bodies]);
        for (row, body, line, pose) in self.poses {
            let (time, body) = (self.times[row], numbers[body]);
            let frame = times.partition_point(|earlier| *earlier < time);
            let before = std::mem::replace(&mut latest[body], time);
            if time <= before {
                return Err(Error::at_line(
                    line,
                    format_args!("frame {frame}, body {body}: time goes from {before} to {time}"),
                ));
            }
            poses[frame * self.bodies + body] = pose;
        }
        Recording::new(times, poses)
    }
}

/// Writes the header of a wide table.
pub fn write_header(out: &mut dyn Write, bodies: usize, order: Order) -> io::Result<()> {
    let mut names = NAMES;
    names.rotate_left(if order == Order::PositionFirst { 4 } else { 0 });
    write!(out, "time")?;
    (0..bodies).try_for_each(|body| names.iter().try_for_each(|name| write!(out, ",{name}{body}")))?;
    writeln!(out)
}

/// Writes a row of a wide table.
pub fn write_frame(out: &mut dyn Write, time: f64, poses: &[Option<Pose>], order: Order) -> io::Result<()> {
    write!(out, "{time:?}")?;
    poses.iter().try_for_each(|pose| match pose {
        Some(pose) => pose.to_numbers(order).iter().try_for_each(|number| write!(out, ",{number:?}")),
        None => write!(out, ",,,,,,,"),
    })?;
    writeln!(out)
}
