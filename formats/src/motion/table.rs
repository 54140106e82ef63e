//! Rows of cells, as people and spreadsheets save them: split at commas, semicolons, tabs, bars or spaces.

use std::io::{self, Read};

use crate::pieces::pieces;
use crate::{Error, Result};

/// The marks of a table are told from this many lines, which lie past any title.
const SAMPLE_LINES: usize = 20;

/// A row that is neither empty nor a comment, without the empty cells at its end.
pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
    /// Whether the file's numbers have decimal points, so that a comma in one may mark thousands.
    has_points: bool,
}

impl Row {
    /// The text of a cell; empty past the end of the row.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// Whether this is data, and no header or title.
    pub fn is_numbers(&self) -> bool {
        self.cells.iter().all(|cell| cell.is_empty() || parse_number(cell).is_some())
    }

    pub fn number(&self, column: usize) -> Result<f64> {
        let (cell, column) = (self.cell(column), column + 1);
        if self.has_points && cell.contains(',') && parse_number(cell).is_some() {
            return Err(self.error(format_args!(
                "`{cell:.40}` in column {column} could be a fraction or thousands; write it with a point"
            )));
        }
        parse_number(cell).ok_or_else(|| match cell {
            "" => self.error(format_args!("column {column} is empty")),
            _ => self.error(format_args!("`{cell:.40}` in column {column} is not a number")),
        })
    }

    pub fn check_width(&self, most: usize) -> Result<()> {
        let width = self.cells.len();
        if width <= most { Ok(()) } else { Err(self.error(format_args!("this row has {width} cells, not {most}"))) }
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        Error::at_line(self.line, cause)
    }
}

/// A comma is a decimal comma. A number that has a point as well, as a thousands mark would give, is not taken.
pub fn parse_number(cell: &str) -> Option<f64> {
    cell.parse().ok().or_else(|| cell.replace(',', ".").replace('−', "-").parse().ok())
}

/// A table of any size, of which only the head is in memory.
pub struct Table<'a> {
    /// The text that is read, and how much of it is passed on.
    piece: io::Cursor<String>,
    rest: Box<dyn Iterator<Item = Result<String>> + 'a>,
}

impl<'a> Table<'a> {
    pub fn open(source: impl Read + 'a) -> Result<Self> {
        let (mut rest, mut head, mut lines) = (Box::new(pieces(source)), String::new(), 0);
        while lines < SAMPLE_LINES
            && let Some(piece) = rest.next().transpose()?
        {
            lines += content_lines(&piece).take(SAMPLE_LINES).count();
            head += &piece;
        }
        Ok(Self { piece: io::Cursor::new(head), rest })
    }

    /// The last of the comments that a file starts with, in cells. NumPy writes a header so, with marks of its own.
    pub fn opening_comment(&self) -> Option<Row> {
        let lines = (1..).zip(self.piece.get_ref().lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
        let (line, comment) = lines.take_while(|(_, line)| line.starts_with('#')).last()?;
        let mark = delimiter(&[comment.trim_start_matches(['#', ' '])]);
        let mut cells = cells(comment.trim_start_matches('#').split(char::from(mark)), mark);
        cells.retain(|cell| !cell.is_empty());
        Some(Row { line, cells, has_points: false })
    }

    /// Calls `visit` with each row in turn.
    pub fn for_each_row(self, mut visit: impl FnMut(Row) -> Result<()>) -> Result<()> {
        let sample = Vec::from_iter(content_lines(self.piece.get_ref()).rev().take(SAMPLE_LINES));
        let delimiter = delimiter(&sample);
        let has_point =
            |line: &&str| line.as_bytes().windows(3).any(|text| matches!(text, [b'0'..=b'9', b'.', b'0'..=b'9']));
        let has_points = delimiter == b',' || 2 * sample.iter().copied().filter(has_point).count() > sample.len();
        let mut reader =
            csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(self);
        let mut record = csv::StringRecord::new();
        while reader.read_record(&mut record).map_err(Error::new)? {
            // The record's own position lies before any empty lines that were skipped, so count back from its end.
            let counted_back = reader.position().line() - 1 - record.as_slice().matches('\n').count() as u64;
            let line = counted_back.max(record.position().map_or(1, csv::Position::line)) as usize;
            let cells = cells(record.iter(), delimiter);
            if cells.first().is_some_and(|first| !is_comment(first)) {
                visit(Row { line, cells, has_points })?;
            }
        }
        Ok(())
    }
}

impl Read for Table<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.piece.position() == self.piece.get_ref().len() as u64 {
            self.piece = io::Cursor::new(self.rest.next().transpose().map_err(io::Error::other)?.unwrap_or_default());
        }
        self.piece.read(buffer)
    }
}

fn content_lines(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// The cells of a row without their padding, and without the empty ones at its end.
fn cells<'a>(fields: impl Iterator<Item = &'a str>, delimiter: u8) -> Vec<String> {
    let mut cells = Vec::<String>::new();
    for field in fields.map(|field| field.trim().trim_matches('\x1a')) {
        // Quotes that follow padding are still there.
        let field = if field.starts_with('"') && field.ends_with('"') { field.trim_matches('"') } else { field };
        match cells.last_mut() {
            // Between spaces, the unit in `time (ms)` is no column of its own.
            Some(name) if delimiter == b' ' && field.starts_with(['(', '[']) && field.ends_with([')', ']']) => {
                name.extend([" ", field]);
            }
            _ if delimiter == b' ' && field.is_empty() => {}
            _ => cells.push(field.to_owned()),
        }
    }
    cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
    cells
}

/// A spreadsheet's `#REF!` or `#N/A` is a cell that went wrong, and no comment.
fn is_comment(cell: &str) -> bool {
    let is_error = (cell.ends_with(['!', '?']) && !cell.contains(char::is_lowercase)) || cell == "#N/A";
    cell.starts_with('#') && !is_error
}

/// The mark that most of these lines have outside quotes. A comma counts last, since it may be a decimal comma.
fn delimiter(lines: &[&str]) -> u8 {
    let has = |line: &str, mark: u8| {
        let are_paired = line.matches('"').count().is_multiple_of(2);
        line.split('"').step_by(if are_paired { 2 } else { 1 }).any(|text| text.as_bytes().contains(&mark))
    };
    let is_common = |mark: &u8| 2 * lines.iter().filter(|line| has(line, *mark)).count() > lines.len();
    b";\t|, ".iter().copied().find(is_common).unwrap_or(b',')
}
