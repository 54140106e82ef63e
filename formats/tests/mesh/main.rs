//! The mesh readers and writers.

mod assimp;
mod b3d;
mod binvox;
mod compressed;
mod glb;
mod gltf;
mod gltf_poses;
mod obj;
mod polygons;
mod samples;
mod stl;
mod writing;

use std::array::from_fn;
use std::path::{Path, PathBuf};

use gabion_formats::mesh::{self, Format, Mesh};

/// A box of 1 × 2 × 3 at the origin.
const BOX: &str = "\
v 0 0 0\nv 1 0 0\nv 0 2 0\nv 1 2 0\nv 0 0 3\nv 1 0 3\nv 0 2 3\nv 1 2 3\n\
f 1 5 7 3\nf 2 4 8 6\nf 1 2 6 5\nf 3 7 8 4\nf 1 3 4 2\nf 5 6 8 7\n";

fn obj(text: impl AsRef<[u8]>) -> Mesh {
    mesh::parse(text.as_ref(), Format::Obj).unwrap()
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, format: Format, cause: &str) {
    let message = mesh::parse(bytes.as_ref(), format).unwrap_err().to_string();
    assert!(message.contains(cause), "{message:?} does not say {cause:?}");
}

/// The triangles as points, whatever the vertices' numbers.
fn soup(mesh: &Mesh) -> Vec<[[f64; 3]; 3]> {
    mesh.triangles.iter().map(|triangle| triangle.map(|index| mesh.positions[index as usize])).collect()
}

/// Twice the area, along the normal.
fn area_vector([a, b, c]: [[f64; 3]; 3]) -> [f64; 3] {
    from_fn(|axis| {
        let (u, v) = ((axis + 1) % 3, (axis + 2) % 3);
        (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u])
    })
}

/// Positive for a closed mesh that faces outwards.
fn volume(mesh: &Mesh) -> f64 {
    soup(mesh)
        .into_iter()
        .map(|corners| area_vector(corners)[0] * corners.iter().map(|c| c[0]).sum::<f64>() / 6.0)
        .sum()
}

/// The box around a mesh, and the root of its area, so that all are lengths.
fn measures(mesh: &Mesh) -> Vec<f64> {
    let area = |corners| area_vector(corners).iter().map(|part| part * part).sum::<f64>().sqrt();
    let area: f64 = soup(mesh).into_iter().map(area).sum();
    mesh.bounds().into_iter().flatten().chain([area.sqrt()]).collect()
}

fn sample_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../samples").join(name)
}

fn sample(name: &str) -> Mesh {
    mesh::read(&sample_path(name)).unwrap()
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}
