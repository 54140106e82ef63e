//! What several fuzz targets share.

pub mod nav;

use gabion_formats::mesh::{self, Format, ObjWriter};

/// Whatever a mesh reader accepts must keep the promises of `Mesh`, and survive being written as OBJ.
pub fn check_mesh(bytes: &[u8], format: Format) {
    let Ok(mesh) = mesh::parse(bytes, format) else { return };
    assert!(mesh.positions.as_flattened().iter().all(|value| value.is_finite()));
    assert!(mesh.triangles.as_flattened().iter().all(|&index| (index as usize) < mesh.positions.len()));
    assert!(mesh.parts.iter().flat_map(|part| part.triangles.clone()).eq(0..mesh.triangles.len()));

    let mut written = Vec::new();
    ObjWriter::new(&mut written).mesh(&mesh).unwrap();
    let again = mesh::parse(&written, Format::Obj).unwrap();
    assert_eq!((again.positions, again.triangles), (mesh.positions, mesh.triangles));
}
