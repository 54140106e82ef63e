use gabion_formats::mesh::{self, Format, Mesh};

use crate::{BOX, assert_refused, obj, volume};

fn chunk(tag: &str, parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [tag.as_bytes(), &words([body.len() as u32]), &body].concat()
}

fn words(values: impl IntoIterator<Item = u32>) -> Vec<u8> {
    values.into_iter().flat_map(u32::to_le_bytes).collect()
}

fn floats(values: &[f32]) -> Vec<u8> {
    words(values.iter().map(|value| value.to_bits()))
}

/// A position, a scale, and a rotation with w first.
const STILL: [f32; 10] = [0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0];

fn node(name: &str, place: [f32; 10], contents: &[&[u8]]) -> Vec<u8> {
    chunk("NODE", &[name.as_bytes(), &[0], &floats(&place), &contents.concat()])
}

/// [`BOX`], with normals, colours and two sets of two texture coordinates.
fn box_mesh(index_shift: u32) -> Vec<u8> {
    let Mesh { positions, triangles, .. } = obj(BOX);
    let vertex = |position: &[f64; 3]| [floats(&position.map(|part| part as f32)), floats(&[9.0; 11])].concat();
    let vertices = chunk("VRTS", &[&words([3, 2, 2]), &Vec::from_iter(positions.iter().flat_map(vertex))]);
    let indices = words(triangles.as_flattened().iter().map(|index| index + index_shift));
    chunk("MESH", &[&words([u32::MAX]), &vertices, &chunk("TRIS", &[&words([u32::MAX]), &indices])])
}

fn file(nodes: &[u8]) -> Vec<u8> {
    chunk("BB3D", &[&words([1]), &chunk("XTRA", &[b"skipped"]), nodes])
}

fn read(nodes: &[u8]) -> Mesh {
    mesh::parse(&file(nodes), Format::B3d).unwrap()
}

#[test]
fn nodes_scale_turn_and_move_what_they_hold() {
    // A quarter turn about y that takes x to z, after a scale of (2, 1, 1); then a move.
    let inner = node("inner", [0.0, 0.0, 0.0, 2.0, 1.0, 1.0, 1.0, 0.0, 1.0, 0.0], &[&box_mesh(0)]);
    let mesh = read(&node("outer", [10.0, 20.0, 30.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0], &[&inner]));
    assert_eq!(mesh.bounds(), [[7.0, 20.0, 30.0], [10.0, 22.0, 32.0]]);
    assert_eq!(&*mesh.parts[0].names.object, "inner");
}

#[test]
fn each_mesh_counts_its_own_vertices_and_faces_outwards_when_mirrored() {
    let mirrored = node("b", [-1.0, 0.0, 0.0, -1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0], &[&box_mesh(0)]);
    let mesh = read(&[node("a", STILL, &[&box_mesh(0)]), mirrored].concat());
    assert_eq!(mesh.bounds(), [[-2.0, 0.0, 0.0], [1.0, 2.0, 3.0]]);
    assert!((volume(&mesh) - 12.0).abs() < 1e-9);
}

#[test]
fn luanti_draws_a_model_with_keys_or_weights_at_a_tenth() {
    let bone = |weight| node("bone", STILL, &[&chunk("BONE", &[&words([0]), &floats(&[weight])])]);
    let keys = chunk("KEYS", &[&words([1, 1]), &floats(&[5.0; 3])]);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model.B3D");
    for (extra, height) in [(bone(0.0), 2.0), (chunk("KEYS", &[&words([1])]), 2.0), (bone(1.0), 0.2), (keys, 0.2)] {
        std::fs::write(&path, file(&node("", STILL, &[&box_mesh(0), &extra]))).unwrap();
        assert_eq!(mesh::read(&path).unwrap().bounds()[1][1], 2.0);
        assert_eq!(mesh::read_for_luanti(&path).unwrap().bounds()[1][1], height);
    }
}

#[test]
fn damage_is_refused_with_its_cause() {
    let whole = file(&node("", STILL, &[&box_mesh(0)]));
    for length in 4..whole.len() {
        assert_refused(&whole[..length], Format::B3d, "cut off");
    }
    assert_refused(BOX, Format::B3d, "not a B3D file");
    assert_refused(file(&node("", STILL, &[])), Format::B3d, "no faces");
    assert_refused(file(&node("", STILL, &[&box_mesh(1)])), Format::B3d, "vertex 8 is out of range");
    assert_refused(file(&node("", [f32::NAN; 10], &[&box_mesh(0)])), Format::B3d, "not a finite number");
    let nested = (0..300).fold(box_mesh(0), |inner, _| node("", STILL, &[&inner]));
    assert_refused(file(&nested), Format::B3d, "nested more than");
}
