//! Reads a grey PNG as heights. Its levels are taken as they are, whatever gamma it states.

use std::io::{Cursor, ErrorKind};

use png::{BitDepth, Decoder, DecodingError, Transformations};

use super::{HeightGrid, MAX_HEIGHT, sample_count};
use crate::{Error, Result};

impl HeightGrid {
    /// Reads a PNG whose top row is north. `range` has the heights of black and of white; without it, a pixel's level
    /// is its height. A pixel that is wholly transparent is a hole.
    ///
    /// # Errors
    /// If the file is damaged, has colours, is a single row or column, or is all holes.
    pub fn parse_png(bytes: &[u8], range: Option<[f64; 2]>) -> Result<Self> {
        if range.iter().flatten().any(|height| height.is_nan() || height.abs() >= MAX_HEIGHT) {
            return Err(Error::new(format!("black and white must stand for heights within ±{MAX_HEIGHT:e}")));
        }
        let mut decoder = decoder(bytes);
        let (width, height) = decoder.read_header_info().map_err(|error| explain(&error, bytes))?.size();
        let count = sample_count([width, height]).map_err(Error::new)?;
        if width.min(height) < 2 {
            return Err(Error::new(format!(
                "it has {width} × {height} pixels, and needs one for each corner of the map"
            )));
        }
        let mut reader = decoder.read_info().map_err(|error| explain(&error, bytes))?;
        let (colour, depth) = reader.output_color_type();
        let (level_size, white_level) = if depth == BitDepth::Sixteen { (2, 65535.0) } else { (1, 255.0) };
        let (channels, pixel_size) = (colour.samples(), colour.samples() * level_size);
        let mut pixels = vec![0; count * pixel_size];
        reader.next_frame(&mut pixels).map_err(|error| explain(&error, bytes))?;

        let [black, white] = range.unwrap_or([0.0, white_level]);
        let per_level = (white - black) / white_level;
        let mut values = Vec::with_capacity(count);
        for (index, pixel) in pixels.chunks(pixel_size).enumerate() {
            let level = |channel: usize| {
                pixel[channel * level_size..][..level_size].iter().fold(0, |level, &byte| level << 8 | u32::from(byte))
            };
            let is_hole = channels % 2 == 0 && level(channels - 1) == 0;
            if !is_hole && channels >= 3 && [level(1), level(2)] != [level(0); 2] {
                let (row, column) = (index / width as usize + 1, index % width as usize + 1);
                return Err(Error::new(format!(
                    "the pixel in row {row}, column {column} has a colour, which could mean any height; save the heights as 16-bit grey"
                )));
            }
            values.push(if is_hole { f64::NAN } else { black + f64::from(level(0)) * per_level });
        }
        Self::from_north([width as usize, height as usize], values, None)
    }
}

fn decoder(bytes: &[u8]) -> Decoder<Cursor<&[u8]>> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    decoder
}

fn explain(error: &DecodingError, bytes: &[u8]) -> Error {
    let is_cut = matches!(error, DecodingError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof);
    let place = rows_read(bytes).map_or(String::new(), |(read, rows)| {
        format!(" in row {} of {rows}: {} rows are missing", read + 1, rows - read)
    });
    Error::new(if is_cut {
        format!("after {} bytes, the file is cut off{place}", bytes.len())
    } else {
        format!("it is no PNG, or is damaged{place} ({error})")
    })
}

/// How many rows can be read, and how many there should be, if some are missing. Interlaced rows come in no such order.
fn rows_read(bytes: &[u8]) -> Option<(u32, u32)> {
    let mut reader = decoder(bytes).read_info().ok().filter(|reader| !reader.info().interlaced)?;
    let rows = reader.info().height;
    (0..rows).find(|_| !matches!(reader.next_row(), Ok(Some(_)))).map(|read| (read, rows))
}
