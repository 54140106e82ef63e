//! Decompresses a buffer view that meshopt packed.

use draco_gltf::meshopt::{MeshoptFilter, MeshoptMode, decode_buffer_view};

use super::schema::Meshopt;
use crate::{Error, Result};

/// The codec at its best spends two bits on 256 equal bytes.
const MAX_RATIO: usize = 1024;

/// The bytes of a view of `view_length`. A size that `packed` cannot hold is refused before it costs memory.
pub(super) fn decode(stream: &Meshopt, packed: &[u8], view_length: usize) -> Result<Vec<u8>> {
    let mode = MeshoptMode::from_name(&stream.mode).map_err(Error::new)?;
    let filter = MeshoptFilter::from_name(stream.filter.as_deref().unwrap_or("NONE")).map_err(Error::new)?;
    let length = stream.count.saturating_mul(stream.byte_stride);
    if length == 0 || length > view_length.min(packed.len().saturating_mul(MAX_RATIO)) {
        return Err(Error::new(format!("it cannot hold {} elements of {} bytes", stream.count, stream.byte_stride)));
    }
    let mut bytes = vec![0; length];
    decode_buffer_view(&mut bytes, packed, mode, filter, stream.count, stream.byte_stride).map_err(Error::new)?;
    Ok(bytes)
}
