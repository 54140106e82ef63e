//! `gabion shapes`: its goals, its files, and meshes that are turned, far out or of several objects.

mod common;

use std::array::from_fn;

use common::cuboids::{Point, STOOL, cuboids, turned};
use common::{Sandbox, json_lines, sample, words};
use gabion_formats::mesh::{self, Format, cross, dot};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
struct File {
    version: u32,
    parts: Vec<Part>,
    mass: Mass,
}

#[derive(Deserialize)]
struct Part {
    vertices: Vec<Point>,
    planes: Vec<[f64; 4]>,
    faces: Vec<Vec<usize>>,
    center: Option<Point>,
    half_size: Option<Point>,
    rotation: Option<[f64; 4]>,
}

#[derive(Deserialize)]
struct Mass {
    volume: f64,
    center: Point,
    inertia: [Point; 3],
}

impl File {
    fn holds(&self, point: Point) -> bool {
        let is_behind = |&[x, y, z, offset]: &[f64; 4]| dot([x, y, z], point) <= offset;
        self.parts.iter().any(|part| part.planes.iter().all(is_behind))
    }
}

/// A plate with a square hole of side 0.25 through its middle.
const WASHER: [[f64; 6]; 4] = [
    [-1.0, 0.0, -1.0, -0.125, 0.25, 1.0],
    [0.125, 0.0, -1.0, 1.0, 0.25, 1.0],
    [-0.5, 0.0, -1.0, 0.5, 0.25, -0.125],
    [-0.5, 0.0, 0.125, 0.5, 0.25, 1.0],
];

fn in_place(boxes: &[[f64; 6]]) -> String {
    cuboids(boxes, |point| point)
}

fn duck() -> String {
    std::fs::read_to_string(sample("duck.obj")).unwrap()
}

fn sandbox(obj: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("in.obj", obj);
    sandbox
}

fn fit(obj: &str, flags: &str) -> (Value, File) {
    let sandbox = sandbox(obj);
    let report = sandbox.report(&words(format!("shapes in.obj -o out.json --effort 5 {flags}").trim()));
    (report, serde_json::from_slice(&sandbox.read("out.json")).unwrap())
}

fn refusal(obj: &str, code: i32, flags: &str) -> String {
    let sandbox = sandbox(obj);
    let message = sandbox.failure(code, &words(&format!("shapes in.obj {flags}")));
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 1, "{flags}");
    message
}

fn figure(report: &Value, name: &str) -> f64 {
    report[name].as_f64().unwrap()
}

fn minus(a: Point, b: Point) -> Point {
    from_fn(|axis| a[axis] - b[axis])
}

#[track_caller]
fn assert_near(found: &[f64], expected: &[f64], slack: f64) {
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= slack), "{found:?} is not {expected:?}");
}

#[test]
fn vertices_planes_and_faces_are_one_hull_within_the_limits() {
    let (report, file) = fit(&duck(), "--max-parts 4 --max-faces 9");
    assert_eq!((file.version, file.parts.len(), &report["parts"]), (1, 4, &json!(4)));
    for part in &file.parts {
        assert!(part.faces.len() <= 9 && part.faces.len() == part.planes.len() && part.center.is_none());
        for (face, &[x, y, z, offset]) in part.faces.iter().zip(&part.planes) {
            let corner = |at: usize| part.vertices[face[at % face.len()]];
            assert!(part.vertices.iter().all(|&vertex| dot([x, y, z], vertex) <= offset));
            (0..face.len()).for_each(|at| assert_near(&[dot([x, y, z], corner(at))], &[offset], 1e-3));
            assert!((0..face.len()).map(|at| dot([x, y, z], cross(corner(at), corner(at + 1)))).sum::<f64>() > 0.0);
        }
    }
    assert!(figure(&fit(&duck(), "--max-parts 1 --max-faces 1000").0, "most_faces") <= 32.0);
}

#[test]
fn centre_size_and_rotation_give_the_corners_of_a_box() {
    let place = |point| turned(20.0, 35.0)(point).map(|part| 1e7 + 1e4 * part);
    let (report, file) = fit(&cuboids(&STOOL, place), "--kind box --max-parts 4");
    assert!(figure(&report, "iou") > 0.95, "{report}");
    for part in file.parts {
        let [x, y, z, w] = part.rotation.unwrap();
        for vertex in part.vertices {
            let (axis, from_centre) = ([-x, -y, -z], minus(vertex, part.center.unwrap()));
            let swing = cross(axis, from_centre);
            let own: Point = from_fn(|i| (from_centre[i] + 2.0 * (w * swing[i] + cross(axis, swing)[i])).abs());
            assert_near(&own, &part.half_size.unwrap(), 0.1);
        }
    }
}

#[test]
fn reported_iou_is_that_of_points_tried_one_by_one() {
    let (report, file) = fit(&in_place(&WASHER), "--max-parts 1 --max-faces 5");
    let (mut both, mut either) = (0.0, 0.0);
    for count in 0..400_000 {
        let [x, y, z] = [0.819_172_5, 0.671_043_6, 0.549_700_5].map(|step| (f64::from(count) * step).fract() - 0.5);
        let point @ [x, y, z] = [6.0 * x, y, 6.0 * z];
        let is_solid = (0.125..1.0).contains(&x.abs().max(z.abs())) && (0.0..0.25).contains(&y);
        both += f64::from(is_solid && file.holds(point));
        either += f64::from(is_solid || file.holds(point));
    }
    assert_near(&[figure(&report, "iou")], &[both / either], 0.01);
}

#[test]
fn target_is_reached_as_measured_or_gets_a_warning() {
    let (report, _) = fit(&duck(), "--target-iou 0.9 --kind box");
    assert!(figure(&report, "iou") >= 0.9 && report["warnings"] == json!([]), "{report}");
    let (report, _) = fit(&duck(), "--target-iou 0.99 --max-parts 2");
    let warning = report["warnings"][0].to_string();
    assert!(warning.contains("stays below 0.99, at 0.") && warning.contains("; raise --max-parts"), "{warning}");
}

#[test]
fn tolerance_keeps_a_hole_open_or_gets_a_warning() {
    for scale in [1.0, 1e-5] {
        let washer = cuboids(&WASHER, |point| point.map(|part| part * scale));
        let (report, file) = fit(&washer, &format!("--tolerance {}", 0.06 * scale));
        assert!(figure(&report, "distance") <= 0.06 * scale && report["warnings"] == json!([]), "{report}");
        assert!(!file.holds([0.0, 0.125 * scale, 0.0]));
    }
    let (report, _) = fit(&in_place(&WASHER), "--tolerance 0.06 --max-parts 1");
    assert!(report["warnings"][0].as_str().unwrap().ends_with("past the tolerance of 0.06; raise --max-parts"));
}

#[test]
fn enclosing_parts_hold_every_vertex_wherever_the_mesh_lies() {
    for (scale, shift) in [(1.1, 0.3), (1.1, 9.1), (1.1, 1e9), (1e-7, 0.0), (1e12, 0.0)] {
        let obj = cuboids(&STOOL, |point| turned(10.0, 70.0)(point).map(|part| part * scale + shift));
        for kind in ["hull", "box"] {
            let (_, file) = fit(&obj, &format!("--enclose --max-parts 4 --kind {kind}"));
            let positions = mesh::parse(obj.as_bytes(), Format::Obj).unwrap().positions;
            assert!(positions.into_iter().all(|point| file.holds(point)), "{kind} at {scale}, {shift}");
        }
    }
}

#[test]
fn rod_that_is_thinner_than_a_usual_voxel_keeps_its_thickness() {
    let (report, _) = fit(&cuboids(&[[0.0, 0.0, 0.0, 100.0, 0.2, 0.3]], turned(25.0, 40.0)), "");
    assert!(figure(&report, "iou") > 0.9, "{report}");
}

#[test]
fn masses_of_objects_far_apart_add_up() {
    let (report, File { mass, .. }) =
        fit(&in_place(&[[0.0, 0.0, 0.0, 0.5, 0.5, 0.5], [4.0, 2.0, 0.0, 5.0, 3.0, 1.0]]), "--kind box");
    assert_eq!([&report["objects"], &report["parts"]], [2, 2]);
    // Masses of 1/8 and 1, whose centres are `gap` apart.
    let (gap, own) = ([4.25, 2.25, 0.25], (1.0 + 1.0 / 32.0) / 6.0);
    let moment = |i: usize, j: usize| f64::from(i == j) * (own + dot(gap, gap) / 9.0) - gap[i] * gap[j] / 9.0;
    assert_near(&[mass.volume], &[1.125], 0.01);
    assert_near(&mass.center, &gap.map(|part| 0.25 + part * 8.0 / 9.0), 0.01);
    assert_near(mass.inertia.as_flattened(), &from_fn::<_, 9, _>(|at| moment(at / 3, at % 3)), 0.03);
}

#[test]
fn parts_that_one_object_leaves_go_to_a_larger_one() {
    let scene = in_place(&STOOL) + &in_place(&[[90.0, 0.0, 0.0, 91.0, 1.0, 1.0]]);
    let (report, file) = fit(&scene, "--max-parts 5 --kind box");
    assert_eq!([&report["objects"], &report["parts"]], [2, 5]);
    assert!(STOOL.iter().all(|corners| file.holds(from_fn(|axis| (corners[axis] + corners[axis + 3]) / 2.0))));
}

#[test]
fn pebbles_do_not_take_the_parts_that_a_large_object_needs() {
    let pebbles = [2.0, 2.5, 3.0].map(|x| [x, 0.0, 0.0, x + 0.02, 0.02, 0.02]);
    let (report, _) = fit(&(in_place(&STOOL) + &in_place(&pebbles)), "--max-parts 4 --kind box");
    assert!(figure(&report, "iou") > 0.95, "{report}");
}

#[test]
fn fewer_parts_than_objects_that_are_specks_in_one_grid_is_refused() {
    let scene = in_place(&[[0.0, 0.0, 0.0, 1.0, 1.0, 1.0], [500.0, 0.0, 0.0, 501.0, 1.0, 1.0]]);
    assert!(
        refusal(&scene, 1, "-o out.json --max-parts 1")
            .contains("2 objects that lie far apart; raise --max-parts to 2")
    );
}

#[test]
fn turning_a_mesh_changes_neither_its_objects_nor_its_measure() {
    let ground =
        [[-30.0, -0.5, -30.0, 30.0, 0.0, 30.0], [0.0, 0.0, 0.0, 1.0, 1.0, 1.0], [9.0, 0.0, 0.0, 10.0, 2.0, 1.0]];
    let rails = [[0.0, 0.0, 0.0, 10.0, 0.1, 0.1], [0.0, 0.0, 4.0, 10.0, 0.1, 4.1]];
    for boxes in [&ground[..], &rails] {
        for turn in [turned(0.0, 0.0), turned(50.0, 40.0)] {
            let (report, _) = fit(&cuboids(boxes, turn), "--kind box");
            assert!(report["objects"] == boxes.len() && figure(&report, "iou") > 0.98, "{report}");
        }
    }
}

#[test]
fn stray_face_threads_and_fixed_change_nothing() {
    let output = |obj: &str, flags: &str| {
        let sandbox = sandbox(obj);
        sandbox.report(&words(&format!("shapes in.obj -o out.glb --effort 2 {flags}")));
        sandbox.read("out.glb")
    };
    let stool = in_place(&STOOL);
    assert!(output(&stool, "--threads 1") == output(&(stool + "v 1e9 0 0\nf -1 -1 -1\n"), "--threads 3 --fixed"));
}

#[test]
fn each_mesh_gets_its_files_and_names_though_one_fails() {
    let sandbox = sandbox("v 0 0 0\nv 1 1 1\nv 2 2 2\nf 1 2 3\n");
    sandbox.write("old stool.v2.obj", in_place(&STOOL));
    let flags = words("-o out/{}.glb --view out/{}.html --names unreal --kind box --max-parts 1 --effort 2 --json");
    let output = sandbox.run(&[&["shapes", "in.obj", "old stool.v2.obj"], &flags[..]].concat());
    assert_eq!((output.status.code(), json_lines(&output.stdout).len()), (Some(1), 1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("error: in.obj: there is nothing to fit"));
    let file = gltf::Gltf::from_slice(&sandbox.read("out/old stool.v2.glb")).unwrap();
    assert!(file.nodes().filter_map(|node| node.name()).eq(["old_stool_v2", "UBX_old_stool_v2_00"]));
    assert!(sandbox.path("out/old stool.v2.html").exists() && !sandbox.path("out/in.glb").exists());
}

#[test]
fn grid_that_cannot_be_had_is_refused_with_what_would_help() {
    let refusals = [
        ("--tolerance 1e-300", "in.obj: --tolerance is too fine"),
        ("--spacing 1e-5", "; raise it to 0.005"),
        ("--tolerance 0.05 --spacing 0.2", "in.obj: --spacing is too coarse"),
    ];
    for (flags, expected) in refusals {
        let message = refusal(&in_place(&STOOL), 1, &format!("-o out.obj --view out.html {flags}"));
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn flags_that_cannot_be_met_are_usage_errors() {
    let mistakes = [
        ("-o out.stl", ".json or .obj or .glb"),
        ("-o out.json --max-faces 3", "--max-faces"),
        ("-o out.json --max-faces 5 --kind box", "a box has 6 faces"),
        ("-o out.json --names godot", "write an .obj or a .glb"),
        ("other.obj -o out.json", "put {} in"),
    ];
    for (flags, expected) in mistakes {
        assert!(refusal("", 2, flags).contains(expected), "{flags}");
    }
}
