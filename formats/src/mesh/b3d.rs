//! Reads Blitz3D's B3D: a tree of chunks, each a tag and a length. Bones and keys leave the mesh as it is stored.

use std::sync::Arc;

use super::{Affine, Mesh, Names, check_size};
use crate::{Error, Result};

/// Nodes are read by recursion. A skeleton is a few dozen deep at most.
const MAX_DEPTH: usize = 256;

const HAS_NORMALS: u32 = 1;
const HAS_COLOURS: u32 = 2;

#[derive(Default)]
pub(super) struct Model {
    pub mesh: Mesh,
    /// A node has keys, or a bone has a weight.
    pub is_animated: bool,
}

pub(super) fn parse(bytes: &[u8]) -> Result<Model> {
    if !bytes.starts_with(b"BB3D") {
        return Err(Error::new("not a B3D file: it does not start with BB3D"));
    }
    let (_, mut file) = Chunk(bytes).chunk()?;
    let _version = file.word()?;
    let mut model = Model::default();
    while let Some((tag, chunk)) = file.next_chunk()? {
        if &tag == b"NODE" {
            model.read_node(chunk, &Affine::IDENTITY, 1)?;
        }
    }
    Ok(model)
}

impl Model {
    fn read_node(&mut self, mut node: Chunk<'_>, parent: &Affine, depth: usize) -> Result<()> {
        if depth > MAX_DEPTH {
            return Err(Error::new(format!("nodes are nested more than {MAX_DEPTH} deep")));
        }
        let names = Names { object: node.name()?, ..Names::default() };
        let (shift, scale, [w, x, y, z]) = (node.floats()?, node.floats()?, node.floats()?);
        // B3D's quaternions turn the other way than glTF's.
        let turn = Affine::rotation([-x, -y, -z, w]);
        let place = Affine::scale(scale).then(&turn).then(&Affine::translation(shift)).then(parent);
        while let Some((tag, chunk)) = node.next_chunk()? {
            match &tag {
                b"NODE" => self.read_node(chunk, &place, depth + 1)?,
                b"MESH" => {
                    self.read_mesh(chunk, &place)?;
                    self.mesh.end_part(&names);
                }
                b"BONE" => self.is_animated |= has_weight(chunk)?,
                b"KEYS" => self.is_animated |= has_key(chunk)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn read_mesh(&mut self, mut mesh: Chunk<'_>, place: &Affine) -> Result<()> {
        let _brush = mesh.word()?;
        let first_vertex = self.mesh.positions.len();
        while let Some((tag, chunk)) = mesh.next_chunk()? {
            match &tag {
                b"VRTS" => self.read_vertices(chunk, place)?,
                b"TRIS" => self.read_triangles(chunk, first_vertex, place.mirrors())?,
                _ => {}
            }
            check_size(self.mesh.positions.len(), self.mesh.triangles.len())?;
        }
        Ok(())
    }

    fn read_vertices(&mut self, mut vertices: Chunk<'_>, place: &Affine) -> Result<()> {
        let (flags, sets, set_size) = (vertices.word()?, vertices.word()?, vertices.word()?);
        if sets > 8 || set_size > 4 {
            return Err(Error::new(format!("a vertex claims {sets} sets of {set_size} texture coordinates")));
        }
        let other_floats =
            3 * u32::from(flags & HAS_NORMALS != 0) + 4 * u32::from(flags & HAS_COLOURS != 0) + sets * set_size;
        while !vertices.0.is_empty() {
            let position = place.point(vertices.floats()?);
            if !position.iter().all(|value| value.is_finite()) {
                return Err(Error::new("a vertex or its node has a coordinate that is not a finite number"));
            }
            self.mesh.positions.push(position);
            vertices.take(4 * other_floats as usize)?;
        }
        Ok(())
    }

    fn read_triangles(&mut self, mut triangles: Chunk<'_>, first_vertex: usize, is_mirrored: bool) -> Result<()> {
        let _brush = triangles.word()?;
        let count = self.mesh.positions.len() - first_vertex;
        while !triangles.0.is_empty() {
            let mut corner = || match triangles.word()? {
                index if (index as usize) < count => Ok(first_vertex as u32 + index),
                index => Err(Error::new(format!("vertex {index} is out of range: the mesh has {count}"))),
            };
            let [a, b, c] = [corner()?, corner()?, corner()?];
            self.mesh.triangles.push(if is_mirrored { [a, c, b] } else { [a, b, c] });
        }
        Ok(())
    }
}

fn has_weight(mut bone: Chunk<'_>) -> Result<bool> {
    while !bone.0.is_empty() {
        if let (_vertex, [weight]) = (bone.word()?, bone.floats()?)
            && weight > 0.0
        {
            return Ok(true);
        }
    }
    Ok(false)
}

fn has_key(mut keys: Chunk<'_>) -> Result<bool> {
    let channels = keys.word()?;
    Ok(channels != 0 && !keys.0.is_empty())
}

/// The bytes of a chunk that are not read yet.
struct Chunk<'a>(&'a [u8]);

fn cut_off() -> Error {
    Error::new("the file is cut off, or a chunk's length is wrong")
}

impl<'a> Chunk<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.0.split_off(..count).ok_or_else(cut_off)
    }

    fn word(&mut self) -> Result<u32> {
        self.take(4)?.first_chunk().map(|bytes| u32::from_le_bytes(*bytes)).ok_or_else(cut_off)
    }

    fn floats<const N: usize>(&mut self) -> Result<[f64; N]> {
        let (words, _) = self.take(4 * N)?.as_chunks();
        Ok(std::array::from_fn(|index| f32::from_le_bytes(words[index]).into()))
    }

    fn name(&mut self) -> Result<Arc<str>> {
        let length = self.0.iter().position(|&byte| byte == 0).ok_or_else(cut_off)?;
        Ok(crate::text::decode(&self.take(length + 1)?[..length]).into())
    }

    fn chunk(&mut self) -> Result<([u8; 4], Self)> {
        let (tag, length) = (self.word()?.to_le_bytes(), self.word()?);
        Ok((tag, Self(self.take(length as usize)?)))
    }

    fn next_chunk(&mut self) -> Result<Option<([u8; 4], Self)>> {
        (!self.0.is_empty()).then(|| self.chunk()).transpose()
    }
}
