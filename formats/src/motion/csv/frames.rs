//! From the rows of a table to the frames of a recording.

use std::borrow::Cow;
use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::columns::Columns;
use crate::Result;
use crate::motion::Spool;
use crate::motion::names::{plain, without_apostrophe};
use crate::motion::recording::{check_frame, check_pose};
use crate::motion::roster::Roster;
use crate::motion::spool::Winder;
use crate::motion::table::Row;

/// Rows as they come.
pub(super) struct Frames {
    winder: Winder,
    /// The bodies of a long table, each with its place in the order in which they first appear.
    arrivals: HashMap<String, usize>,
    /// Each name, by its plain form.
    spellings: HashMap<String, String>,
    /// The time of each body's last row.
    latest: Vec<f64>,
    /// On the first cell that says nothing clear of a teleport. The column may be about something else.
    unclear_teleport: Option<String>,
}

impl Frames {
    pub fn new(winder: Winder) -> Self {
        Self { winder, arrivals: HashMap::new(), spellings: HashMap::new(), latest: Vec::new(), unclear_teleport: None }
    }

    pub fn add(&mut self, columns: &Columns, row: &Row) -> Result<()> {
        row.check_width(columns.count)?;
        let time = columns.time.seconds(row)?;
        let poses = columns.poses.iter().map(|cells| columns.pose(row, cells)).collect::<Result<Vec<_>>>()?;
        let first_body = if let Some(name) = columns.body.map(|column| without_apostrophe(row.cell(column))) {
            let body = self.body_named(name).map_err(|fault| row.error(fault))?;
            let checked = poses.iter().flatten().try_for_each(|pose| check_pose(pose).and(self.advance(body, time)));
            checked.map_err(|fault| row.error(format_args!("body `{name:.40}`: {fault}")))?;
            body
        } else {
            if poses.len() == 1 && self.winder.times().last() == Some(&time) {
                let (frame, hint) = (self.winder.times().len(), "if each body has a row, name them in a column `body`");
                return Err(row.error(format_args!("frame {frame}: time stands still at {time}; {hint}")));
            }
            check_frame(self.winder.times(), time, &poses).map_err(|fault| row.error(fault))?;
            0
        };
        self.winder.move_to(time);
        let mut present = poses.into_iter().enumerate().filter_map(|(nth, pose)| Some((nth, pose?)));
        present.try_for_each(|(nth, pose)| {
            let jumps = columns.jumps(row, nth).unwrap_or_else(|fault| {
                self.unclear_teleport.get_or_insert_with(|| fault.to_string());
                false
            });
            self.winder.push_jumping(first_body + nth, pose, jumps)
        })
    }

    fn body_named(&mut self, name: &str) -> std::result::Result<usize, String> {
        // An accent may be stored with its letter or after it.
        let name = &if name.is_ascii() { Cow::from(name) } else { name.nfc().collect() }[..];
        if let Some(body) = self.arrivals.get(name) {
            return Ok(*body);
        }
        if name.is_empty() {
            return Err("the row names no body".to_owned());
        }
        if let Some(other) = self.spellings.insert(plain(name), name.to_owned()) {
            return Err(format!(
                "`{name:.40}` and `{other:.40}` may be one body or two; spell them alike, or further apart"
            ));
        }
        let body = self.arrivals.len();
        self.arrivals.insert(name.to_owned(), body);
        self.latest.push(f64::NEG_INFINITY);
        Ok(body)
    }

    /// The rows of a long table may come in any order, as long as each body's times rise.
    fn advance(&mut self, body: usize, time: f64) -> std::result::Result<(), String> {
        let before = std::mem::replace(&mut self.latest[body], time);
        if before < time { Ok(()) } else { Err(format!("time goes from {before} to {time}")) }
    }

    pub fn finish(self, columns: Columns) -> Result<Spool> {
        let is_long = columns.body.is_some();
        let mut spool =
            self.winder.finish(if is_long { Roster::of_arrivals(self.arrivals) } else { columns.roster })?;
        (spool.is_long, spool.doubts) = (is_long, self.unclear_teleport.into_iter().collect());
        Ok(spool)
    }
}
