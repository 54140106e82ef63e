//! Contact files: a line `time,a,b` for each pair of bodies that touch in each frame.

use super::Recording;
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
        let (mut contacts, mut titles) = (Self::default(), Some(Vec::new()));
        for_each_row(bytes, |row| match &mut titles {
            Some(titles) if is_title(&row) => {
                titles.push(row);
                Ok(())
            }
            _ => {
                titles = None;
                contacts.add(&row, recording)
            }
        })?;
        // One line of words is the header of an empty list. More, and no contact, is another kind of file.
        if let Some([_, second, ..]) = titles.as_deref() {
            return Err(second.error("expected `time,a,b`"));
        }
        contacts.touches.sort_unstable();
        contacts.touches.dedup();
        Ok(contacts)
    }

    fn add(&mut self, row: &Row, recording: &Recording) -> Result<()> {
        let time = row.number(0)?;
        if row.cells.len() != 3 || !time.is_finite() {
            return Err(row.error("expected `time,a,b`"));
        }
        let frame = nearest_frame(recording.times(), time);
        self.outside += usize::from(frame.is_none());
        for body in [row.number(1)?, row.number(2)?] {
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

    pub fn is_touching(&self, frame: usize, body: usize) -> bool {
        self.touches.binary_search(&(frame, body)).is_ok()
    }
}

/// A row that names two bodies is a contact, however its time is spelt.
fn is_title(row: &Row) -> bool {
    row.number(0).is_err() && (row.number(1).is_err() || row.number(2).is_err())
}

/// `None` for a time that lies outside the frames by more than half a step.
fn nearest_frame(times: &[f64], time: f64) -> Option<usize> {
    let after = times.partition_point(|earlier| *earlier < time).max(1).min(times.len() - 1);
    let before = after.saturating_sub(1);
    let frame = if time - times[before] < times[after] - time { before } else { after };
    ((times[frame] - time).abs() <= 0.501 * (times[after] - times[before]) + 1e-9).then_some(frame)
}
