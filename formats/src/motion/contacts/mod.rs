//! Contact files: a line `time,a,b` for each pair of bodies that touch in each frame.

mod columns;
mod mentions;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use rustc_hash::FxHashMap;

use self::columns::Columns;
use self::mentions::Mentions;
use super::roster::Roster;
use super::table::{Row, Table};
use super::{Recording, Spool};
use crate::{Error, Result};

/// Which bodies touch something in which frames of a recording.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Contacts {
    /// For a body and a run of 64 frames, a bit for each frame.
    touches: FxHashMap<(usize, usize), u64>,
    /// How many lines have a time outside the recording.
    pub outside: usize,
    doubts: Vec<String>,
}

impl Contacts {
    /// Gives each line to the frame nearest its time. A body goes by its name in the recording, or by its number.
    ///
    /// A negative number, or a name that no body has, stands for something that is not recorded.
    pub fn parse(bytes: &[u8], recording: &Recording) -> Result<Self> {
        Self::from_table(bytes, recording.times(), &recording.roster)
    }

    /// As [`parse`](Self::parse), from a file of any size.
    pub fn read(path: &Path, recording: &Spool) -> Result<Self> {
        let file = File::open(path).map_err(Error::new);
        file.and_then(|file| Self::from_table(file, recording.times(), &recording.roster))
            .map_err(|error| error.in_file(path))
    }

    fn from_table(source: impl Read, times: &[f64], roster: &Roster) -> Result<Self> {
        let (table, mut mentions) = (Table::open(source)?, Mentions::new(roster));
        let (comment, mut title, mut second_title) = (table.opening_comment(), None::<Row>, None);
        let (mut columns, mut contacts) = (None, Self::default());
        table.for_each_row(|row| {
            if columns.is_none() && Columns::is_title(&row, title.as_ref(), |cell| mentions.is_name(cell)) {
                second_title = second_title.or(title.as_ref().map(|_| row.line));
                title = Some(row);
                return Ok(());
            }
            let known = columns.map_or_else(|| Columns::of(title.as_ref(), comment.as_ref(), &row), Ok)?;
            contacts.add(&row, columns.insert(known), times, &mut mentions)
        })?;
        // One line of words is the header of an empty list. More, and no contact, is another kind of file.
        if let (Some(line), None) = (second_title, columns) {
            return Err(Error::at_line(line, "expected `time,a,b`"));
        }
        let (bodies, doubts) = mentions.resolve()?;
        let mut touches = FxHashMap::default();
        for ((mention, run), frames) in contacts.touches {
            bodies[mention].into_iter().for_each(|body| *touches.entry((body, run)).or_default() |= frames);
        }
        Ok(Self { touches, doubts, ..contacts })
    }

    /// Until the whole file is read, `touches` holds mentions in place of bodies.
    fn add(&mut self, row: &Row, columns: &Columns, times: &[f64], mentions: &mut Mentions<'_>) -> Result<()> {
        row.check_width(columns.count)?;
        let frame = nearest_frame(times, columns.time.seconds(row)?);
        self.outside += usize::from(frame.is_none());
        for column in columns.bodies {
            let mention = mentions.add(row, column)?;
            if let Some(frame) = frame {
                *self.touches.entry((mention, frame / 64)).or_default() |= 1 << (frame % 64);
            }
        }
        Ok(())
    }

    /// Whether no body touches anything in any frame.
    pub fn is_empty(&self) -> bool {
        self.touches.is_empty()
    }

    /// Whether a line names this body in this frame.
    pub fn is_touching(&self, frame: usize, body: usize) -> bool {
        self.touches.get(&(body, frame / 64)).is_some_and(|frames| frames >> (frame % 64) & 1 != 0)
    }

    /// What the file may not have meant as it was read.
    pub fn doubts(&self) -> &[String] {
        &self.doubts
    }
}

/// `None` for a time that lies outside the frames by more than half a step.
fn nearest_frame(times: &[f64], time: f64) -> Option<usize> {
    let after = times.partition_point(|earlier| *earlier < time).max(1).min(times.len() - 1);
    let before = after.saturating_sub(1);
    let frame = if time - times[before] < times[after] - time { before } else { after };
    ((times[frame] - time).abs() <= 0.501 * (times[after] - times[before]) + 1e-9).then_some(frame)
}
