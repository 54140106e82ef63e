//! glTF that Draco's and meshopt's own encoders made.

use std::path::Path;
use std::process::Command;

use gabion_formats::glb::{Glb, Primitive};
use gabion_formats::mesh::{self, Format, Mesh};
use serde_json::json;

use crate::gltf::document_with;
use crate::{assert_refused, measures, sample, sample_path, soup, volume};

/// `samples/table.obj`, by way of `gltfpack -noq`.
const TABLES: [&[u8]; 3] = [
    // draco_transcoder 1.5.5
    include_bytes!("data/table-draco.glb"),
    // gltfpack 0.18 -c
    include_bytes!("data/table-meshopt-ext.glb"),
    // gltfpack 1.3 -cz -vpf
    include_bytes!("data/table-meshopt-khr.glb"),
];

/// Encoders round the vertices, and put the triangles in another order.
#[track_caller]
fn assert_same_shape(read: &Mesh, original: &Mesh) {
    let size = measures(original)[6];
    let (wanted, found) = (soup(original), soup(read));
    assert_eq!(found.len(), wanted.len());
    for triangle in wanted {
        let is_near = |other: &[[f64; 3]; 3], turn: usize| {
            (0..9).all(|i| (other[(i / 3 + turn) % 3][i % 3] - triangle[i / 3][i % 3]).abs() < 1e-3 * size)
        };
        assert!(found.iter().any(|other| (0..3).any(|turn| is_near(other, turn))), "{triangle:?} is lost");
    }
}

#[test]
fn compressed_table_is_the_table() {
    for bytes in TABLES {
        assert_same_shape(&mesh::parse(bytes, Format::Gltf).unwrap(), &sample("table.obj"));
    }
}

/// Seven torus knots, of which one has a skin and a morph target. The encoders make the other six into instances.
#[test]
fn skins_morphs_and_instances_survive_compression() {
    let read = |bytes: &[u8]| mesh::parse(bytes, Format::Gltf).unwrap();
    let plain = read(include_bytes!("data/knots.glb"));
    // glTF Transform 4's instance, quantize and draco, which runs Draco's own encoder
    assert_same_shape(&read(include_bytes!("data/knots-draco.glb")), &plain);
    // gltfpack 1.3 -cz -mi -vpf
    assert_same_shape(&read(include_bytes!("data/knots-meshopt.glb")), &plain);
}

#[test]
fn damage_to_any_byte_gives_an_error_or_a_mesh_of_a_like_size() {
    let triangles = sample("table.obj").triangles.len();
    for bytes in TABLES {
        for (at, flip) in (0..bytes.len()).flat_map(|at| [(at, 0x01), (at, 0x80), (at, 0xFF)]) {
            let mut damaged = bytes.to_vec();
            damaged[at] ^= flip;
            let Ok(mesh) = mesh::parse(&damaged, Format::Gltf) else { continue };
            assert!(mesh.triangles.len() <= 3 * triangles, "byte {at}");
        }
    }
}

#[test]
fn data_that_is_not_what_it_claims_is_refused_with_the_cause() {
    let draco = json!({"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0}}});
    let edits = [("/meshes/0/primitives/0/extensions", draco)];
    assert_refused(document_with(&[], &edits), Format::Gltf, "mesh 0: the Draco data is damaged");

    for (count, cause) in [(4, "the meshopt data of buffer view 0 is damaged"), (1u64 << 40, "cannot hold")] {
        let stream = json!({"buffer": 0, "byteLength": 64, "byteStride": 16, "count": count, "mode": "ATTRIBUTES"});
        let edits = [
            ("/bufferViews/0/extensions", json!({"EXT_meshopt_compression": stream})),
            ("/bufferViews/0/byteLength", json!(16 * count)),
        ];
        assert_refused(document_with(&[], &edits), Format::Gltf, cause);
    }
}

fn encoded(encoder: &str, input: &Path) -> Mesh {
    let folder = tempfile::tempdir().unwrap();
    let (output, mut words) = (folder.path().join("packed.glb"), encoder.split(' '));
    let run = Command::new(words.next().unwrap()).args(words).arg("-i").arg(input).arg("-o").arg(&output).output();
    assert!(run.as_ref().is_ok_and(|run| run.status.success()), "{encoder}: {run:?}");
    mesh::read(&output).unwrap()
}

/// Three copies of a sample, turned and stretched.
fn scene_of(name: &str) -> Vec<u8> {
    let (sample, mut glb, mut bytes) = (sample(name), Glb::default(), Vec::new());
    let positions = Vec::from_iter(sample.positions.iter().map(|position| position.map(|value| value as f32)));
    let mesh = glb.mesh(name, &[Primitive::new(&positions, &sample.triangles)]);
    for step in [1.0, 2.0, 3.0] {
        let node = glb.node("", mesh);
        glb.place(node, [9.0 * step, 0.0, 0.0], [0.0, f64::sin(step), 0.0, f64::cos(step)], [1.0, step, 1.0]);
    }
    glb.write(&mut bytes).unwrap();
    bytes
}

#[test]
#[ignore = "needs the Debian packages draco and gltfpack"]
fn samples_come_back_from_each_encoder() {
    let folder = tempfile::tempdir().unwrap();
    let scene = folder.path().join("scene.glb");
    for name in ["duck.obj", "house.obj"] {
        std::fs::write(&scene, scene_of(name)).unwrap();
        for encoder in
            ["draco_transcoder", "gltfpack", "gltfpack -c", "gltfpack -cc -mi", "gltfpack -c -noq", "gltfpack -cf"]
        {
            let mesh = encoded(encoder, &scene);
            assert_same_shape(&mesh, &mesh::read(&scene).unwrap());
            assert!(volume(&mesh) > 0.0);
        }
    }
    assert_same_shape(&encoded("gltfpack -cc", &sample_path("duck.obj")), &sample("duck.obj"));
}
