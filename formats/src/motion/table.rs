//! Rows of cells, as people and spreadsheets save them: split at commas, semicolons, tabs, bars or spaces.

use crate::{Error, Result, text};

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

    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        Error::at_line(self.line, cause)
    }
}

/// A comma is a decimal comma. A number that has a point as well, as a thousands mark would give, is not taken.
fn parse_number(cell: &str) -> Option<f64> {
    cell.parse().ok().or_else(|| cell.replace(',', ".").replace('−', "-").parse().ok())
}

/// Calls `visit` with each row in turn.
pub fn for_each_row(bytes: &[u8], mut visit: impl FnMut(Row) -> Result<()>) -> Result<()> {
    let text = text::decode(bytes);
    let lines = text.lines().rev().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let last_lines: Vec<&str> = lines.take(20).collect();
    let delimiter = delimiter(&last_lines);
    let has_point =
        |line: &&str| line.as_bytes().windows(3).any(|text| matches!(text, [b'0'..=b'9', b'.', b'0'..=b'9']));
    let has_points = delimiter == b',' || 2 * last_lines.iter().copied().filter(has_point).count() > last_lines.len();
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter).trim(csv::Trim::All);
    let (mut reader, mut record) = (builder.from_reader(text.as_bytes()), csv::StringRecord::new());
    let (mut line, mut counted) = (1, 0);
    while reader.read_record(&mut record).map_err(Error::new)? {
        // The reader's own position lies before any empty lines that it skipped.
        let mut start = record.position().map_or(counted, |position| position.byte() as usize);
        start += text.as_bytes()[start..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
        line += text.as_bytes()[counted..start].iter().filter(|byte| **byte == b'\n').count();
        counted = start;

        let cells = record.iter().map(|cell| cell.trim_matches(['"', '\x1a']).to_owned());
        let mut cells: Vec<String> = cells.filter(|cell| delimiter != b' ' || !cell.is_empty()).collect();
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        if cells.first().is_some_and(|first| !is_comment(first)) {
            visit(Row { line, cells, has_points })?;
        }
    }
    Ok(())
}

/// The last of the comments that a file starts with, in cells. NumPy writes a header so, with marks of its own.
pub fn opening_comment(bytes: &[u8]) -> Option<Row> {
    let text = text::decode(bytes);
    let lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    let (line, comment) = lines.take_while(|(_, line)| line.starts_with('#')).last()?;
    let mark = char::from(delimiter(&[comment.trim_start_matches(['#', ' '])]));
    let cells = comment.trim_start_matches('#').split(mark).map(str::trim).filter(|cell| !cell.is_empty());
    Some(Row { line, cells: cells.map(str::to_owned).collect(), has_points: false })
}

/// A spreadsheet's `#REF!` or `#N/A` is a cell that went wrong, and no comment.
fn is_comment(cell: &str) -> bool {
    let is_error = (cell.ends_with(['!', '?']) && !cell.contains(char::is_lowercase)) || cell == "#N/A";
    cell.starts_with('#') && !is_error
}

/// The mark that most of these lines have. A comma counts last, since it may be a decimal comma.
fn delimiter(lines: &[&str]) -> u8 {
    let is_common = |mark: &u8| 2 * lines.iter().filter(|line| line.as_bytes().contains(mark)).count() > lines.len();
    b";\t|, ".iter().copied().find(is_common).unwrap_or(b',')
}
