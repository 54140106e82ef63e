//! A mesh's flaws are counted in the report, and get a warning only where the user has something to decide.

mod common;

use std::fmt::Write;

use common::Sandbox;
use serde_json::{Value, json};

/// The cube from `low` to `low + 8` in unit squares, less the squares whose middles `is_hole` picks.
fn shell(low: i32, inwards: bool, is_hole: impl Fn([f64; 3]) -> bool) -> String {
    let mut text = String::new();
    for (axis, side, square) in (0..6 * 64).map(|at| (at / 128, at / 64 % 2, at % 64)) {
        let point = |u: f64, v: f64| {
            let mut point = [8.0 * side as f64, (square / 8) as f64 + u, (square % 8) as f64 + v];
            point.rotate_right(axis);
            point.map(|part| part + f64::from(low))
        };
        if !is_hole(point(0.5, 0.5)) {
            for [x, y, z] in [point(0.0, 0.0), point(1.0, 0.0), point(1.0, 1.0), point(0.0, 1.0)] {
                writeln!(text, "v {x} {y} {z}").unwrap();
            }
            text += if (side == 1) != inwards { "f -4 -3 -2 -1\n" } else { "f -1 -2 -3 -4\n" };
        }
    }
    text
}

fn reports(mesh: &str) -> [Value; 3] {
    let sandbox = Sandbox::new();
    sandbox.write("mesh.obj", mesh);
    [
        sandbox.report(&["voxelize", "mesh.obj", "-o", "out.binvox", "--spacing", "0.5"]),
        sandbox.report(&["boxes", "mesh.obj", "-o", "out.json", "--spacing", "0.5"]),
        sandbox.report(&["shapes", "mesh.obj", "-o", "out.json", "--spacing", "0.5", "--effort", "2"]),
    ]
}

#[test]
fn flaws_of_ordinary_models_are_counted_without_a_warning() {
    let cube = shell(0, false, |_| false);
    let flawed = [
        ("open_edges", shell(0, false, |[_, y, _]| y == 0.0)),
        ("sheets", cube.clone() + &shell(8, false, |[x, _, _]| x != 8.0)),
        ("duplicate_faces", cube.repeat(2)),
        ("flipped_faces", cube.replacen("f -4 -3 -2 -1", "f -1 -2 -3 -4", 1)),
        ("overlapping_parts", cube + &shell(4, false, |_| false)),
    ];
    for (flaw, mesh) in flawed {
        for report in reports(&mesh) {
            assert!(![json!(0), json!(false), Value::Null].contains(&report["mesh"][flaw]), "{flaw}: {report}");
            assert_eq!(report["warnings"], json!([]), "{flaw}");
        }
    }
}

#[test]
fn room_that_is_filled_gets_a_warning() {
    let [voxels, boxes, shapes] = reports(&shell(0, true, |[x, y, z]| x == 0.0 && y < 2.0 && z == 3.5));
    assert_eq!(voxels["voxels"], 16 * 16 * 16);
    for report in [voxels, boxes, shapes] {
        assert!(report["warnings"][0].as_str().unwrap().contains("if it is a room"), "{report}");
    }
}
