//! Puts a file's mesh where its boxes are wanted.

use std::path::Path;

use anyhow::Result;
use gabion_formats::boxes::REACH;
use gabion_formats::mesh::{self, Affine, Format, Mesh, ObjWriter};

use super::args::Args;

/// Luanti takes ten glTF units for a node, and mirrors a glTF's z where it mirrors an OBJ's x.
const GLTF_AS_OBJ: Affine = Affine::scale([-0.1, 0.1, -0.1]);

/// Turns, scales and moves the mesh. Returns the transform without the scale, which the engine applies by itself.
pub fn place(mesh: &mut Mesh, args: &Args, for_luanti: bool) -> Affine {
    let upright = args.up.upright();
    let turn = if for_luanti && mesh.format == Format::Gltf { upright.then(&GLTF_AS_OBJ) } else { upright };
    mesh.transform(&turn.then(&Affine::scale([args.scale; 3])));
    if !args.relocate {
        return turn;
    }
    let shift = mesh.bounds()[0].map(|low| -REACH - low);
    mesh.transform(&Affine::translation(shift));
    turn.then(&Affine::translation(shift.map(|part| part / args.scale)))
}

/// The mesh at `path` as an OBJ under a transform. One that was an OBJ keeps its UVs, normals and materials.
pub fn moved_mesh(path: &Path, transform: &Affine) -> Result<Vec<u8>> {
    if Format::of(path) == Some(Format::Obj) {
        return Ok(mesh::moved_obj(path, transform)?);
    }
    let (mut mesh, mut bytes) = (mesh::read(path)?, Vec::new());
    mesh.transform(transform);
    ObjWriter::new(&mut bytes).mesh(&mesh)?;
    Ok(bytes)
}
