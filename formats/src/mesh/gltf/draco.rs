//! Decompresses a primitive that Draco packed, and keeps of it what bears on the shape.

use std::collections::BTreeMap;

use draco_core::{DataType, DecodeLimits, DecoderBuffer, MeshDecoder, PointAttribute};

use super::accessors::{Component, Elements};
use super::buffers::Buffers;
use super::schema::{Accessor, Draco, Primitive, item};
use crate::mesh::MAX_TRIANGLES;
use crate::{Error, Result};

/// Room for every attribute that a vertex may have, since the decoder cannot leave any out.
const MAX_VERTEX_BYTES: u64 = 512;

pub(super) struct Decoded<'a> {
    /// Three 32-bit indices for each triangle.
    corners: Vec<u8>,
    /// Packed 32-bit floats.
    attributes: BTreeMap<&'a str, Vec<u8>>,
}

impl<'a> Decoded<'a> {
    pub(super) fn new(buffers: &Buffers<'_>, primitive: &Primitive, stream: &'a Draco) -> Result<Self> {
        let accessor = |index: usize| item(&buffers.document.accessors, index, "accessor");
        let mut declared = 0;
        for &index in primitive.indices.iter().chain(primitive.attributes.get("POSITION")) {
            declared = declared.max(accessor(index)?.count);
        }
        let mesh = decode(buffers.view(stream.buffer_view)?, declared)?;

        let mut attributes = BTreeMap::new();
        for (name, &id) in &stream.attributes {
            let (Some(width), Some(&index)) = (width_of(name), primitive.attributes.get(name)) else { continue };
            let attribute = u32::try_from(id).ok().and_then(|id| mesh.attribute_by_unique_id(id));
            let attribute = attribute.filter(|attribute| usize::from(attribute.num_components()) == width);
            let attribute = attribute.ok_or_else(|| damaged(format_args!("it has no {name}")))?;
            attributes.insert(name.as_str(), floats(attribute, accessor(index)?, mesh.num_points(), width)?);
        }
        let corners = mesh.faces().as_flattened().iter().flat_map(|point| point.0.to_le_bytes()).collect();
        Ok(Self { corners, attributes })
    }

    pub(super) fn corners(&self) -> Elements<'_, 1> {
        Elements::packed(&self.corners, Component::U32)
    }

    pub(super) fn attribute<const N: usize>(&self, name: &str) -> Option<Elements<'_, N>> {
        self.attributes.get(name).map(|bytes| Elements::packed(bytes, Component::F32))
    }
}

/// Encoders split and merge vertices, and many leave the accessors' counts as they were. So `declared`, the larger of
/// the counts of corners and of vertices, only bounds what a damaged stream may ask for.
fn decode(bytes: &[u8], declared: usize) -> Result<draco_core::Mesh> {
    let most = declared.min(MAX_TRIANGLES) as u64;
    let limits = DecodeLimits::default();
    let limits =
        limits.with_max_faces(most).with_max_decoded_bytes(limits.max_decoded_bytes.min(most * MAX_VERTEX_BYTES));
    let mut mesh = draco_core::Mesh::new();
    MeshDecoder::new().decode(&mut DecoderBuffer::new(bytes).with_limits(limits), &mut mesh).map_err(damaged)?;
    if mesh.num_points() as u64 > 3 * most {
        return Err(damaged(format_args!("it claims {} vertices", mesh.num_points())));
    }
    Ok(mesh)
}

/// How many numbers a vertex has of an attribute, if that bears on the shape.
fn width_of(name: &str) -> Option<usize> {
    match name.split('_').next()? {
        "POSITION" => Some(3),
        "JOINTS" | "WEIGHTS" => Some(4),
        _ => None,
    }
}

/// It is the accessor, and not the stream, that says whether integers are normalized.
fn floats(attribute: &PointAttribute, accessor: &Accessor, count: usize, width: usize) -> Result<Vec<u8>> {
    let is_integer = !matches!(attribute.data_type(), DataType::Float32 | DataType::Float64);
    let component = Component::new(accessor.component_type, accessor.normalized && is_integer)?;
    let values = attribute.read_f32s(count, width).into_iter();
    Ok(values.flat_map(|value| (component.normalize(value.into()) as f32).to_le_bytes()).collect())
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("the Draco data is damaged: {cause}"))
}
