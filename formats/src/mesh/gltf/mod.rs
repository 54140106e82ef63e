//! Reads glTF 2.0, as JSON or GLB: the default scene at rest, with node transforms and skins applied.

mod buffers;
mod scene;
mod schema;

use std::path::Path;

use self::buffers::Buffers;
use self::schema::{Document, Versioned};
use super::Mesh;
use super::words::quote;
use crate::{Error, Result};

pub(super) fn parse(bytes: &[u8], folder: Option<&Path>) -> Result<Mesh> {
    let (json, chunk) = if bytes.starts_with(b"glTF") { split_glb(bytes)? } else { (bytes, None) };
    let document = parse_document(&crate::text::decode(json))?;
    if let Some(extension) = document.extensions_required.iter().find(|name| !is_understood(name)) {
        return Err(unsupported(extension));
    }
    scene::flatten(&document, &Buffers::new(&document, chunk, folder))
}

/// The JSON chunk, and the binary one if there is one.
fn split_glb(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    let cut_off = || Error::new("the file is cut off");
    let word = |at: usize| {
        let word = bytes.get(at..).and_then(<[u8]>::first_chunk).ok_or_else(cut_off);
        word.map(|word| u32::from_le_bytes(*word) as usize)
    };
    let chunk = |at: usize| {
        let length = word(at)?;
        bytes.get(at + 8..).and_then(|rest| rest.get(..length)).ok_or_else(cut_off)
    };
    if word(4)? != 2 {
        return Err(wrong_version(&word(4)?.to_string()));
    }
    if word(8)? > bytes.len() {
        return Err(Error::new(format!("the file is cut off at {} of {} bytes", bytes.len(), word(8)?)));
    }
    let json = chunk(12)?;
    let after_json = 20 + json.len();
    let has_binary = bytes.get(after_json + 4..after_json + 8) == Some(b"BIN\0");
    Ok((json, has_binary.then(|| chunk(after_json)).transpose()?))
}

fn parse_document(json: &str) -> Result<Document> {
    // Some exporters pad the chunk with zeros, not spaces.
    let json = json.trim_end_matches('\0');
    let damaged = |error: serde_json::Error| {
        let cause = if error.is_eof() { "the file is cut off" } else { "this is not valid glTF" };
        Error::new(format!("{cause}: {error}"))
    };
    let versioned: Versioned = serde_json::from_str(json).map_err(damaged)?;
    let version = versioned.asset.and_then(|asset| asset.version);
    let version = version.ok_or_else(|| Error::new("this is not glTF 2.0: it has no asset.version"))?.to_string();
    match version.trim_matches('"') {
        version if version.starts_with('2') => serde_json::from_str(json).map_err(damaged),
        version => Err(wrong_version(version)),
    }
}

/// Whether the shape comes out right although the file requires this extension.
fn is_understood(extension: &str) -> bool {
    let only_about_looks = ["material", "texture", "light", "technique"].iter().any(|word| extension.contains(word));
    only_about_looks || extension == "KHR_mesh_quantization"
}

fn unsupported(extension: &str) -> Error {
    Error::new(format!(
        "the file needs the glTF extension {}, which is not supported: export it again without compression or instancing",
        quote(extension)
    ))
}

fn wrong_version(version: &str) -> Error {
    Error::new(format!("glTF version {} is not supported: export it again as glTF 2.0", quote(version)))
}
