//! Reads STL, text and binary. Corners at the same place become one vertex, so that a closed mesh is seen to be closed.

use std::array::from_fn;

use rustc_hash::FxHashMap;

use super::words::{Words, quote};
use super::{Mesh, Names, polygon};
use crate::{Error, Result};

const HEADER_BYTES: usize = 84;
const FACET_BYTES: usize = 50;

pub(super) fn parse(bytes: &[u8]) -> Result<Mesh> {
    if is_text(bytes) { parse_text(&crate::text::decode(bytes)) } else { parse_binary(bytes) }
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
    let facets = facets.get(..count).ok_or_else(|| {
        Error::new(format!("the header promises {count} triangles, and the file is cut off after {}", facets.len()))
    })?;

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

fn parse_text(text: &str) -> Result<Mesh> {
    let mut words = Words::new(text);
    let (mut welder, mut names) = (Welder::default(), Names::default());
    let mut corners = Vec::new();
    let mut in_solid = false;
    while !words.at_end() {
        let Some(word) = words.word() else {
            words.next_line();
            continue;
        };
        let is = |keyword: &str| word.eq_ignore_ascii_case(keyword);
        if is("vertex") {
            corners.push(welder.index(words.vector()?));
        } else if is("endloop") || (is("endfacet") && !corners.is_empty()) {
            add_facet(&mut welder.mesh, &corners).map_err(|message| words.error(message))?;
            corners.clear();
        } else if is("normal") {
            // Normals are often NaN, or worse, and the order of the corners says the same.
            words.next_line();
        } else if is("solid") || is("endsolid") || (is("end") && words.word() == Some("solid")) {
            welder.mesh.end_part(&names);
            (names.object, in_solid) = (words.name().into(), is("solid"));
        } else if is("color") {
            words.next_line();
        } else if !(is("facet") || is("outer") || is("loop") || is("endfacet")) {
            return Err(words.error(format_args!("{} is not a word of STL", quote(word))));
        }
    }
    if in_solid || !corners.is_empty() {
        return Err(Error::at_line(words.line(), "the file is cut off: it does not end with \"endsolid\""));
    }
    welder.mesh.end_part(&names);
    Ok(welder.mesh)
}

fn add_facet(mesh: &mut Mesh, corners: &[u32]) -> std::result::Result<(), String> {
    if corners.len() < 3 {
        return Err(format!("a facet needs three vertices, and this one has {}", corners.len()));
    }
    let start = mesh.triangles.len();
    mesh.triangles.extend(corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]]));
    polygon::mend_fan(&mesh.positions, &mut mesh.triangles[start..])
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
