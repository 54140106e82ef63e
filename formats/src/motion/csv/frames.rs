//! From the rows of a table to the frames of a recording.

use std::collections::HashMap;

use super::columns::Columns;
use crate::motion::recording::check_frame;
use crate::motion::table::Row;
use crate::motion::{Pose, Recording};
use crate::{Error, Result};

/// Bodies that come and go could make a small table stand for any number of poses.
const MAX_POSES_PER_BYTE: usize = 16;

/// Rows as they come. Bodies are numbered in the order in which they first appear.
#[derive(Default)]
pub(super) struct Frames {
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
    pub fn add(&mut self, columns: &Columns, row: &Row) -> Result<()> {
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

    pub fn finish(self, file_size: usize) -> Result<Recording> {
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
