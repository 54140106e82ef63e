//! Which columns of a contact file hold the time and the two bodies.

use crate::Result;
use crate::motion::names::find;
use crate::motion::table::Row;
use crate::motion::time_column::{TimeColumn, unreadable_time};

const FIRST_BODY: [&str; 9] = ["a", "bodya", "body1", "objecta", "object1", "namea", "name1", "ida", "id1"];
const SECOND_BODY: [&str; 9] = ["b", "bodyb", "body2", "objectb", "object2", "nameb", "name2", "idb", "id2"];

/// Where a row's values are.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    pub time: TimeColumn,
    pub bodies: [usize; 2],
    pub count: usize,
}

impl Columns {
    /// A row with two numbers or bodies is a contact, however the rest of it is spelt. So is one under a header.
    pub fn is_title(row: &Row, above: Option<&Row>, is_body: impl Fn(&str) -> bool) -> bool {
        let time_in = |row: &Row| TimeColumn::find(row).ok().flatten().filter(|_| filled(row).len() >= 3);
        let is_number = |column: usize| row.number(column).is_ok();
        if is_number(0) || above.and_then(time_in).is_some_and(|time| is_number(time.column)) {
            return false;
        }
        let columns = || 0..row.cells.len();
        // A header's `a` and `b` may be the names of bodies too.
        let may_be_named = columns().any(is_number) || above.and_then(time_in).is_some() || !Self::is_header(row);
        columns().filter(|&column| is_number(column) || (may_be_named && is_body(row.cell(column)))).count() < 2
    }

    fn is_header(row: &Row) -> bool {
        !matches!(TimeColumn::find(row), Ok(None)) || unreadable_time(row).is_some()
    }

    /// From a `title` or an opening `comment` that names the time, or else from the `first` row, as `time,a,b`.
    pub fn of(title: Option<&Row>, comment: Option<&Row>, first: &Row) -> Result<Self> {
        let is_as_wide = |header: &&Row| header.cells.len() == first.cells.len();
        if let Some(header) = title.filter(|title| filled(title).len() >= 3) {
            if let Some(columns) = Self::named(header)? {
                return Ok(columns);
            }
            if let Some(error) = title.filter(is_as_wide).and_then(unreadable_time) {
                return Err(error);
            }
        }
        // A comment may be any remark, so its faults are none.
        if let Some(columns) = comment.filter(is_as_wide).and_then(|comment| Self::named(comment).ok()?) {
            return Ok(columns);
        }
        let [time, a, b] = match filled(first)[..] {
            [time, a, b] => [time, a, b],
            _ if first.cells.len() == 3 => [0, 1, 2],
            ref cells => {
                return Err(first.error(format_args!("expected `time,a,b`, but this row has {} cells", cells.len())));
            }
        };
        Ok(Self { time: TimeColumn::of_seconds(time), bodies: [a, b], count: b + 1 })
    }

    fn named(header: &Row) -> Result<Option<Self>> {
        let Some(time) = TimeColumn::find(header)? else { return Ok(None) };
        let others = Vec::from_iter(filled(header).into_iter().filter(|column| *column != time.column));
        match (find(header, &FIRST_BODY).zip(find(header, &SECOND_BODY)), &others[..]) {
            (Some((a, b)), _) | (None, &[a, b]) => Ok(Some(Self { time, bodies: [a, b], count: header.cells.len() })),
            _ => Err(header.error("expected columns named `a` and `b` for the two bodies")),
        }
    }
}

fn filled(row: &Row) -> Vec<usize> {
    (0..row.cells.len()).filter(|column| !row.cell(*column).is_empty()).collect()
}
