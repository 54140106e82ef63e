//! `gabion boxes` and `gabion voxelize`, as a user runs them.

mod common;

use common::{Sandbox, sample};
use gabion_formats::{binvox, mesh};

/// An OBJ of one box.
fn cuboid([x0, y0, z0, x1, y1, z1]: [f64; 6]) -> String {
    let corners =
        (0..8).map(|bits| format!("v {} {} {}\n", [x0, x1][bits & 1], [y0, y1][bits >> 1 & 1], [z0, z1][bits >> 2]));
    corners.collect::<String>() + "f 1 5 7 3\nf 2 4 8 6\nf 1 2 6 5\nf 3 7 8 4\nf 1 3 4 2\nf 5 6 8 7\n"
}

const BEAM: [f64; 6] = [0.1, -0.2, 0.3, 0.7, 0.5, 1.1];

fn with_beam() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("beam.obj", cuboid(BEAM));
    sandbox
}

fn json_boxes(sandbox: &Sandbox, name: &str) -> Vec<[f64; 6]> {
    let file: serde_json::Value = serde_json::from_slice(&sandbox.read(name)).unwrap();
    assert_eq!(file["version"], 1);
    serde_json::from_value(file["boxes"].clone()).unwrap()
}

/// The numbers of each line of a Lua table that has any: three for a node's position, six for a box.
fn lua_rows(sandbox: &Sandbox, name: &str) -> Vec<Vec<f64>> {
    let text = String::from_utf8(sandbox.read(name)).unwrap();
    let numbers =
        |line: &str| line.split([' ', ',', '{', '}']).filter_map(|word| word.parse().ok()).collect::<Vec<f64>>();
    text.lines().map(numbers).filter(|row| row.len() >= 3).collect()
}

#[test]
fn each_format_holds_the_box() {
    let sandbox = with_beam();
    for output in ["out.json", "out.obj", "out.box", "out.lua"] {
        let report = sandbox.report(&["boxes", "beam.obj", "-o", output]);
        assert_eq!(
            [&report["boxes"], &report["iou"], &report["excess"]].map(|value| value.as_f64().unwrap()),
            [1.0, 1.0, 0.0]
        );
    }
    assert_eq!(json_boxes(&sandbox, "out.json"), [BEAM]);
    assert_eq!(mesh::read(&sandbox.path("out.obj")).unwrap().bounds().as_flattened(), BEAM);
    assert_eq!(sandbox.read("out.box"), include_bytes!("data/beam-v1.box"));
    assert_eq!(lua_rows(&sandbox, "out.lua"), [[-0.7, -0.2, 0.3, -0.1, 0.5, 1.1]]);
}

#[test]
fn any_unit_and_any_place_work_in_both_number_types() {
    let sandbox = Sandbox::new();
    for (unit, offset) in [(1e-6, 0.0), (1e-3, 0.0), (1e3, 0.0), (1e6, 0.0), (1.0, 5e6)] {
        let wanted = BEAM.map(|part| part * unit + offset);
        sandbox.write("beam.obj", cuboid(wanted));
        for number_type in ["--threads=1", "--fixed"] {
            sandbox.report(&["boxes", "beam.obj", "-o", "out.json", number_type]);
            let found = json_boxes(&sandbox, "out.json");
            assert!(
                found.len() == 1 && (0..6).all(|part| (found[0][part] - wanted[part]).abs() < unit * 1e-4),
                "{found:?}"
            );
        }
    }
}

#[test]
fn a_house_keeps_its_doorway_and_room_free_of_boxes_and_children() {
    let sandbox = Sandbox::new();
    let house = std::fs::read_to_string(sample("house.obj")).unwrap();
    let free = ["#   doorway", "#   room"].map(|start| {
        let line = house.lines().find_map(|line| line.strip_prefix(start)).unwrap();
        line.split_whitespace().map(|word| word.parse().unwrap()).collect::<Vec<f64>>()
    });
    let is_clear = |corners: [f64; 6]| {
        free.iter().all(|space| {
            (0..3).any(|axis| corners[axis] >= space[axis + 3] - 1e-3 || corners[axis + 3] <= space[axis] + 1e-3)
        })
    };
    for option in ["--threads=1", "--fixed"] {
        assert!(
            sandbox.report(&["boxes", &sample("house.obj"), "-o", "house.box", option])["iou"].as_f64() > Some(0.9)
        );
        let mut node = [0.0; 3];
        for row in lua_rows(&sandbox, "house.box") {
            match row[..] {
                [x, y, z] => {
                    node = [-x, y, z];
                    assert!(is_clear([-x, y, z, -x, y, z]) && y >= 0.0, "a child at {node:?}");
                }
                [x0, y0, z0, x1, y1, z1] => {
                    let local = [-x1, y0, z0, -x0, y1, z1];
                    assert!(local.iter().all(|part| part.abs() <= 1.45));
                    assert!(
                        is_clear(std::array::from_fn(|part| local[part] + node[part % 3])),
                        "{local:?} at {node:?}"
                    );
                }
                _ => panic!("{row:?}"),
            }
        }
    }
}

#[test]
fn the_mesh_can_be_turned_scaled_and_relocated() {
    let sandbox = with_beam();
    sandbox.report(&["boxes", "beam.obj", "-o", "out.json", "--up", "z", "--scale", "2"]);
    assert_eq!(json_boxes(&sandbox, "out.json"), [[0.2, 0.6, -1.0, 1.4, 2.2, 0.4]]);

    sandbox.report(&[
        "boxes",
        "beam.obj",
        "-o",
        "out.json",
        "--scale",
        "2",
        "--relocate",
        "--mesh-output",
        "moved.obj",
    ]);
    let found = json_boxes(&sandbox, "out.json")[0];
    assert_eq!(found, [-1.45, -1.45, -1.45, -0.25, -0.05, 0.15]);
    // The engine scales the written mesh by visual_scale.
    let moved = mesh::read(&sandbox.path("moved.obj")).unwrap().bounds();
    assert!(moved.as_flattened().iter().zip(found).all(|(part, wanted)| (2.0 * part - wanted).abs() < 1e-6));
}

#[test]
fn for_luanti_a_b3d_is_not_mirrored_and_gltf_strips_are_left_out() {
    let sandbox = Sandbox::new();
    // The mod's own readers are tested on the same files.
    for model in ["slab.b3d", "animated.b3d", "strip.gltf"] {
        let path = sample(&format!("../luanti/tests/mod/models/gabion_test_{model}"));
        sandbox.report(&["boxes", &path, "-o", "out.lua"]);
        assert_eq!(lua_rows(&sandbox, "out.lua"), [[0.1, -0.5, -0.3, 0.7, -0.1, -0.1]], "{model}");
    }
}

#[test]
fn furniture_that_barely_passes_the_reach_gets_no_children_unless_it_is_enclosed() {
    let sandbox = Sandbox::new();
    for (top, flag, nodes) in [(1.5, "--fixed", 1), (1.5, "--enclose", 2), (1.6, "--fixed", 2)] {
        sandbox.write("in.obj", cuboid([-0.5, -0.5, -0.5, 0.5, top, 0.5]));
        assert_eq!(sandbox.report(&["boxes", "in.obj", "-o", "out.box", flag])["nodes"], nodes, "{top} {flag}");
    }
}

#[test]
fn for_luanti_a_gltf_is_a_tenth_the_size_and_mirrored_in_z() {
    let sandbox = with_beam();
    let beam = mesh::read(&sandbox.path("beam.obj")).unwrap();
    let corners = beam.triangles.iter().flatten().flat_map(|&index| beam.positions[index as usize]);
    sandbox.write("beam.bin", corners.flat_map(|part| (part as f32 * 10.0).to_le_bytes()).collect::<Vec<u8>>());
    sandbox.write(
        "beam.gltf",
        r#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 36, "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": 432}], "buffers": [{"uri": "beam.bin", "byteLength": 432}]}"#,
    );
    sandbox.report(&["boxes", "beam.gltf", "-o", "out.lua"]);
    assert_eq!(lua_rows(&sandbox, "out.lua"), [[0.1, -0.2, -1.1, 0.7, 0.5, -0.3]]);
    sandbox.report(&["boxes", "beam.gltf", "-o", "out.json"]);
    assert_eq!(json_boxes(&sandbox, "out.json"), [[1.0, -2.0, 3.0, 7.0, 5.0, 11.0]]);
}

#[test]
fn a_target_holds_by_the_finer_measure() {
    let report = Sandbox::new().report(&[
        "boxes",
        &sample("duck.obj"),
        "-o",
        "out.json",
        "--target-iou",
        "0.88",
        "--effort",
        "2",
    ]);
    assert!((0.88..0.9).contains(&report["iou"].as_f64().unwrap()), "{report}");
}

#[test]
fn running_out_of_boxes_is_reported() {
    let sandbox = Sandbox::new();
    sandbox.write("plain.obj", cuboid([0.0, 0.0, 0.0, 100.0, 0.25, 100.0]));
    let report = sandbox.report(&["boxes", "plain.obj", "-o", "out.box", "--effort", "0"]);
    assert!(report["warnings"].to_string().contains("--max-boxes"), "{report}");
}

#[test]
fn poor_results_come_with_advice() {
    let sandbox = Sandbox::new();
    let warnings = |args: &[&str]| sandbox.report(args)["warnings"].to_string();
    sandbox.write("ramp.obj", "v 0 0 0\nv 0 0 4\nv 4 2 4\nv 4 2 0\nf 1 2 3 4\n");
    assert!(warnings(&["boxes", "ramp.obj", "-o", "a.json", "--max-boxes", "4"]).contains("--enclose"));
    sandbox.write("rod.obj", cuboid([0.0, 0.0, 0.0, 4.0, 0.01, 0.01]));
    assert!(warnings(&["voxelize", "rod.obj", "-o", "a.binvox", "--resolution", "16"]).contains("--keep-thin"));
    sandbox.write("far.obj", cuboid([2e4, 0.0, 0.0, 2e4 + 1.0, 1.0, 1.0]));
    assert!(sandbox.failure(1, &["boxes", "far.obj", "-o", "a.box"]).contains("--relocate"));
}

#[test]
fn one_bad_mesh_of_many_spoils_no_other() {
    let sandbox = with_beam();
    sandbox.write("cut.obj", "v 0 0 0\nv 1 0 0\nf 1 2 3\n");
    sandbox.write("cut.json", "old");
    assert!(sandbox.failure(1, &["boxes", "cut.obj", "beam.obj", "-o", "{}.json"]).contains("cut.obj:3"));
    assert_eq!((json_boxes(&sandbox, "beam.json"), sandbox.read("cut.json")), (vec![BEAM], b"old".to_vec()));
    assert!(sandbox.failure(2, &["boxes", "cut.obj", "beam.obj", "-o", "all.json"]).contains("{}"));
}

#[test]
fn mistakes_are_named_and_leave_the_output_alone() {
    let sandbox = with_beam();
    sandbox.write("far.obj", cuboid([5.0, 5.0, 5.0, 6.0, 6.0, 6.0]));
    sandbox.write("huge.obj", cuboid([0.0, 0.0, 0.0, 5000.0, 5000.0, 5000.0]));
    sandbox.write("point.obj", cuboid([1.0; 6]));
    for (code, args, cause) in [
        (1, "boxes beam.obj -o old.json --spacing 1e-6", "limit"),
        (1, "boxes beam.obj -o old.box --spacing 0.5", "0.4"),
        (1, "boxes beam.obj -o old.json --method grow --min-volume 9", "--min-volume"),
        (1, "boxes huge.obj -o old.box", "--scale"),
        (1, "boxes far.obj -o old.box --single-node", "--relocate"),
        (1, "boxes point.obj -o old.json", "no size"),
        (2, "boxes beam.obj -o old.json --method grow --enclose", "--method fit"),
        (2, "boxes beam.obj -o old.json --target-iou 85", "to 1"),
        (2, "boxes beam.obj -o old.txt", ".json"),
        (1, "voxelize beam.obj -o old.binvox --resolution 1000000", "4096"),
        (1, "voxelize beam.obj -o old.binvox --spacing 1e-9 --fixed", "4096"),
        (2, "voxelize beam.obj -o old.binvox", "--resolution"),
    ] {
        let args: Vec<&str> = args.split(' ').collect();
        sandbox.write(args[3], "old");
        let message = sandbox.failure(code, &args);
        assert!(message.contains(cause) && sandbox.read(args[3]) == b"old", "{args:?}: {message}");
    }
}

#[test]
fn voxels_fill_the_box_where_it_lies() {
    let sandbox = with_beam();
    for mode in ["--solid", "--parity"] {
        assert_eq!(
            sandbox.report(&["voxelize", "beam.obj", "-o", "out.binvox", "--spacing", "0.1", mode])["voxels"],
            6 * 7 * 8
        );
    }
    let file = binvox::read(&sandbox.path("out.binvox")).unwrap();
    assert!((file.spacing - 0.1).abs() < 1e-6 && (0..3).all(|axis| (file.origin[axis] - BEAM[axis]).abs() < 1e-6));
    assert!(file.grid.get([5, 6, 7]) && !file.grid.get([6, 6, 7]));
}

#[test]
fn any_number_of_threads_gives_the_same_voxels_and_the_same_warning() {
    let sandbox = Sandbox::new();
    for (name, mode) in
        [("table.obj", "--solid"), ("duck.obj", "--solid"), ("duck.obj", "--surface"), ("duck.obj", "--parity")]
    {
        let [one, five] = ["1", "5"].map(|threads| {
            let report = sandbox.report(&[
                "voxelize",
                &sample(name),
                "-o",
                "out.binvox",
                "--resolution",
                "37",
                mode,
                "--threads",
                threads,
            ]);
            (sandbox.read("out.binvox"), report["mesh"].clone(), report["warnings"].to_string())
        });
        assert_eq!(one, five);
        assert_eq!((one.1["open_edges"] != 0, &*one.2), (name == "table.obj", "[]"));
    }
}
