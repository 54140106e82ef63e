//! Reads STL, text and binary. Corners at the same place become one vertex, so that a closed mesh is seen to be closed.

mod text;

use std::array::from_fn;

use rustc_hash::FxHashMap;

use super::{Mesh, Names, check_size};
use crate::{Error, Result};

const HEADER_BYTES: usize = 84;
const FACET_BYTES: usize = 50;

pub(super) fn parse(bytes: &[u8]) -> Result<Mesh> {
    if is_text(bytes) { text::parse(&crate::text::decode(bytes)) } else { parse_binary(bytes) }
}

/// Many binary files start with `solid` too, but their count ends in a byte too low for text, or holds a zero.
fn is_text(bytes: &[u8]) -> bool {
    let utf16 = matches!(bytes, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]);
    utf16
        || bytes.get(HEADER_BYTES - 1).is_none_or(|&byte| byte >= b'\t')
            && !bytes.iter().take(HEADER_BYTES).any(|&byte| byte == 0)
}

fn parse_binary(bytes: &[u8]) -> Result<Mesh> {
    let Some(([.., a, b, c, d], body)) = bytes.split_first_chunk::<HEADER_BYTES>() else {
        return Err(Error::new("the file is cut off inside its header"));
    };
    let (facets, spare) = body.as_chunks::<FACET_BYTES>();
    let count = match u32::from_le_bytes([*a, *b, *c, *d]) as usize {
        // Exporters that stream their output never go back to fill in the count.
        0 if spare.is_empty() => facets.len(),
        count => count,
    };
    let miscounted =
        |fault| Error::new(format!("the header promises {count} triangles, and the file {fault} {}", facets.len()));
    let (facets, surplus) = facets.split_at_checked(count).ok_or_else(|| miscounted("is cut off after"))?;
    if spare.is_empty() && surplus.first().is_some_and(is_facet) {
        return Err(miscounted("holds"));
    }
    check_size(0, count)?;

    let mut welder = Welder::default();
    // A closed mesh has half as many vertices as triangles.
    welder.indices.reserve(count / 2);
    for (number, facet) in facets.iter().enumerate() {
        let (floats, _) = facet[12..].as_chunks::<4>();
        let corners: [[f64; 3]; 3] =
            from_fn(|corner| from_fn(|axis| f32::from_le_bytes(floats[3 * corner + axis]).into()));
        if !corners.as_flattened().iter().all(|value| value.is_finite()) {
            return Err(Error::new(format!("triangle {} has a coordinate that is not a finite number", number + 1)));
        }
        let triangle = corners.map(|corner| welder.index(corner));
        welder.mesh.triangles.push(triangle);
    }
    welder.mesh.end_part(&Names::default());
    Ok(welder.mesh)
}

/// What follows the last facet may be padding or a remark, but only a facet has both the high bytes of floats and
/// the zeros of an unused attribute.
fn is_facet(bytes: &[u8; FACET_BYTES]) -> bool {
    bytes.ends_with(&[0, 0]) && bytes.iter().any(|&byte| byte > b'~')
}

#[derive(Default)]
struct Welder {
    mesh: Mesh,
    indices: FxHashMap<[u64; 3], u32>,
}

impl Welder {
    fn index(&mut self, position: [f64; 3]) -> u32 {
        // Adding zero makes -0 into 0.
        let position = position.map(|value| value + 0.0);
        *self.indices.entry(position.map(f64::to_bits)).or_insert_with(|| {
            self.mesh.positions.push(position);
            self.mesh.positions.len() as u32 - 1
        })
    }
}
