//! Finds a glTF file's bytes, in its GLB chunk, data URIs or side files, and reads accessors from them.

use std::array::from_fn;
use std::borrow::Cow;
use std::cell::OnceCell;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::schema::{Accessor, Buffer, Document, item};
use crate::mesh::words::quote;
use crate::{Error, Result};

/// An accessor without a buffer view takes no room in the file, so the file's size does not bound it.
const MAX_IMPLIED_ELEMENTS: usize = 1 << 20;

/// The buffers of one document. Each is loaded when it is first needed: one that holds only textures may be missing.
pub(super) struct Buffers<'a> {
    document: &'a Document,
    chunk: Option<&'a [u8]>,
    folder: Option<&'a Path>,
    loaded: Vec<OnceCell<Cow<'a, [u8]>>>,
}

impl<'a> Buffers<'a> {
    pub(super) fn new(document: &'a Document, chunk: Option<&'a [u8]>, folder: Option<&'a Path>) -> Self {
        Self { document, chunk, folder, loaded: vec![OnceCell::new(); document.buffers.len()] }
    }

    /// How many elements an accessor has. A count that the file is far too small for is refused before it costs memory.
    pub(super) fn count(&self, index: usize) -> Result<usize> {
        let accessor = item(&self.document.accessors, index, "accessor")?;
        let most = accessor.buffer_view.map_or(Ok(MAX_IMPLIED_ELEMENTS), |view| self.view(view).map(<[u8]>::len))?;
        if accessor.count > most {
            return Err(Error::new(format!(
                "accessor {index} claims {} elements, more than the file holds",
                accessor.count
            )));
        }
        Ok(accessor.count)
    }

    /// The elements of an accessor, which must have `N` components each.
    pub(super) fn read<const N: usize>(&self, index: usize) -> Result<Vec<[f64; N]>> {
        let accessor = item(&self.document.accessors, index, "accessor")?;
        self.count(index)?;
        self.read_accessor(accessor).map_err(|error| Error::new(format!("accessor {index}: {error}")))
    }

    fn read_accessor<const N: usize>(&self, accessor: &Accessor) -> Result<Vec<[f64; N]>> {
        if !matches!((accessor.shape.as_str(), N), ("SCALAR", 1) | ("VEC3", 3) | ("VEC4", 4) | ("MAT4", 16)) {
            return Err(Error::new(format!("its type is {}, where {N} numbers are needed", quote(&accessor.shape))));
        }
        let component = Component::new(accessor.component_type, accessor.normalized)?;
        let mut elements = match accessor.buffer_view {
            Some(view) => self.read_view(view, accessor.byte_offset, accessor.count, component)?,
            None => vec![[0.0; N]; accessor.count],
        };
        if let Some(sparse) = &accessor.sparse {
            let (indices, values) = (&sparse.indices, &sparse.values);
            let index_type = Component::new(indices.component_type, false)?;
            let indices = self.read_view(indices.buffer_view, indices.byte_offset, sparse.count, index_type)?;
            let values = self.read_view(values.buffer_view, values.byte_offset, sparse.count, component)?;
            for ([index], value) in indices.into_iter().zip(values) {
                let element = elements.get_mut(index as usize);
                *element.ok_or_else(|| Error::new(format!("the sparse index {index} is out of range")))? = value;
            }
        }
        Ok(elements)
    }

    fn read_view<const N: usize>(
        &self,
        index: usize,
        offset: usize,
        count: usize,
        component: Component,
    ) -> Result<Vec<[f64; N]>> {
        let bytes = self.view(index)?;
        let size = N * component.size;
        let stride = self.document.buffer_views[index].byte_stride.max(size);
        let length = count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
        let bytes = bytes.get(offset..).and_then(|rest| rest.get(..length));
        let bytes =
            bytes.ok_or_else(|| Error::new(format!("{count} elements run past the end of buffer view {index}")))?;
        Ok(bytes.chunks(stride).map(|element| from_fn(|i| component.read(&element[i * component.size..]))).collect())
    }

    fn view(&self, index: usize) -> Result<&[u8]> {
        let view = item(&self.document.buffer_views, index, "buffer view")?;
        let bytes = self.buffer(view.buffer)?.get(view.byte_offset..).and_then(|rest| rest.get(..view.byte_length));
        bytes.ok_or_else(|| Error::new(format!("buffer view {index} runs past the end of its buffer")))
    }

    fn buffer(&self, index: usize) -> Result<&[u8]> {
        let cell = item(&self.loaded, index, "buffer")?;
        if let Some(bytes) = cell.get() {
            return Ok(bytes);
        }
        let bytes = self.load(&self.document.buffers[index])?;
        Ok(cell.get_or_init(|| bytes))
    }

    fn load(&self, buffer: &Buffer) -> Result<Cow<'a, [u8]>> {
        let bytes = match &buffer.uri {
            None => Cow::Borrowed(self.chunk.ok_or_else(|| Error::new("a buffer has neither a URI nor a GLB chunk"))?),
            Some(uri) if uri.starts_with("data:") => Cow::Owned(decode_data_uri(uri)?),
            Some(uri) => Cow::Owned(self.read_side_file(uri, buffer.byte_length)?),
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
    let decoded = STANDARD_NO_PAD.decode(data.trim_end_matches('='));
    decoded.map_err(|error| Error::new(format!("a buffer's data URI is damaged: {error}")))
}

/// How one number of an element is stored.
#[derive(Clone, Copy)]
struct Component {
    code: u32,
    size: usize,
    /// What stands for 1, if the numbers are normalized integers.
    unit: Option<f64>,
}

impl Component {
    const I8: u32 = 5120;
    const U8: u32 = 5121;
    const I16: u32 = 5122;
    const U16: u32 = 5123;
    const U32: u32 = 5125;
    const F32: u32 = 5126;

    fn new(code: u32, normalized: bool) -> Result<Self> {
        let (size, unit) = match code {
            Self::I8 => (1, Some(127.0)),
            Self::U8 => (1, Some(255.0)),
            Self::I16 => (2, Some(32767.0)),
            Self::U16 => (2, Some(65535.0)),
            Self::U32 | Self::F32 => (4, None),
            _ => return Err(Error::new(format!("{code} is not a component type"))),
        };
        Ok(Self { code, size, unit: unit.filter(|_| normalized) })
    }

    #[inline]
    fn read(self, bytes: &[u8]) -> f64 {
        let value = match self.code {
            Self::I8 => f64::from(bytes[0].cast_signed()),
            Self::U8 => f64::from(bytes[0]),
            Self::I16 => f64::from(i16::from_le_bytes(from_fn(|i| bytes[i]))),
            Self::U16 => f64::from(u16::from_le_bytes(from_fn(|i| bytes[i]))),
            Self::U32 => f64::from(u32::from_le_bytes(from_fn(|i| bytes[i]))),
            _ => f64::from(f32::from_le_bytes(from_fn(|i| bytes[i]))),
        };
        self.unit.map_or(value, |unit| (value / unit).max(-1.0))
    }
}
