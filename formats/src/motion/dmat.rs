//! libigl's DMAT: a line `columns rows`, then the numbers column by column.
//!
//! The binary form has a line `0 0` before that one, and little-endian doubles right after it.

use std::io::{self, Write};

use crate::{Error, Result, text};

/// Numbers, column by column.
#[derive(Clone, Debug, PartialEq)]
pub struct Matrix {
    /// At least 1.
    pub rows: usize,
    pub values: Vec<f64>,
}

impl Matrix {
    pub fn columns(&self) -> impl ExactSizeIterator<Item = &[f64]> {
        self.values.chunks_exact(self.rows)
    }

    pub fn write(&self, out: &mut dyn Write, encoding: Encoding) -> io::Result<()> {
        encoding.write_header(out, self.columns().len(), self.rows)?;
        encoding.write_values(out, &self.values)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Text,
    Binary,
}

impl Encoding {
    pub fn write_header(self, out: &mut dyn Write, columns: usize, rows: usize) -> io::Result<()> {
        writeln!(out, "{}{columns} {rows}", if self == Self::Binary { "0 0\n" } else { "" })
    }

    /// Text has the fewest digits that read back as the same double.
    pub fn write_values(self, out: &mut dyn Write, values: &[f64]) -> io::Result<()> {
        values.iter().try_for_each(|value| match self {
            Self::Text => writeln!(out, "{value:?}"),
            Self::Binary => out.write_all(&value.to_le_bytes()),
        })
    }
}

/// Reads either form. Memory follows the file's size, whatever its header claims.
pub fn parse(bytes: &[u8]) -> Result<Matrix> {
    match split_line(bytes) {
        Some((first, rest)) if header(&first) == Some((0, 0)) => parse_binary(rest),
        _ => parse_text(&text::decode(bytes)),
    }
}

fn split_line(bytes: &[u8]) -> Option<(std::borrow::Cow<'_, str>, &[u8])> {
    let end = bytes.iter().take(100).position(|byte| *byte == b'\n')?;
    Some((String::from_utf8_lossy(&bytes[..end]), &bytes[end + 1..]))
}

fn header(line: &str) -> Option<(usize, usize)> {
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        [columns, rows] => columns.parse().ok().zip(rows.parse().ok()),
        _ => None,
    }
}

const NO_HEADER: &str = "expected the DMAT header: the number of columns, then of rows";

fn parse_binary(bytes: &[u8]) -> Result<Matrix> {
    let (line, data) = split_line(bytes).ok_or_else(|| Error::at_line(2, NO_HEADER))?;
    let size = header(&line).ok_or_else(|| Error::at_line(2, NO_HEADER))?;
    match data.as_chunks() {
        (doubles, []) => matrix(size, doubles.iter().map(|double| f64::from_le_bytes(*double)).collect()),
        _ => Err(Error::new(format_args!(
            "{} bytes are no whole number of doubles: the file is cut off or changed",
            data.len()
        ))),
    }
}

fn parse_text(text: &str) -> Result<Matrix> {
    let lines = text.lines().map(|line| line.split('#').next().unwrap_or_default().trim_matches(is_blank));
    let mut lines = lines.zip(1..).filter(|(line, _)| !line.is_empty());
    let (first, number) = lines.next().ok_or_else(|| Error::new("the file is empty"))?;
    let size = header(first).ok_or_else(|| Error::at_line(number, NO_HEADER))?;
    let mut values = Vec::new();
    for (line, number) in lines {
        for word in line.split_whitespace() {
            let hint = if word.contains(',') { " (DMAT has a decimal point, and no commas)" } else { "" };
            let fault = |_| Error::at_line(number, format_args!("`{word:.40}` is not a number{hint}"));
            // C's printf writes some NaNs as `-nan(ind)`.
            values.push(word.trim_end_matches("(ind)").parse().map_err(fault)?);
        }
    }
    matrix(size, values)
}

/// White space, or the end-of-file mark of old Windows programs.
fn is_blank(character: char) -> bool {
    character.is_whitespace() || character == '\x1a'
}

fn matrix((columns, rows): (usize, usize), values: Vec<f64>) -> Result<Matrix> {
    if columns.checked_mul(rows) != Some(values.len()) {
        let found = values.len();
        return Err(Error::new(format_args!(
            "the header promises {columns} columns of {rows} rows, but {found} numbers follow"
        )));
    }
    if values.is_empty() { Err(Error::new("the matrix is empty")) } else { Ok(Matrix { rows, values }) }
}
