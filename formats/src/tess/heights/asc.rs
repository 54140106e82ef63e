//! Reads the Esri ASCII grid: pairs of a name and a number, and then the heights, row by row from the north.

use std::iter::Peekable;

use super::{HeightGrid, MAX_HEIGHT, Place, sample_count};
use crate::mesh::quote;
use crate::{Error, Result, text};

const NAMES: [&str; 10] =
    ["ncols", "nrows", "xllcorner", "yllcorner", "xllcenter", "yllcenter", "cellsize", "dx", "dy", "nodata_value"];

/// What marks a hole if the header does not say.
const DEFAULT_NODATA: f64 = -9999.0;

#[derive(Clone, Copy)]
struct Word<'a> {
    line: usize,
    text: &'a str,
}

impl HeightGrid {
    /// Reads an Esri ASCII grid.
    ///
    /// # Errors
    /// If the header is not whole, a word is no number, there are too few or too many, or all are holes.
    pub fn parse_asc(bytes: &[u8]) -> Result<Self> {
        let text = text::decode(bytes);
        let mut words = words(&text).peekable();
        let header = Header::read(&mut words)?;
        let size = [header.count("ncols")?, header.count("nrows")?];
        let count = sample_count(size).map_err(|cause| Error::at_line(header.last_line, cause))?;
        let (size, place) = (size.map(|side| side as usize), header.place()?);

        let mark = header.get("nodata_value").map(|word| word.text);
        // A grid of 32-bit floats may have the mark with more digits in its rows than in its header.
        let nodata = mark.map_or(Some(DEFAULT_NODATA), number).map(|value| value as f32);
        let mut values = Vec::with_capacity(count.min(text.len() / 2));
        // Each line's number, and how many heights it has.
        let mut lines: Vec<(usize, usize)> = Vec::new();
        while let Some(word) = words.next() {
            let value = match number(word.text) {
                _ if mark == Some(word.text) => f64::NAN,
                Some(value) if value.abs() < MAX_HEIGHT && Some(value as f32) != nodata => value,
                Some(_) => f64::NAN,
                // A file that is cut off may end within a number.
                None if words.peek().is_none() && values.len() + 1 < count => break,
                None => return Err(word.expected("a height, with spaces round it")),
            };
            match lines.last_mut() {
                Some((line, length)) if *line == word.line => *length += 1,
                _ => lines.push((word.line, 1)),
            }
            if values.len() < count {
                values.push(value);
            }
        }
        check_lengths(size, &lines, header.last_line)?;
        Self::from_north(size, values, Some(place))
    }
}

fn words(text: &str) -> impl Iterator<Item = Word<'_>> {
    // DOS ends a file with Ctrl-Z.
    let lines = (1..).zip(text.trim_end().trim_end_matches('\x1a').lines());
    let uncommented = lines.filter(|(_, text)| !text.trim_start().starts_with('#'));
    uncommented.flat_map(|(line, text)| text.split_whitespace().map(move |text| Word { line, text }))
}

/// A number with a decimal point or comma. The ways to write that there is none give NaN.
fn number(word: &str) -> Option<f64> {
    let is_none = || word.eq_ignore_ascii_case("null") || word.contains("1.#") || word.contains("nan(");
    word.parse().or_else(|_| word.replacen(',', ".", 1).parse()).ok().or_else(|| is_none().then_some(f64::NAN))
}

impl Word<'_> {
    fn expected(self, what: &str) -> Error {
        Error::at_line(self.line, format!("expected {what}, but found {}", quote(self.text)))
    }
}

/// Says where the heights stop matching the header, if they do. Where rows are wrapped, only their sum must match.
fn check_lengths([columns, rows]: [usize; 2], lines: &[(usize, usize)], header_line: usize) -> Result<()> {
    let (found, wanted) = (lines.iter().map(|line| line.1).sum::<usize>(), columns * rows);
    let last_line = lines.last().map_or(header_line, |line| line.0);
    let odd = lines.iter().find(|line| line.1 != columns).filter(|line| lines.len() == rows && line.0 != last_line);
    // A short row and a long one can have the right sum, and would shift all the rows between them.
    let is_wrapped = found == wanted && lines.iter().all(|line| line.1 != columns);
    if let Some(&(line, length)) = odd.filter(|_| !is_wrapped) {
        return Err(Error::at_line(line, format!("this row has {length} heights, but ncols is {columns}")));
    }
    if found == wanted {
        return Ok(());
    }
    let cause = if found < wanted {
        let row = found / columns + 1;
        format!("the file is cut off in row {row} of {rows}: {} of its {wanted} heights are missing", wanted - found)
    } else {
        format!("there are {} more heights than the {columns} × {rows} of the header", found - wanted)
    };
    Err(Error::at_line(last_line, cause))
}

struct Header<'a> {
    values: Vec<(&'static str, Word<'a>)>,
    last_line: usize,
}

impl<'a> Header<'a> {
    fn read(words: &mut Peekable<impl Iterator<Item = Word<'a>>>) -> Result<Self> {
        let mut header = Self { values: Vec::new(), last_line: 1 };
        while let Some(word) = words.next_if(|word| header.goes_on_with(word.text)) {
            let name = NAMES.into_iter().find(|name| name.eq_ignore_ascii_case(word.text));
            let name = name.ok_or_else(|| word.expected(&format!("one of an Esri grid's {}", NAMES.join(", "))))?;
            let value = words.next_if(|value| value.line == word.line);
            let value = value.ok_or_else(|| Error::at_line(word.line, format!("{name} has no value")))?;
            if header.get(name).is_some() {
                return Err(Error::at_line(word.line, format!("{name} stands twice")));
            }
            header.values.push((name, value));
            header.last_line = word.line;
        }
        Ok(header)
    }

    fn goes_on_with(&self, word: &str) -> bool {
        let is_hole = number(word).is_some() || self.get("nodata_value").is_some_and(|mark| mark.text == word);
        self.values.is_empty() || word.starts_with(char::is_alphabetic) && !is_hole
    }

    fn get(&self, name: &str) -> Option<Word<'a>> {
        self.values.iter().find(|value| value.0 == name).map(|value| value.1)
    }

    /// The number under the first of these names that stands in the header.
    fn number(&self, names: &[&str], what: &str, is_valid: fn(f64) -> bool) -> Result<f64> {
        let found = names.iter().find_map(|name| Some((name, self.get(name)?)));
        let (name, word) =
            found.ok_or_else(|| Error::at_line(self.last_line, format!("the header has no {}", names.join(" or "))))?;
        number(word.text).filter(|&value| is_valid(value)).ok_or_else(|| word.expected(&format!("{what} for {name}")))
    }

    fn count(&self, name: &str) -> Result<u32> {
        let is_count = |value: f64| value.fract() == 0.0 && (1.0..=u32::MAX.into()).contains(&value);
        Ok(self.number(&[name], "a whole number from 1", is_count)? as u32)
    }

    fn place(&self) -> Result<Place> {
        let axis = |size, centre, corner| -> Result<[f64; 2]> {
            let spacing = self.number(&["cellsize", size], "a size above 0", |size| (1e-100..1e100).contains(&size))?;
            let start = self.number(&[centre, corner], "a coordinate", |start| start.abs() < 1e100)?;
            // A sample lies in the middle of its cell.
            Ok([if self.get(centre).is_some() { start } else { start + spacing / 2.0 }, spacing])
        };
        let ([x, dx], [y, dy]) = (axis("dx", "xllcenter", "xllcorner")?, axis("dy", "yllcenter", "yllcorner")?);
        Ok(Place { south_west: [x, y], spacing: [dx, dy] })
    }
}
