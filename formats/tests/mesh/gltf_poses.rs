//! What a viewer shows of a glTF scene: morphs, skins, instances and hidden nodes.

use gabion_formats::mesh::{self, Format, Mesh};
use serde_json::{Value, json};

use crate::gltf::{SQUARE, document_with, facings};
use crate::{assert_refused, soup};

const TARGETS: &str = "/meshes/0/primitives/0/targets";
const ATTRIBUTES: &str = "/meshes/0/primitives/0/attributes";

fn read(accessors: &[(&str, &[f32])], edits: &[(&str, Value)]) -> Mesh {
    mesh::parse(document_with(accessors, edits).as_bytes(), Format::Gltf).unwrap()
}

/// Without scenes, every node is shown.
fn nodes(nodes: Value) -> [(&'static str, Value); 2] {
    [("/nodes", nodes), ("/scenes", json!([]))]
}

/// Where the square's corner at the origin is, in each copy of the triangle.
fn origins(mesh: &Mesh) -> Vec<[f64; 3]> {
    soup(mesh).into_iter().map(|[first, ..]| first).collect()
}

#[test]
fn morph_targets_add_up_by_the_weights_of_the_node_or_else_of_the_mesh() {
    let (up, forth) = ([0.0, 2.0, 0.0].repeat(4), [0.0, 0.0, 8.0].repeat(4));
    let scene = nodes(
        json!([{"mesh": 0}, {"mesh": 0, "weights": [0, 1, -1], "scale": [1, 1, 2]}, {"mesh": 0, "weights": [0, 0, 0]}]),
    );
    let targets = (TARGETS, json!([{"POSITION": 4}, {"NORMAL": 4}, {"POSITION": 5}]));
    let morphed = |weights| {
        read(
            &[("VEC3", &up), ("VEC3", &forth)],
            &[&scene[..], &[targets.clone(), ("/meshes/0/weights", weights)]].concat(),
        )
    };
    assert_eq!(origins(&morphed(json!([1, 1, 0.25]))), [[0.0, 2.0, 2.0], [0.0, 0.0, -16.0], [0.0; 3]]);
    assert_eq!(origins(&morphed(Value::Null))[0], [0.0; 3]);
}

#[test]
fn sparse_morph_target_moves_only_its_vertices() {
    let indices = json!({"bufferView": 1, "byteOffset": 2, "componentType": 5121});
    let edits = [
        ("/accessors/4/bufferView", Value::Null),
        ("/accessors/4/count", json!(4)),
        ("/accessors/4/sparse", json!({"count": 1, "indices": indices, "values": {"bufferView": 3}})),
        (TARGETS, json!([{"POSITION": 4}])),
        ("/meshes/0/weights", json!([0.5])),
    ];
    assert_eq!(soup(&read(&[("VEC3", &[0.0, 4.0, 0.0])], &edits)), [[SQUARE[0], SQUARE[1], [1.0, 3.0, 0.0]]]);
}

#[test]
fn primitives_on_the_same_vertices_keep_their_own_morph_targets() {
    let primitive = |target: Value| json!({"attributes": {"POSITION": 0}, "indices": 1, "targets": [target]});
    let primitives = json!([primitive(json!({})), primitive(json!({"POSITION": 4}))]);
    let edits = [("/meshes/0/primitives", primitives), ("/meshes/0/weights", json!([1]))];
    assert_eq!(origins(&read(&[("VEC3", &[3.0; 12])], &edits)), [[0.0; 3], [3.0; 3]]);
}

#[test]
fn morph_target_that_is_too_short_is_refused() {
    let edits = [(TARGETS, json!([{"POSITION": 4}])), ("/meshes/0/weights", json!([1]))];
    assert_refused(document_with(&[("VEC3", &[0.0; 9])], &edits), Format::Gltf, "3 elements for 4 vertices");
}

/// The triangle on a node `own` that is alone in the scene, with every vertex following node 1.
fn skinned(mut own: Value, others: &[Value]) -> Vec<(&'static str, Value)> {
    (own["mesh"], own["skin"]) = (json!(0), json!(0));
    vec![
        ("/nodes", json!([&[own], others].concat())),
        ("/skins", json!([{"joints": [1]}])),
        (ATTRIBUTES, json!({"POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3})),
    ]
}

#[test]
fn vertex_is_morphed_then_unbound_then_moved_by_its_joint() {
    let unbind = [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, -4.0, 0.0, 0.0, 1.0];
    let joints = [json!({"scale": [2, 2, 2]}), json!({"children": [1], "translation": [0, 0, 9]})];
    let mut edits = skinned(json!({"weights": [1]}), &joints);
    edits.extend([(TARGETS, json!([{"POSITION": 4}])), ("/skins/0/inverseBindMatrices", json!(5))]);
    assert_eq!(origins(&read(&[("VEC3", &[1.0; 12]), ("MAT4", &unbind)], &edits)), [[-6.0, 2.0, 11.0]]);
}

#[test]
fn vertex_follows_more_than_four_joints() {
    let mut edits = skinned(json!({}), &[json!({}), json!({"translation": [8, 0, 0]})]);
    let attributes = json!({"POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 4, "JOINTS_1": 5, "WEIGHTS_1": 4});
    edits.extend([("/skins/0/joints", json!([1, 2])), (ATTRIBUTES, attributes)]);
    assert_eq!(origins(&read(&[("VEC4", &[0.125; 16]), ("VEC4", &[1.0; 16])], &edits)), [[4.0, 0.0, 0.0]]);
}

#[test]
fn vertex_without_weights_follows_its_first_joint() {
    let mut edits = skinned(json!({}), &[json!({"translation": [8, 0, 0]})]);
    edits.push(("/accessors/3/byteOffset", json!(0)));
    assert_eq!(origins(&read(&[], &edits)), [[8.0, 0.0, 0.0]]);
}

#[test]
fn skinned_mesh_faces_outwards_whatever_the_scale_of_its_own_node() {
    for (own, joint) in [([-1, 1, 1], [1, 1, 1]), ([1, 1, 1], [-1, 1, 1]), ([0, 0, 0], [1, 1, 1])] {
        assert_eq!(facings(&read(&[], &skinned(json!({"scale": own}), &[json!({"scale": joint})]))), [1.0]);
    }
}

#[test]
fn nodes_that_cannot_be_seen_are_left_out_with_their_children() {
    let hiders = [
        json!({"scale": [0, 0, 0]}),
        json!({"scale": [0, 3, 0], "rotation": [0.1, 0.2, 0.3, 0.9]}),
        json!({"matrix": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 7, 7, 7, 1]}),
        json!({"extensions": {"KHR_node_visibility": {"visible": false}}}),
    ];
    let shown = json!({"mesh": 0, "extensions": {"KHR_node_visibility": {"visible": true}}});
    for mut hider in hiders {
        (hider["mesh"], hider["children"]) = (json!(0), json!([2]));
        let mut child = shown.clone();
        child["rotation"] = json!([0.5, 0.1, 0.7, 0.2]);
        assert_eq!(soup(&read(&[], &nodes(json!([shown, hider, child])))), soup(&read(&[], &[])), "{hider}");
        assert_refused(
            document_with(&[], &nodes(json!([hider, {}, child]))),
            Format::Gltf,
            "hidden, scaled to nothing",
        );
    }
}

#[test]
fn node_that_is_flattened_or_tiny_is_still_seen() {
    let mesh = read(&[], &nodes(json!([{"mesh": 0, "scale": [1, 1, 0]}, {"mesh": 0, "scale": [1e-9, 1e-9, 1e-9]}])));
    assert_eq!(facings(&mesh), [1.0, 1e-9 * 1e-9]);
}

#[test]
fn instances_are_scaled_turned_and_moved_within_their_node() {
    let accessors = [
        ("VEC3", &[0.0, 0.0, 1.0, 5.0, 0.0, 0.0, 99.0, 0.0, 0.0][..]),
        ("VEC4", &[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 1.0, 0.0, 0.0, 0.0, 1.0]),
        ("VEC3", &[-1.0, 1.0, 1.0, 2.0, 1.0, 1.0, 0.0, 0.0, 0.0]),
    ];
    let instancing = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 4, "ROTATION": 5, "SCALE": 6}}});
    let edits = nodes(json!([{"mesh": 0, "scale": [10, 10, 10], "extensions": instancing}]));
    let mirrored = [[0.0, 0.0, 10.0], [-10.0, 10.0, 10.0], [-10.0, 0.0, 10.0]];
    assert_eq!(soup(&read(&accessors, &edits)), [mirrored, [[50.0, 0.0, 0.0], [50.0, 20.0, 0.0], [40.0, 20.0, 0.0]]]);

    let uneven = [&edits[..], &[("/accessors/5/count", json!(2))]].concat();
    assert_refused(document_with(&accessors, &uneven), Format::Gltf, "differ in length");
}

#[test]
fn small_file_cannot_ask_for_endless_instances_or_morphs() {
    let implied = |count: u64| [("/accessors/4/bufferView", Value::Null), ("/accessors/4/count", json!(count))];
    let instanced = ("/nodes/0/extensions", json!({"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 4}}}));
    let refuse = |edits: Vec<_>, cause| assert_refused(document_with(&[("VEC3", &[])], &edits), Format::Gltf, cause);
    refuse([&implied(u64::MAX)[..], &[instanced]].concat(), "past the limit of 2000000 primitives");

    let mesh = json!({"weights": vec![1; 2000], "primitives": [{"attributes": {"POSITION": 4}, "targets": vec![json!({"POSITION": 4}); 2000]}]});
    refuse([&implied(999_999)[..], &[("/meshes", json!([mesh]))]].concat(), "past the limit of 1000000000");
}
