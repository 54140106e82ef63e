//! Finds a glTF file's bytes: in its GLB chunk, data URIs or side files, and compressed by meshopt or not.

use std::cell::OnceCell;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::meshopt;
use super::schema::{Document, item};
use crate::mesh::words::quote;
use crate::{Error, Result};

/// The buffers of one document. Each is loaded when it is first needed: one that holds only textures may be missing.
pub(crate) struct Buffers<'a> {
    pub(crate) document: &'a Document,
    chunk: Option<&'a [u8]>,
    folder: Option<&'a Path>,
    loaded: Vec<OnceCell<Vec<u8>>>,
    decompressed_views: Vec<OnceCell<Vec<u8>>>,
}

impl<'a> Buffers<'a> {
    pub(crate) fn new(document: &'a Document, chunk: Option<&'a [u8]>, folder: Option<&'a Path>) -> Self {
        let loaded = vec![OnceCell::new(); document.buffers.len()];
        Self { document, chunk, folder, loaded, decompressed_views: vec![OnceCell::new(); document.buffer_views.len()] }
    }

    pub(super) fn view(&self, index: usize) -> Result<&[u8]> {
        let view = item(&self.document.buffer_views, index, "buffer view")?;
        let stored = |buffer: usize, offset: usize, length: usize| {
            let bytes = self.buffer(buffer)?.get(offset..).and_then(|rest| rest.get(..length));
            bytes.ok_or_else(|| Error::new(format!("buffer view {index} runs past the end of its buffer")))
        };
        let Some(stream) = &view.extensions.meshopt else {
            return stored(view.buffer, view.byte_offset, view.byte_length);
        };
        let decompress = || {
            meshopt::decode(stream, stored(stream.buffer, stream.byte_offset, stream.byte_length)?, view.byte_length)
                .map_err(|error| Error::new(format!("the meshopt data of buffer view {index} is damaged: {error}")))
        };
        once(&self.decompressed_views[index], decompress)
    }

    fn buffer(&self, index: usize) -> Result<&[u8]> {
        let buffer = item(&self.document.buffers, index, "buffer")?;
        let bytes = match &buffer.uri {
            None => self.chunk.ok_or_else(|| Error::new("a buffer has neither a URI nor a GLB chunk"))?,
            Some(uri) if uri.starts_with("data:") => once(&self.loaded[index], || decode_data_uri(uri))?,
            Some(uri) => once(&self.loaded[index], || self.read_side_file(uri, buffer.byte_length))?,
        };
        if bytes.len() < buffer.byte_length {
            return Err(Error::new(format!("a buffer is cut off at {} of {} bytes", bytes.len(), buffer.byte_length)));
        }
        Ok(bytes)
    }

    fn read_side_file(&self, uri: &str, length: usize) -> Result<Vec<u8>> {
        let refuse =
            |cause: &dyn std::fmt::Display| Error::new(format!("cannot read the buffer {}: {cause}", quote(uri)));
        let name = percent_decoded(uri).replace('\\', "/");
        if name.starts_with('/') || name.contains(':') {
            return Err(refuse(&"only paths relative to the glTF file are followed"));
        }
        let path = self.folder.ok_or_else(|| refuse(&"the glTF data did not come from a file"))?.join(name);
        // A device or a pipe would never end.
        if !path.metadata().map_err(|error| refuse(&error))?.is_file() {
            return Err(refuse(&"it is not a file"));
        }
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(length as u64).read_to_end(&mut bytes))
            .map_err(|error| refuse(&error))?;
        Ok(bytes)
    }
}

fn once(cell: &OnceCell<Vec<u8>>, make: impl FnOnce() -> Result<Vec<u8>>) -> Result<&[u8]> {
    match cell.get() {
        Some(bytes) => Ok(bytes),
        None => make().map(|bytes| cell.get_or_init(|| bytes).as_slice()),
    }
}

fn percent_decoded(uri: &str) -> String {
    let mut pieces = uri.split('%');
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let escape = piece.split_at_checked(2).and_then(|(hex, rest)| Some((u8::from_str_radix(hex, 16).ok()?, rest)));
        let (byte, rest) = escape.unwrap_or((b'%', piece));
        bytes.push(byte);
        bytes.extend(rest.bytes());
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

fn decode_data_uri(uri: &str) -> Result<Vec<u8>> {
    let (_, data) = uri.split_once(";base64,").ok_or_else(|| Error::new("a buffer's data URI is not base64"))?;
    let decode = |data: &str| STANDARD_NO_PAD.decode(data.trim_end_matches('='));
    // As in a browser, the text may be escaped, or broken into lines.
    let decoded = decode(data).or_else(|_| decode(&percent_decoded(data).replace(char::is_whitespace, "")));
    decoded.map_err(|error| Error::new(format!("a buffer's data URI is damaged: {error}")))
}
