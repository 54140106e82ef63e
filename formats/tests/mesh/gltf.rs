use base64::prelude::{BASE64_STANDARD, Engine};
use gabion_formats::mesh::{self, Format, Mesh};
use serde_json::{Value, json};

use crate::{area_vector, assert_refused, soup};

pub const SQUARE: [[f64; 3]; 4] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, 1.0, 0.0]];

/// The square's corners, 16 bytes apart; then eight index bytes; then four bytes of zeros and four of weights.
fn buffer() -> Vec<u8> {
    let floats = SQUARE.into_iter().flat_map(|[x, y, z]| [x, y, z, 9.0]).flat_map(|value| (value as f32).to_le_bytes());
    floats.chain([0, 1, 3, 2, 0, 0, 0, 9]).chain([[0, 0, 0, 0, 255, 0, 0, 0]; 4].into_iter().flatten()).collect()
}

fn data_uri(bytes: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(bytes))
}

/// One triangle, after setting each JSON pointer to a value.
fn document(edits: &[(&str, Value)]) -> String {
    document_with(&[], edits)
}

/// As `document`, with further accessors from number 4 on, each of a type and its floats.
pub fn document_with(accessors: &[(&str, &[f32])], edits: &[(&str, Value)]) -> String {
    let uri = data_uri(&buffer());
    let mut document = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "gate", "mesh": 0}],
        "meshes": [{"name": "panel", "primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0}]}],
        "materials": [{"name": "oak"}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
            {"bufferView": 1, "componentType": 5121, "count": 3, "type": "SCALAR"},
            {"bufferView": 2, "componentType": 5121, "count": 4, "type": "VEC4"},
            {"bufferView": 2, "byteOffset": 4, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC4"},
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": 64, "byteStride": 16},
            {"buffer": 0, "byteOffset": 64, "byteLength": 8},
            {"buffer": 0, "byteOffset": 72, "byteLength": 32, "byteStride": 8},
        ],
        "buffers": [{"byteLength": 104, "uri": uri}],
    });
    for (number, &(shape, floats)) in accessors.iter().enumerate() {
        let bytes = Vec::from_iter(floats.iter().flat_map(|value| value.to_le_bytes()));
        let count = floats.len() / shape.strip_prefix("VEC").map_or(16, |width| width.parse().unwrap());
        let mut push = |list: &str, item| document[list].as_array_mut().unwrap().push(item);
        push("buffers", json!({"byteLength": bytes.len(), "uri": data_uri(&bytes)}));
        push("bufferViews", json!({"buffer": 1 + number, "byteLength": bytes.len()}));
        push("accessors", json!({"bufferView": 3 + number, "componentType": 5126, "count": count, "type": shape}));
    }
    for (pointer, value) in edits {
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        document.pointer_mut(parent).unwrap()[key] = value.clone();
    }
    document.to_string()
}

fn read(edits: &[(&str, Value)]) -> Mesh {
    mesh::parse(document(edits).as_bytes(), Format::Gltf).unwrap()
}

pub fn facings(mesh: &Mesh) -> Vec<f64> {
    soup(mesh).into_iter().map(|corners| area_vector(corners)[2]).collect()
}

#[test]
fn triangle_comes_with_its_names() {
    let mesh = read(&[]);
    assert_eq!(soup(&mesh), [[SQUARE[0], SQUARE[1], SQUARE[3]]]);
    assert_eq!(Vec::from_iter(mesh.parts[0].names.iter()), ["gate", "oak", "panel"]);
    assert_eq!(mesh.format, Format::Gltf);
}

#[test]
fn nodes_are_scaled_then_turned_then_moved_within_their_parent() {
    let parent = json!({"children": [1], "matrix": [1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 100, 0, 0, 1]});
    let child = json!({"mesh": 0, "scale": [2, 3, 1], "rotation": [0, 0, 1, 1], "translation": [0, 0, 5]});
    let outside_the_scene = json!({"mesh": 0});
    let mesh = read(&[("/nodes", json!([parent, child, outside_the_scene]))]);
    assert_eq!(soup(&mesh), [[[100.0, -5.0, 0.0], [100.0, -5.0, 2.0], [97.0, -5.0, 2.0]]]);
}

#[test]
fn mirrored_instance_still_faces_outwards() {
    let mesh = read(&[("/nodes", json!([{"mesh": 0}, {"mesh": 0, "scale": [-2, 1, 1]}])), ("/scenes", json!([]))]);
    assert_eq!(facings(&mesh), [1.0, 2.0]);
}

#[test]
fn strips_and_fans_face_one_way() {
    let fan = read(&[("/meshes/0/primitives/0/mode", json!(6)), ("/accessors/1/count", json!(4))]);
    let strip = read(&[("/meshes/0/primitives/0/mode", json!(5)), ("/meshes/0/primitives/0/indices", Value::Null)]);
    assert_eq!((&fan.triangles, facings(&fan)), (&vec![[0, 1, 3], [0, 3, 2]], vec![1.0; 2]));
    assert_eq!((&strip.triangles, facings(&strip)), (&vec![[0, 1, 2], [1, 3, 2]], vec![1.0; 2]));
}

#[test]
fn primitives_on_the_same_vertices_share_them() {
    let primitive = |mode: u32| json!({"attributes": {"POSITION": 0}, "mode": mode});
    let mesh = read(&[("/meshes/0/primitives", json!([primitive(1), primitive(5), primitive(6)]))]);
    assert_eq!((mesh.positions, mesh.triangles.len(), mesh.parts.len()), (SQUARE.to_vec(), 4, 2));
}

#[test]
fn sparse_values_replace_stored_or_implied_ones() {
    let indices = json!({"bufferView": 1, "byteOffset": 1, "componentType": 5121});
    let sparse =
        ("/accessors/0/sparse", json!({"count": 1, "indices": indices, "values": {"bufferView": 0, "byteOffset": 32}}));
    assert_eq!(
        soup(&read(&[sparse.clone(), ("/accessors/0/bufferView", Value::Null)])),
        [[[0.0; 3], SQUARE[2], [0.0; 3]]]
    );
    assert_eq!(soup(&read(&[sparse])), [[SQUARE[0], SQUARE[2], SQUARE[3]]]);
}

#[test]
fn skinned_mesh_follows_its_joints_and_not_its_node() {
    let nodes = json!([{"mesh": 0, "skin": 0, "translation": [50, 0, 0]}, {"translation": [0, 0, 4]}]);
    let mesh = read(&[
        ("/nodes", nodes),
        ("/scenes/0/nodes", json!([0, 1])),
        ("/skins", json!([{"joints": [1]}])),
        ("/meshes/0/primitives/0/attributes", json!({"POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3})),
    ]);
    assert_eq!(mesh.bounds(), [[0.0, 0.0, 4.0], [1.0, 1.0, 4.0]]);
}

#[test]
fn side_files_are_found_beside_the_document() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("old gate.bin"), buffer()).unwrap();
    let read_with = |uri: &str| {
        let path = folder.path().join("gate.GLTF");
        std::fs::write(&path, format!("\u{FEFF}{}", document(&[("/buffers/0/uri", json!(uri))]))).unwrap();
        mesh::read(&path).map_err(|error| error.to_string())
    };
    assert_eq!(read_with("old%20gate.bin"), Ok(read(&[])));
    assert!(read_with("lost.bin").unwrap_err().contains("cannot read the buffer \"lost.bin\""));
    assert!(read_with(".").unwrap_err().contains("not a file"));
    assert!(read_with(folder.path().join("old gate.bin").to_str().unwrap()).unwrap_err().contains("relative"));
}

#[test]
fn required_extensions_that_leave_the_shape_at_rest_do_not_matter() {
    let names = "KHR_texture_basisu KHR_materials_unlit KHR_animation_pointer KHR_interactivity KHR_xmp_json_ld \
        KHR_node_selectability KHR_audio_emitter KHR_physics_rigid_bodies EXT_structural_metadata MSFT_lod VRMC_vrm";
    assert_eq!(read(&[("/extensionsRequired", json!(Vec::from_iter(names.split(' '))))]), read(&[]));
}

#[test]
fn any_whole_number_may_be_written_as_a_float() {
    let indices = json!({"bufferView": 1, "byteOffset": 1, "componentType": 5121});
    let edits = [
        ("/scene", json!(0)),
        ("/nodes", json!([{"children": [1], "scale": [-1, 2, 1]}, {"mesh": 0}])),
        ("/meshes/0/primitives/0/mode", json!(4)),
        ("/accessors/0/sparse", json!({"count": 1, "indices": indices, "values": {"bufferView": 0}})),
    ];
    let plain = document(&edits);
    let numbers = plain.match_indices([',', ']', '}']).filter(|&(end, _)| plain.as_bytes()[end - 1].is_ascii_digit());
    for (end, _) in numbers.filter(|&(end, _)| !plain[..end].ends_with("base64")) {
        for tail in [".0", "e0", ".000E+00"] {
            let text = [&plain[..end], tail, &plain[end..]].concat();
            assert_eq!(mesh::parse(text.as_bytes(), Format::Gltf).unwrap(), read(&edits), "{text}");
        }
    }
}

#[test]
fn files_as_exporters_write_them_give_the_clean_result() {
    let variants = [
        document(&[("/nodes/0/skin", json!(-1)), ("/meshes/0/primitives/0/attributes/NORMAL", json!(-1))]),
        document(&[("/nodes/0/children", Value::Null), ("/skins", Value::Null)]),
        document(&[]).replace("\"mesh\":0", "\"mesh\":7,\"mesh\":0"),
        document(&[]).replace("base64,AAAA", "base64,AAAA\\r\\n").replace('=', "%3D"),
    ];
    for variant in variants {
        assert_eq!(mesh::parse(variant.as_bytes(), Format::Gltf).unwrap(), read(&[]), "{variant}");
    }
    assert_eq!(soup(&read(&[("/nodes", json!([])), ("/scenes", json!([]))])), soup(&read(&[])));
}

#[test]
fn quantized_positions_are_read_as_their_type_says() {
    // The first vertex is the bytes 255, 0, 0.
    for (component, normalized, x) in
        [(5121, false, 255.0), (5121, true, 1.0), (5120, false, -1.0), (5120, true, -1.0 / 127.0)]
    {
        let mut accessor = json!({"bufferView": 2, "byteOffset": 4, "count": 4, "type": "VEC3"});
        (accessor["componentType"], accessor["normalized"]) = (json!(component), json!(normalized));
        let accessors = json!([accessor, {"bufferView": 1, "componentType": 5121, "count": 3, "type": "SCALAR"}]);
        assert_eq!(read(&[("/accessors", accessors)]).positions[0], [x, 0.0, 0.0]);
    }
}

#[test]
fn highest_index_restarts_a_strip() {
    let mut bytes = buffer();
    bytes[64..71].copy_from_slice(&[0, 1, 2, 255, 1, 3, 2]);
    let strip = [("/meshes/0/primitives/0/mode", json!(5)), ("/accessors/1/count", json!(7))];
    let mesh = read(&[&strip[..], &[("/buffers/0/uri", json!(data_uri(&bytes)))]].concat());
    assert_eq!(mesh.triangles, [[0, 1, 2], [1, 3, 2]]);
}

#[test]
fn meshes_that_use_a_little_of_one_large_accessor_cost_only_that() {
    let positions = [SQUARE.as_flattened().iter().map(|&value| value as f32).collect(), vec![0.0; 300_000]].concat();
    let edits = [
        ("/meshes/0/primitives/0/attributes/POSITION", json!(4)),
        ("/nodes", json!(vec![json!({"mesh": 0}); 4000])),
        ("/scenes", json!([])),
    ];
    let mesh = mesh::parse(document_with(&[("VEC3", &positions)], &edits).as_bytes(), Format::Gltf).unwrap();
    assert_eq!((soup(&mesh), mesh.positions.capacity()), (soup(&read(&[])).repeat(4000), 12_000));
}

#[test]
fn damaged_and_unsupported_files_are_refused_with_the_cause() {
    let cases = [
        ("/extensionsRequired", json!(["CESIUM_RTC"]), "\"CESIUM_RTC\", which is not supported"),
        ("/accessors/0/count", json!(3.5), "`3.5`, expected a whole number at line 1"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(9), "accessor 9 is out of range"),
        ("/asset/version", json!("1.0"), "version \"1.0\" is not supported"),
        ("/nodes/0/children", json!([0]), "its own ancestor"),
        ("/nodes/0/mesh", json!(1), "mesh 1 is out of range"),
        ("/accessors/0/count", json!(1_000_000_000), "1000000000 elements run past the end"),
        ("/accessors/0/count", json!(5), "past the end of buffer view 0"),
        ("/accessors/0/type", json!("VEC2"), "\"VEC2\""),
        ("/accessors/1/byteOffset", json!(5), "vertex 9 is out of range"),
        ("/accessors/1/count", json!(4), "4 corners do not make whole triangles"),
        ("/bufferViews/0/byteOffset", json!(u64::MAX), "past the end of its buffer"),
        ("/buffers/0/byteLength", json!(105), "cut off"),
        ("/meshes/0/primitives/0/mode", json!(1), "no faces"),
    ];
    for (pointer, value, cause) in cases {
        assert_refused(document(&[(pointer, value)]), Format::Gltf, cause);
    }
    assert_refused(document(&[]).replace(":104", ":NaN"), Format::Gltf, r#"byteLength\":NaN"#);
    assert_refused(&document(&[])[..200], Format::Gltf, "cut off");
    let overflow = json!([{"mesh": 0, "scale": [1e308, 1, 1], "translation": [1e308, 0, 0]}]);
    assert_refused(document(&[("/nodes", overflow)]), Format::Gltf, "not a finite number");
}

#[test]
fn small_file_cannot_ask_for_endless_instances() {
    let primitives = vec![json!({"attributes": {}}); 2000];
    let edits = [
        ("/meshes/0/primitives", json!(primitives)),
        ("/nodes", json!(vec![json!({"mesh": 0}); 2000])),
        ("/scenes", json!([])),
    ];
    assert_refused(document(&edits), Format::Gltf, "past the limit of 2000000 primitives");
    let implied = json!([{"componentType": 5126, "count": 999_999, "type": "VEC3"}]);
    let primitives = json!([{"attributes": {"POSITION": 0}}]);
    let edits = [&edits[1..], &[("/accessors", implied), ("/meshes/0/primitives", primitives)]].concat();
    assert_refused(document(&edits), Format::Gltf, "past the limit of 100000000 triangles");
}
