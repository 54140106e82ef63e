//! Puts a file's mesh where its boxes are wanted.

use std::path::Path;

use anyhow::Result;
use gabion_formats::boxes::REACH;
use gabion_formats::mesh::{self, Affine, Format, Mesh, ObjWriter};

use super::args::Args;

/// Luanti takes ten glTF units for a node, and mirrors a glTF's z where it mirrors an OBJ's x.
const GLTF_AS_OBJ: Affine = Affine::scale([-0.1, 0.1, -0.1]);

/// Luanti does not mirror a B3D.
const B3D_AS_OBJ: Affine = Affine::scale([-1.0, 1.0, 1.0]);

/// A mesh that passes the parent's reach by no more than this is trimmed, and gets no children. Much furniture ends at
/// 1.5, the far side of the next node.
const MOST_TRIMMED: f64 = 0.1;

pub fn read(path: &Path, for_luanti: bool) -> Result<Mesh> {
    Ok(if for_luanti { mesh::read_for_luanti(path) } else { mesh::read(path) }?)
}

/// Whether one node's boxes serve the mesh as it is placed.
pub fn suits_one_node(mesh: &Mesh) -> bool {
    mesh.bounds().as_flattened().iter().all(|part| part.abs() <= REACH + MOST_TRIMMED)
}

/// Turns, scales and moves the mesh. Returns the transform without the scale, which the engine applies by itself.
pub fn place(mesh: &mut Mesh, args: &Args, for_luanti: bool) -> Affine {
    let upright = args.up.upright();
    let turn = match mesh.format {
        Format::Gltf if for_luanti => upright.then(&GLTF_AS_OBJ),
        Format::B3d if for_luanti => upright.then(&B3D_AS_OBJ),
        _ => upright,
    };
    mesh.transform(&turn.then(&Affine::scale([args.scale; 3])));
    if !args.relocate {
        return turn;
    }
    let shift = mesh.bounds()[0].map(|low| -REACH - low);
    mesh.transform(&Affine::translation(shift));
    turn.then(&Affine::translation(shift.map(|part| part / args.scale)))
}

/// The mesh at `path` as an OBJ under a transform. One that was an OBJ keeps its UVs, normals and materials.
pub fn moved_mesh(path: &Path, transform: &Affine, for_luanti: bool) -> Result<Vec<u8>> {
    if Format::of(path) == Some(Format::Obj) {
        return Ok(mesh::moved_obj(path, transform)?);
    }
    let (mut mesh, mut bytes) = (read(path, for_luanti)?, Vec::new());
    mesh.transform(transform);
    ObjWriter::new(&mut bytes).mesh(&mesh)?;
    Ok(bytes)
}
