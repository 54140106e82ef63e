//! libigl's DMAT: a line `columns rows`, then the numbers column by column.
//!
//! The binary form has a line `0 0` before that one, and little-endian doubles right after it.

use std::io::{self, Read, Write};

use super::recording::{check_frame, check_pose, check_rows};
use super::roster::Roster;
use super::spool::Winder;
use super::{Order, Pose, Spool};
use crate::pieces::pieces;
use crate::{Error, Result};

/// Each line of a binary file's header is shorter than this.
const MAX_HEADER_LINE: usize = 100;
/// Doubles are read this many bytes at a time.
const BLOCK_BYTES: u64 = 1 << 16;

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
    let mut values = Vec::new();
    let rows = for_each_number(bytes, |_, _, value| values.push(value))?;
    Ok(Matrix { rows, values })
}

/// Reads a recording: each column is a frame's time, then seven numbers for each body.
pub(super) fn wind(source: impl Read, order: Order, mut winder: Winder) -> Result<Spool> {
    let (mut row, mut numbers, mut first_line, mut wound) = (0, [0.0; 7], None, Ok(()));
    let mut take = |rows: usize, line: Option<usize>, value: f64| {
        let at =
            |line: Option<usize>, fault| line.map_or_else(|| Error::new(&fault), |line| Error::at_line(line, &fault));
        if row == 0 {
            check_rows(rows)?;
            check_frame(winder.times(), value, &[]).map_err(|fault: String| at(line, fault))?;
            winder.move_to(value);
        } else {
            let (body, nth) = ((row - 1) / 7, (row - 1) % 7);
            numbers[nth] = value;
            // A fault is at the number that is not finite, or else where its pose starts.
            first_line = if nth == 0 || !value.is_finite() { line } else { first_line };
            if nth == 6 {
                let (frame, pose) = (winder.times().len() - 1, Pose::from_numbers(numbers, order));
                check_pose(&pose).map_err(|fault| at(first_line, format!("frame {frame}, body {body}: {fault}")))?;
                winder.push(body, pose)?;
            }
        }
        row = if row + 1 == rows { 0 } else { row + 1 };
        Ok(())
    };
    // A wrong count puts numbers in the wrong rows, so it is the fault to name first.
    let rows = for_each_number(source, |rows, line, value| {
        if wound.is_ok() {
            wound = take(rows, line, value);
        }
    })?;
    wound.and_then(|()| winder.finish(Roster::unnamed(rows / 7)))
}

/// Calls `visit` with the header's count of rows, a number's line if it is text, and that number. Gives the rows.
fn for_each_number(mut source: impl Read, mut visit: impl FnMut(usize, Option<usize>, f64)) -> Result<usize> {
    let (mut head, mut found) = (Vec::new(), 0);
    source.by_ref().take(2 * MAX_HEADER_LINE as u64).read_to_end(&mut head).map_err(Error::new)?;
    let visit = |rows, line, value| {
        found += 1;
        visit(rows, line, value);
    };
    let (columns, rows) = match split_line(&head) {
        Some((first, rest)) if header(&first) == Some((0, 0)) => read_binary(rest, source, visit),
        _ => read_text(head.chain(source), visit),
    }?;
    if columns.checked_mul(rows) != Some(found) {
        return Err(Error::new(format_args!(
            "the header promises {columns} columns of {rows} rows, but {found} numbers follow"
        )));
    }
    if found == 0 { Err(Error::new("the matrix is empty")) } else { Ok(rows) }
}

fn split_line(bytes: &[u8]) -> Option<(std::borrow::Cow<'_, str>, &[u8])> {
    let end = bytes.iter().take(MAX_HEADER_LINE).position(|byte| *byte == b'\n')?;
    Some((String::from_utf8_lossy(&bytes[..end]), &bytes[end + 1..]))
}

fn header(line: &str) -> Option<(usize, usize)> {
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        [columns, rows] => columns.parse().ok().zip(rows.parse().ok()),
        _ => None,
    }
}

const NO_HEADER: &str = "expected the DMAT header: the number of columns, then of rows";

/// `head` starts with the second line. Gives the columns and rows that it promises.
fn read_binary(
    head: &[u8],
    rest: impl Read,
    mut visit: impl FnMut(usize, Option<usize>, f64),
) -> Result<(usize, usize)> {
    let (line, data) = split_line(head).ok_or_else(|| Error::at_line(2, NO_HEADER))?;
    let (columns, rows) = header(&line).ok_or_else(|| Error::at_line(2, NO_HEADER))?;
    let (mut source, mut block, mut bytes) = (data.chain(rest), Vec::new(), 0);
    while source.by_ref().take(BLOCK_BYTES).read_to_end(&mut block).map_err(Error::new)? > 0 {
        block.as_chunks().0.iter().for_each(|double| visit(rows, None, f64::from_le_bytes(*double)));
        bytes += block.len() as u64;
        block.clear();
    }
    if !bytes.is_multiple_of(8) {
        return Err(Error::new(format_args!(
            "{bytes} bytes are no whole number of doubles: the file is cut off or changed"
        )));
    }
    Ok((columns, rows))
}

/// Gives the columns and rows that the header promises.
fn read_text(source: impl Read, mut visit: impl FnMut(usize, Option<usize>, f64)) -> Result<(usize, usize)> {
    let (mut size, mut number) = (None, 0);
    for piece in pieces(source) {
        for line in piece?.lines().map(|line| line.split('#').next().unwrap_or_default().trim_matches(is_blank)) {
            number += 1;
            match size {
                _ if line.is_empty() => {}
                None => size = Some(header(line).ok_or_else(|| Error::at_line(number, NO_HEADER))?),
                Some((_, rows)) => {
                    for word in line.split_whitespace() {
                        visit(rows, Some(number), parse_word(word, number)?);
                    }
                }
            }
        }
    }
    size.ok_or_else(|| Error::new("the file is empty"))
}

fn parse_word(word: &str, line: usize) -> Result<f64> {
    // C's printf writes some NaNs as `-nan(ind)`.
    word.strip_suffix("(ind)").unwrap_or(word).parse().map_err(|_| {
        let hint = if word.contains(',') { " (DMAT has a decimal point, and no commas)" } else { "" };
        Error::at_line(line, format_args!("`{word:.40}` is not a number{hint}"))
    })
}

/// White space, or the end-of-file mark of old Windows programs.
fn is_blank(character: char) -> bool {
    character.is_whitespace() || character == '\x1a'
}
