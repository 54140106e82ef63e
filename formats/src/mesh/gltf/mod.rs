//! Reads glTF 2.0, as JSON or GLB: the default scene as a viewer shows it before any animation plays.

mod accessors;
mod buffers;
mod draco;
mod extensions;
mod json;
mod meshopt;
mod nodes;
mod pose;
mod scene;
pub(crate) mod schema;
mod surface;

use std::borrow::Cow;
use std::path::Path;

pub(crate) use self::accessors::Elements;
pub(crate) use self::buffers::Buffers;
pub(crate) use self::nodes::{composed, shown_roots};
use self::schema::Document;
use super::words::quote;
use super::{Mesh, Viewer};
use crate::{Error, Result};

pub(super) fn parse(bytes: &[u8], folder: Option<&Path>, viewer: Viewer) -> Result<Mesh> {
    let file = Container::open(bytes)?;
    let (chunk, mut document) = (file.chunk, file.into_document()?);
    if viewer == Viewer::Luanti {
        for mesh in &mut document.meshes {
            mesh.primitives.retain(|primitive| primitive.mode.is_none_or(|mode| mode == surface::TRIANGLES));
        }
    }
    nodes::place_bare_meshes(&mut document);
    scene::flatten(&Buffers::new(&document, chunk, folder))
}

/// A file's JSON, and its binary chunk if it has one.
pub(crate) struct Container<'a> {
    json: Cow<'a, str>,
    pub(crate) chunk: Option<&'a [u8]>,
}

impl<'a> Container<'a> {
    pub(crate) fn open(bytes: &'a [u8]) -> Result<Self> {
        let (json, chunk) = if bytes.starts_with(b"glTF") { split_glb(bytes)? } else { (bytes, None) };
        Ok(Self { json: crate::text::decode(json), chunk })
    }

    /// Members that are no part of a [`Document`], so that a fault in them keeps no mesh from being read.
    pub(crate) fn members<T: serde::de::DeserializeOwned>(&self) -> Result<T> {
        json::parse(&self.json)
    }

    pub(crate) fn into_document(self) -> Result<Document> {
        let document: Document = self.members()?;
        extensions::check_required(&document.extensions_required).map(|()| document)
    }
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

fn wrong_version(version: &str) -> Error {
    Error::new(format!("glTF version {} is not supported: export it again as glTF 2.0", quote(version)))
}
