//! The files of convex parts, as other readers take them.

use gabion_formats::mesh::{self, Format, Mesh};
use gabion_formats::shapes::{self, Mass, Names, OrientedBox, Part, Scene};
use gltf::Gltf;

/// A box of 2 × 1 × 1 whose low corner is at `x` on that axis.
fn brick(x: f64) -> Part {
    let corner = |bits: u32| [x + 2.0 * f64::from(bits & 1), f64::from(bits >> 1 & 1), f64::from(bits >> 2)];
    let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    Part {
        vertices: (0..8).map(corner).collect(),
        planes: vec![
            [-1.0, 0.0, 0.0, -x],
            [1.0, 0.0, 0.0, x + 2.0],
            [0.0, -1.0, 0.0, 0.0],
            [0.0, 1.0, 0.0, 1.0],
            [0.0, 0.0, -1.0, 0.0],
            [0.0, 0.0, 1.0, 1.0],
        ],
        faces: faces.map(Vec::from).into(),
        oriented_box: Some(OrientedBox {
            center: [x + 1.0, 0.5, 0.5],
            half_size: [1.0, 0.5, 0.5],
            rotation: [0.0, 0.0, 0.0, 1.0],
        }),
    }
}

/// A box and a hull, end to end.
fn beam(x: f64) -> [Part; 2] {
    [brick(x), Part { oriented_box: None, ..brick(x + 2.0) }]
}

/// The OBJ and the GLB, for a mesh of one triangle that has an area.
fn files(name: &str, names: Names, parts: &[Part]) -> (String, Vec<u8>) {
    let mesh = Mesh::new(parts[0].vertices[..3].to_vec(), vec![[0, 1, 2], [0, 0, 0]]);
    let (scene, mut obj, mut glb) = (Scene { name, names, mesh: &mesh, parts }, Vec::new(), Vec::new());
    scene.write_obj(&mut obj).unwrap();
    scene.write_glb(&mut glb).unwrap();
    (String::from_utf8(obj).unwrap(), glb)
}

fn statements<'a>(obj: &'a str, keyword: &str) -> Vec<&'a str> {
    obj.lines().filter_map(|line| line.strip_prefix(keyword)).collect()
}

fn node_names(glb: &[u8]) -> Vec<String> {
    let file = Gltf::from_slice(glb).unwrap();
    file.default_scene().unwrap().nodes().map(|node| node.name().unwrap().to_owned()).collect()
}

#[test]
fn json_is_still_that_of_version_1() {
    let inertia = [[2.0 / 3.0, 0.0, 0.0], [0.0, 17.0 / 3.0, 0.0], [0.0, 0.0, 17.0 / 3.0]];
    let mut text = Vec::new();
    shapes::write_json(&mut text, &beam(1.0), &Mass { volume: 4.0, center: [3.0, 0.5, 0.5], inertia }).unwrap();
    let parse = |text: &[u8]| serde_json::from_slice::<serde_json::Value>(text).unwrap();
    assert_eq!(parse(&text), parse(include_bytes!("data/beam-parts-v1.json")));
}

#[test]
fn each_engine_gets_its_names_and_unreal_the_mesh_too() {
    let expected: [(Names, &[&str]); 3] = [
        (Names::Plain, &["beam_00", "beam_01"]),
        (Names::Unreal, &["beam", "UBX_beam_00", "UCX_beam_01"]),
        (Names::Godot, &["beam_00-convcolonly", "beam_01-convcolonly"]),
    ];
    for (names, expected) in expected {
        let (obj, glb) = files("beam", names, &beam(0.0));
        assert_eq!(statements(&obj, "o "), expected);
        assert_eq!(node_names(&glb), expected);
    }
}

#[test]
fn obj_for_unreal_has_groups_and_no_empty_face() {
    let (obj, _) = files("beam", Names::Unreal, &beam(0.0));
    assert_eq!(statements(&obj, "g "), statements(&obj, "o "));
    assert_eq!(statements(&obj, "f ").len(), 1 + 2 * 12);
}

#[test]
fn both_triangles_of_a_side_start_at_the_same_corner() {
    assert!(brick(0.0).triangles().chunks(2).all(|side| side[0][0] == side[1][0]));
}

#[test]
fn any_name_becomes_one_word_and_keeps_its_letters() {
    let (obj, glb) = files("a b.\"c\"\nv 1\\#$noimp\u{2028}é-椅", Names::Unreal, &[brick(0.0)]);
    let expected = ["a_b__c__v_1___noimp_é-椅", "UBX_a_b__c__v_1___noimp_é-椅_00"];
    assert_eq!(statements(&obj, "o "), expected);
    assert_eq!(node_names(&glb), expected);
}

#[test]
fn nodes_hold_the_parts_in_place() {
    let (parts, (_, glb)) = (beam(0.5), files("beam", Names::Plain, &beam(0.5)));
    let file = Gltf::from_slice(&glb).unwrap();
    for (node, part) in file.nodes().zip(&parts) {
        let primitive = node.mesh().unwrap().primitives().next().unwrap();
        let reader = primitive.reader(|_| file.blob.as_deref());
        assert_eq!(node.transform().decomposed().0, [0.0; 3]);
        assert!(reader.read_positions().unwrap().map(|at| at.map(f64::from)).eq(part.vertices.iter().copied()));
        assert!(reader.read_indices().unwrap().into_u32().eq(part.triangles().into_iter().flatten()));
    }
}

#[test]
fn parts_far_from_the_origin_keep_their_shape() {
    let parts = beam(1e9 + 0.25);
    let (obj, glb) = files("beam", Names::Plain, &parts);
    for (bytes, format) in [(obj.as_bytes(), Format::Obj), (&glb, Format::Gltf)] {
        let mesh = mesh::parse(bytes, format).unwrap();
        assert_eq!(mesh.positions, Vec::from_iter(parts.iter().flat_map(|part| part.vertices.clone())));
    }
}
