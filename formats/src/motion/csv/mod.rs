//! Recordings as tables.
//!
//! A *wide* table has a row for each frame, and a *long* one a row for each body in each frame, with a `body` column.
//! A header names the columns, in any order. Without one, a row is the time and then seven numbers for each body.

mod columns;
mod frames;
mod writer;

use std::io::Read;

use self::columns::{Columns, unknown_header};
use self::frames::Frames;
pub use self::writer::{Writer, write_frame, write_header};
use super::spool::Winder;
use super::table::{Row, Table, parse_number};
use super::{Order, Recording, Spool};
use crate::{Error, Result};

/// Reads a table. `order` counts only if it has no header.
pub fn parse(bytes: &[u8], order: Order) -> Result<Recording> {
    Recording::unwind(wind(bytes, order, Winder::new(usize::MAX))?)
}

pub(super) fn wind(source: impl Read, order: Order, winder: Winder) -> Result<Spool> {
    let table = Table::open(source)?;
    let mut head = Head { comment: table.opening_comment().filter(Columns::is_header), title: None, order };
    let (mut columns, mut frames) = (None, Frames::new(winder));
    table.for_each_row(|row| match &columns {
        Some(columns) => frames.add(columns, &row),
        None => {
            let first_data;
            (columns, first_data) = head.take(row)?;
            columns.as_ref().zip(first_data).map_or(Ok(()), |(columns, row)| frames.add(columns, &row))
        }
    })?;
    match (columns, head.title) {
        (Some(columns), _) => frames.finish(columns),
        (None, Some(title)) => Err(unknown_header(&title)),
        (None, None) => Err(Error::new("the recording has no frame, or no body")),
    }
}

/// What stands above the data.
struct Head {
    /// An opening comment that reads like a header.
    comment: Option<Row>,
    /// The row that is most like a header so far, which is to blame if none follows.
    title: Option<Row>,
    order: Order,
}

impl Head {
    /// Takes in a row. Gives the columns once they are known, and the row back if it is data.
    fn take(&mut self, row: Row) -> Result<(Option<Columns>, Option<Row>)> {
        if let Some(comment) = self.comment.take().filter(|_| !Columns::is_header(&row)) {
            if let Some(columns) = Columns::named(&comment)? {
                return Ok((Some(columns), Some(row)));
            }
            self.title = Some(comment);
        }
        if row.is_numbers() {
            return Ok((Some(Columns::unnamed(&row, self.title.as_ref(), self.order)?), Some(row)));
        }
        let has_pose = row.cells.iter().filter(|cell| parse_number(cell).is_some()).count() >= 7;
        match (Columns::named(&row)?, &self.title) {
            (Some(columns), _) => return Ok((Some(columns), None)),
            (None, Some(title)) if has_pose && title.cells.len() >= 8 => return Err(unknown_header(title)),
            (None, Some(title)) if Columns::is_header(title) && !Columns::is_header(&row) => {}
            _ => self.title = Some(row),
        }
        Ok((None, None))
    }
}
