//! Writes the cables of a built fence as OBJ or GLB, one object for each span.

use std::io::{self, Write};

use gabion_core::Scalar;
use gabion_core::fence::{Block, MAX_MESH_INDICES, MAX_MESH_VERTICES, Piece, Vertex};

use super::{Built, world};
use crate::glb::{Glb, MaterialId, Primitive};
use crate::mesh::ObjWriter;

const STEEL: [u8; 3] = [150, 155, 162];
const NO_TURN: [f64; 4] = [0.0, 0.0, 0.0, 1.0];

/// The meshes of several pieces as one.
#[derive(Debug, Default)]
pub struct CableMesh {
    pub positions: Vec<[f64; 3]>,
    pub normals: Vec<[f32; 3]>,
    pub uvs: Vec<[f32; 2]>,
    pub triangles: Vec<[u32; 3]>,
}

impl CableMesh {
    /// Positions are measured from the low corner of `origin`.
    ///
    /// # Panics
    /// If a piece is not one that a fence gave.
    pub fn new<'a, S: Scalar>(pieces: impl IntoIterator<Item = &'a Piece<S>>, origin: Block) -> Self {
        let (mut vertices, mut indices) = ([Vertex::default(); MAX_MESH_VERTICES], [0; MAX_MESH_INDICES]);
        let mut mesh = Self::default();
        for piece in pieces {
            let size = piece.mesh(&mut vertices, &mut indices).expect("a fence's pieces are valid");
            let (first, block) =
                (mesh.positions.len() as u32, std::array::from_fn(|axis| piece.block[axis] - origin[axis]));
            let triangles = indices[..size.indices].as_chunks().0.iter();
            mesh.triangles.extend(triangles.map(|corners| corners.map(|corner| first + u32::from(corner))));
            for vertex in &vertices[..size.vertices] {
                mesh.positions.push(world(block, vertex.position));
                mesh.normals.push(vertex.normal.map(|value| value.to_f64() as f32));
                mesh.uvs.push(vertex.uv.map(|value| value.to_f64() as f32));
            }
        }
        mesh
    }
}

/// Writes the cables in world coordinates.
///
/// # Errors
/// If `out` fails.
pub fn write_obj<S: Scalar>(out: impl Write, built: &Built<S>) -> io::Result<()> {
    let mut obj = ObjWriter::new(out);
    for (number, pieces) in built.distinct_spans() {
        let mesh = CableMesh::new(pieces, [0; 3]);
        obj.object(&format!("span_{number}"))?;
        obj.positions(&mesh.positions)?;
        obj.uvs(&mesh.uvs)?;
        obj.normals(&mesh.normals)?;
        obj.faces(&mesh.triangles)?;
    }
    Ok(())
}

/// Writes each span as a node at its first pole, so that its floats stay small, and each pole as an empty node whose
/// +x is the way it faces.
///
/// # Errors
/// If `out` fails.
pub fn write_glb<S: Scalar>(mut out: impl Write, built: &Built<S>) -> io::Result<()> {
    let mut glb = Glb::default();
    let material = glb.material("cable", STEEL);
    for (number, pieces) in built.distinct_spans() {
        add_span(&mut glb, material, number, pieces);
        glb.take_binary();
    }
    for (number, (at, pole)) in built.poles.iter().enumerate() {
        // From +x toward +z is clockwise about +y. Floats hide the last bits, in which C libraries differ.
        let (sine, cosine) = (pole.rotation_degrees.to_f64().to_radians() / 2.0).sin_cos();
        let node = glb.node(&format!("pole_{number}"), None);
        let turn = [0.0, -sine, 0.0, cosine].map(|value| f64::from(value as f32));
        glb.place(node, world(*at, [0.5f32, 0.0, 0.5]), turn, [1.0; 3]);
    }
    glb.write(&mut out)?;
    // The vertices follow the text that describes them. Making them twice spares holding them all.
    built.distinct_spans().try_for_each(|(number, pieces)| {
        let mut alone = Glb::default();
        add_span(&mut alone, material, number, pieces);
        out.write_all(&alone.take_binary())
    })
}

fn add_span<S: Scalar>(glb: &mut Glb, material: MaterialId, number: usize, pieces: &[Piece<S>]) {
    let (name, origin) = (format!("span_{number}"), pieces.first().map_or([0; 3], |piece| piece.cable.from.block));
    let mesh = CableMesh::new(pieces, origin);
    let positions: Vec<[f32; 3]> = mesh.positions.iter().map(|point| point.map(|value| value as f32)).collect();
    let mut primitive = Primitive::new(&positions, &mesh.triangles);
    (primitive.normals, primitive.uvs, primitive.material) = (&mesh.normals, &mesh.uvs, Some(material));
    let mesh = glb.mesh(&name, &[primitive]);
    let node = glb.node(&name, mesh);
    glb.place(node, origin.map(f64::from), NO_TURN, [1.0; 3]);
}
