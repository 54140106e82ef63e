//! Files as bytes, and bytes as text, however they were saved.

use std::borrow::Cow;
use std::path::Path;

use encoding_rs::{Encoding, WINDOWS_1252};

use crate::{Error, Result};

/// Reads a file and parses its bytes. Any error names the file.
pub fn read_with<T>(path: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    let bytes = std::fs::read(path).map_err(Error::new);
    bytes.and_then(|bytes| parse(&bytes)).map_err(|error| error.in_file(path))
}

/// Text without its byte order mark: UTF-8, UTF-16 or, failing those, Windows-1252. A lone CR becomes LF.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let text = match Encoding::for_bom(bytes) {
        Some((encoding, _)) => encoding.decode_with_bom_removal(bytes).0,
        None => std::str::from_utf8(bytes).map_or_else(|_| WINDOWS_1252.decode(bytes).0, Cow::Borrowed),
    };
    if text.contains('\n') || !text.contains('\r') { text } else { text.replace('\r', "\n").into() }
}

/// A path's extension in lower case; empty if it has none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
