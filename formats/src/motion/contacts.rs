//! Contact files: a line `time,a,b` for each pair of bodies that touch in each frame.

use super::Recording;
use super::names::{find, time_column};
use super::table::{Row, for_each_row};
use crate::Result;

/// Which bodies touch something in which frames of a recording.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Contacts {
    /// Frame and body, sorted.
    touches: Vec<(usize, usize)>,
    /// How many lines have a time outside the recording.
    pub outside: usize,
}

impl Contacts {
    /// Gives each line to the frame nearest its time. A negative number stands for something that is not recorded.
    pub fn parse(bytes: &[u8], recording: &Recording) -> Result<Self> {
        let (mut contacts, mut titles, mut columns) = (Self::default(), Vec::new(), None);
        for_each_row(bytes, |row| {
            if columns.is_none() && is_title(&row) {
                titles.push(row);
                return Ok(());
            }
            let known = columns.map_or_else(|| Columns::of(titles.last(), &row), Ok)?;
            contacts.add(&row, columns.insert(known), recording)
        })?;
        // One line of words is the header of an empty list. More, and no contact, is another kind of file.
        if let ([_, second, ..], None) = (&titles[..], columns) {
            return Err(second.error("expected `time,a,b`"));
        }
        contacts.touches.sort_unstable();
        contacts.touches.dedup();
        Ok(contacts)
    }

    fn add(&mut self, row: &Row, columns: &Columns, recording: &Recording) -> Result<()> {
        if row.cells.len() > columns.count {
            return Err(row.error(format_args!("this row has {} cells, not {}", row.cells.len(), columns.count)));
        }
        let time = row.number(columns.time)?;
        if !time.is_finite() {
            return Err(row.error(format_args!("the time is {time}")));
        }
        let frame = nearest_frame(recording.times(), time);
        self.outside += usize::from(frame.is_none());
        for body in [row.number(columns.bodies[0])?, row.number(columns.bodies[1])?] {
            let bodies = recording.bodies();
            if body.fract() != 0.0 || body >= bodies as f64 {
                return Err(
                    row.error(format_args!("there is no body {body}: the recording has {bodies}, numbered from 0"))
                );
            }
            self.touches.extend(frame.filter(|_| body >= 0.0).map(|frame| (frame, body as usize)));
        }
        Ok(())
    }

    /// Whether no body touches anything in any frame.
    pub fn is_empty(&self) -> bool {
        self.touches.is_empty()
    }

    /// Whether a line names this body in this frame.
    pub fn is_touching(&self, frame: usize, body: usize) -> bool {
        self.touches.binary_search(&(frame, body)).is_ok()
    }
}

/// A row with two numbers is a contact, however the rest of it is spelt.
fn is_title(row: &Row) -> bool {
    (0..row.cells.len()).filter(|column| row.number(*column).is_ok()).count() < 2 && row.number(0).is_err()
}

/// Where a row's values are.
#[derive(Clone, Copy)]
struct Columns {
    time: usize,
    bodies: [usize; 2],
    count: usize,
}

impl Columns {
    /// From a header that names the time, or else from the `first` row, as `time,a,b`.
    fn of(header: Option<&Row>, first: &Row) -> Result<Self> {
        let filled = |row: &Row| Vec::from_iter((0..row.cells.len()).filter(|column| !row.cell(*column).is_empty()));
        if let Some(header) = header
            && let Some(time) = time_column(header)?
        {
            let named = find(header, &["a", "bodya", "body1"]).zip(find(header, &["b", "bodyb", "body2"]));
            let others = Vec::from_iter(filled(header).into_iter().filter(|column| *column != time));
            return match (named, &others[..]) {
                (Some((a, b)), _) | (None, &[a, b]) => Ok(Self { time, bodies: [a, b], count: header.cells.len() }),
                _ => Err(header.error("expected columns named `a` and `b` for the two bodies")),
            };
        }
        match filled(first)[..] {
            [time, a, b] => Ok(Self { time, bodies: [a, b], count: b + 1 }),
            _ if first.cells.len() == 3 => Ok(Self { time: 0, bodies: [1, 2], count: 3 }),
            ref cells => Err(first.error(format_args!("expected `time,a,b`, but this row has {} cells", cells.len()))),
        }
    }
}

/// `None` for a time that lies outside the frames by more than half a step.
fn nearest_frame(times: &[f64], time: f64) -> Option<usize> {
    let after = times.partition_point(|earlier| *earlier < time).max(1).min(times.len() - 1);
    let before = after.saturating_sub(1);
    let frame = if time - times[before] < times[after] - time { before } else { after };
    ((times[frame] - time).abs() <= 0.501 * (times[after] - times[before]) + 1e-9).then_some(frame)
}
