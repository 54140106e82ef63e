//! Recordings as tables.
//!
//! A *wide* table has a row for each frame, and a *long* one a row for each body in each frame, with a `body` column.
//! A header names the columns, in any order. Without one, a row is the time and then seven numbers for each body.

mod columns;
mod frames;

use std::io::{self, Write};

use self::columns::{Columns, NAMES, unknown_header};
use self::frames::Frames;
use super::table::{Row, for_each_row, opening_comment};
use super::{Order, Pose, Recording};
use crate::Result;

/// Reads a table. `order` counts only if it has no header.
pub fn parse(bytes: &[u8], order: Order) -> Result<Recording> {
    let (mut columns, mut title): (Option<Columns>, Option<Row>) = (None, None);
    let mut frames = Frames::default();
    for_each_row(bytes, |row| {
        if columns.is_none() && title.is_none() && !Columns::is_header(&row) {
            title = opening_comment(bytes).filter(Columns::is_header);
            columns = title.as_ref().map(Columns::named).transpose()?.flatten();
        }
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
