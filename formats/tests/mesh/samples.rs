//! The sample meshes are what their comments say.

use std::collections::BTreeSet;

use gabion_formats::mesh::Mesh;

use crate::{sample, volume};

fn open_edges(mesh: &Mesh) -> usize {
    let edges: BTreeSet<_> = mesh.triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
    assert_eq!(edges.len(), 3 * mesh.triangles.len(), "an edge is used twice in one direction");
    edges.iter().filter(|&&(from, to)| !edges.contains(&(to, from))).count()
}

#[test]
fn house_and_duck_are_closed_and_face_outwards() {
    for mesh in ["house.obj", "duck.obj"].map(sample) {
        assert_eq!(open_edges(&mesh), 0);
        assert!(volume(&mesh) > 1.0);
    }
}

#[test]
fn table_has_open_legs() {
    assert_eq!(open_edges(&sample("table.obj")), 4 * 8);
}
