//! Text of any size, a few whole lines at a time.

use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::{Error, Result, text};

/// A piece has this many bytes, and then the rest of its last line.
const PIECE_BYTES: u64 = 1 << 20;

/// The text in pieces, in which every line ends in one LF.
pub fn pieces(source: impl Read) -> impl Iterator<Item = Result<String>> {
    let mut source = BufReader::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).build(source));
    std::iter::from_fn(move || {
        let mut bytes = Vec::new();
        let read = source.by_ref().take(PIECE_BYTES).read_to_end(&mut bytes);
        if let Err(error) = read.and_then(|_| source.read_until(b'\n', &mut bytes)) {
            return Some(Err(Error::new(error)));
        }
        (!bytes.is_empty()).then(|| Ok(with_line_feeds(text::decode(&bytes).into_owned())))
    })
}

fn with_line_feeds(mut text: String) -> String {
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    if !text.ends_with('\n') {
        text.push('\n');
    }
    text
}
