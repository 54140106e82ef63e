//! A glTF primitive that is made of triangles: its corners and attributes, whether Draco packed them or not.

use super::accessors::Elements;
use super::buffers::Buffers;
use super::draco::Decoded;
use super::schema::Primitive;
use crate::{Error, Result};

pub(super) const TRIANGLES: u32 = 4;
const STRIP: u32 = 5;
const FAN: u32 = 6;

/// An accessor without a buffer view takes no room in the file, so the file's size does not bound it.
const MAX_IMPLIED_CORNERS: usize = 1 << 20;

pub(super) struct Surface<'a> {
    pub(super) primitive: &'a Primitive,
    pub(super) vertex_count: usize,
    pub(super) corner_count: usize,
    buffers: &'a Buffers<'a>,
    mode: u32,
    draco: Option<Decoded<'a>>,
}

impl<'a> Surface<'a> {
    /// None for points and lines, and for a primitive without positions.
    pub(super) fn new(buffers: &'a Buffers<'a>, primitive: &'a Primitive) -> Result<Option<Self>> {
        let mode = primitive.mode.unwrap_or(TRIANGLES);
        if !(TRIANGLES..=FAN).contains(&mode) || !primitive.attributes.contains_key("POSITION") {
            return Ok(None);
        }
        let draco = primitive.extensions.draco.as_ref().map(|stream| Decoded::new(buffers, primitive, stream));
        let mode = if draco.is_some() { TRIANGLES } else { mode };
        let surface = Self { primitive, vertex_count: 0, corner_count: 0, buffers, mode, draco: draco.transpose()? };

        let positions = surface.attribute::<3>("POSITION")?;
        let (vertex_count, indices) = (positions.count, surface.indices()?);
        let (corner_count, is_stored) =
            indices.map_or((vertex_count, positions.is_stored()), |indices| (indices.count, indices.is_stored()));
        if !is_stored && corner_count > MAX_IMPLIED_CORNERS {
            return Err(Error::new(format!("a primitive claims {corner_count} corners, and the file holds none")));
        }
        if mode == TRIANGLES && corner_count % 3 != 0 {
            return Err(Error::new(format!("{corner_count} corners do not make whole triangles")));
        }
        Ok(Some(Self { vertex_count, corner_count, ..surface }))
    }

    /// A mesh of many materials often has one set of vertices for all.
    pub(super) fn shares_vertices_with(&self, other: &Self) -> bool {
        let (own, others) = (self.primitive, other.primitive);
        self.draco.is_none()
            && other.draco.is_none()
            && own.attributes == others.attributes
            && own.targets == others.targets
    }

    pub(super) fn max_triangles(&self) -> usize {
        if self.mode == TRIANGLES { self.corner_count / 3 } else { self.corner_count.saturating_sub(2) }
    }

    /// An attribute that has an element for each vertex.
    pub(super) fn attribute<const N: usize>(&self, name: &str) -> Result<Elements<'_, N>> {
        if let Some(elements) = self.draco.as_ref().and_then(|draco| draco.attribute(name)) {
            return self.covering_vertices(elements);
        }
        let accessor = self.primitive.attributes.get(name);
        self.accessor(*accessor.ok_or_else(|| Error::new(format!("a primitive has no {name}")))?)
    }

    /// An accessor that has an element for each vertex.
    pub(super) fn accessor<const N: usize>(&self, index: usize) -> Result<Elements<'_, N>> {
        self.covering_vertices(Elements::open(self.buffers, index)?)
    }

    fn covering_vertices<'e, const N: usize>(&self, elements: Elements<'e, N>) -> Result<Elements<'e, N>> {
        if elements.count < self.vertex_count {
            let (count, vertices) = (elements.count, self.vertex_count);
            return Err(Error::new(format!("an attribute has {count} elements for {vertices} vertices")));
        }
        Ok(elements)
    }

    fn indices(&self) -> Result<Option<Elements<'_, 1>>> {
        match &self.draco {
            Some(draco) => Ok(Some(draco.corners())),
            None => self.primitive.indices.map(|index| Elements::open(self.buffers, index)).transpose(),
        }
    }

    /// Adds the triangles, by the surface's own numbers for its vertices.
    pub(super) fn add_triangles(&self, triangles: &mut Vec<[u32; 3]>) -> Result<()> {
        let indices = self.indices()?;
        let (mut since_start, mut hub, mut last_three) = (0, 0, [0; 3]);
        for corner in 0..self.corner_count {
            let [index] = indices.as_ref().map_or([corner as f64], |indices| indices.get(corner));
            if !(0.0..self.vertex_count as f64).contains(&index) {
                if self.mode != TRIANGLES && indices.as_ref().is_some_and(|indices| indices.is_restart(index)) {
                    since_start = 0;
                    continue;
                }
                return Err(Error::new(format!(
                    "vertex {index} is out of range: the primitive has {}",
                    self.vertex_count
                )));
            }
            last_three = [last_three[1], last_three[2], index as u32];
            since_start += 1;
            let [a, b, c] = last_three;
            match (self.mode, since_start) {
                (_, 1) => hub = c,
                (_, 2) => {}
                (FAN, _) => triangles.push([hub, b, c]),
                (STRIP, count) => triangles.push(if count % 2 == 1 { [a, b, c] } else { [a, c, b] }),
                _ => {
                    triangles.push([a, b, c]);
                    since_start = 0;
                }
            }
        }
        Ok(())
    }
}
