//! `gabion collide`, from files to a world, and from a script to answers and a page.

mod common;

use std::process::{Command, Stdio};

use common::cuboids::cuboids;
use common::{Sandbox, json_lines, words};
use serde_json::{Value, json};

const SKIN: f64 = 1.0 / 1024.0;
const TETRAHEDRON: &str = r#"{"version": 1, "parts": [{"vertices": [[4,0,0],[6,0,0],[4,2,0],[4,0,2]]}]}"#;

fn bake(sandbox: &Sandbox, arguments: &str) -> Value {
    sandbox.report(&words(&format!("collide bake -o w.gcol {arguments}")))
}

fn replay(sandbox: &Sandbox, script: &str, flags: &str) -> Vec<Value> {
    sandbox.write("s.txt", script);
    let output = sandbox.run(&words(format!("collide replay w.gcol s.txt --json {flags}").trim_end()));
    assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
    json_lines(&output.stdout)
}

fn field(answers: &[Value], name: &str) -> Value {
    answers.iter().map(|answer| answer[name].clone()).collect()
}

fn of_boxes(boxes: &[[f64; 6]]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("b.json", json!({"version": 1, "boxes": boxes}).to_string());
    bake(&sandbox, "b.json");
    sandbox
}

/// A floor whose top is at 0, and a ledge of 0.25 from x = 2.
fn ledge() -> Sandbox {
    of_boxes(&[[-8.0, -1.0, -8.0, 8.0, 0.0, 8.0], [2.0, 0.0, -8.0, 8.0, 0.25, 8.0]])
}

/// Along x lie two named cubes of triangles, a part and a box.
fn mixed() -> Sandbox {
    let (sandbox, cube) = (Sandbox::new(), |x| cuboids(&[[x, 0.0, 0.0, x + 1.0, 1.0, 1.0]], |point| point));
    sandbox.write("m.obj", format!("o leaf\n{}o trunk\n{}", cube(0.0), cube(2.0)));
    sandbox.write("p.json", TETRAHEDRON);
    sandbox.write("b.json", r#"{"version": 1, "boxes": [[7, 0, 0, 8, 1, 1]]}"#);
    sandbox
}

#[test]
fn kinds_go_to_the_parts_of_a_mesh_by_name_and_add_to_those_of_its_file() {
    let sandbox = mixed();
    let met = |flags: &str| {
        let report = bake(&sandbox, &format!("m.obj b.json {flags}"));
        let hit = replay(&sandbox, "ray -1 0.25 0.5 9 0.25 0.5", "--mask 8").remove(0);
        json!([field(report["inputs"][0]["names"].as_array().unwrap(), "kinds"), hit["kinds"]])
    };
    assert_eq!(met("--kinds TRU*=8"), json!([[1, 8], 8]));
    assert_eq!(met("--kinds trunk=8 --kinds m.obj=2"), json!([[2, 10], 10]));
    assert_eq!(met("--kinds trunk=4"), json!([[1, 4], null]));
}

#[test]
fn shapes_are_numbered_through_the_inputs_and_a_mask_picks_their_kinds() {
    let sandbox = mixed();
    let report = bake(&sandbox, "m.obj p.json b.json --kinds ./p.json=2 --kinds b.json=0b110");
    assert_eq!([&report["triangles"], &report["parts"], &report["boxes"]], [24, 1, 1]);
    assert_eq!(report["bounds"], json!([0.0, 0.0, 0.0, 8.0, 2.0, 2.0]));
    assert_eq!(report["bytes"], sandbox.read("w.gcol").len());
    let inputs = report["inputs"].as_array().unwrap();
    let columns = ["first_number", "count", "kinds"].map(|name| field(inputs, name));
    assert_eq!(columns, [json!([0, 24, 25]), json!([24, 1, 1]), json!([1, 2, 6])]);
    assert_eq!(
        inputs[0]["names"][1],
        json!({"first_number": 12, "count": 12, "object": "trunk", "group": "", "material": "", "kinds": 1})
    );

    let first = |flags| replay(&sandbox, "ray -1 0.25 0.5 9 0.25 0.5", flags)[0]["number"].clone();
    assert_eq!(json!(["", "--mask 2", "--mask 0x4", "--mask 8"].map(first)), json!([0, 24, 25, null]));
}

#[test]
fn excluded_triangles_keep_their_numbers() {
    let sandbox = mixed();
    let report = bake(&sandbox, "m.obj b.json --exclude LEA* --exclude twig");
    assert_eq!([&report["triangles"], &report["inputs"][1]["first_number"]], [12, 24]);
    assert!(report["warnings"][0].as_str().unwrap().contains("\"twig\" matches nothing"));
    assert_eq!(replay(&sandbox, "ray -1 0.25 0.5 9 0.25 0.5", "")[0]["number"], 12);
}

#[test]
fn every_sort_of_input_is_scaled_and_turned() {
    let sandbox = mixed();
    for (input, bounds) in
        [("m.obj", [0, 0, -2, 6, 2, 0]), ("p.json", [8, 0, -4, 12, 4, 0]), ("b.json", [14, 0, -2, 16, 2, 0])]
    {
        assert_eq!(bake(&sandbox, &format!("{input} --scale 2 --up z"))["bounds"], json!(bounds.map(f64::from)));
    }
}

#[test]
fn a_level_far_out_keeps_every_step_with_any_flags() {
    let sandbox = of_boxes(&[[10000.0012, 0.0, 0.0, 10001.0, 1.0, 1.0]]);
    let (blob, wall) = (sandbox.read("w.gcol"), (10000.0012_f64 * 65536.0).round() / 65536.0);
    bake(&sandbox, "b.json --fixed --threads 3");
    assert_eq!(sandbox.read("w.gcol"), blob);
    for flags in ["--size 1,1,1", "--size 1,1,1 --fixed"] {
        let answers = replay(&sandbox, "ray 0 0.5 0.5 15000 0.5 0.5\nplace 9990 0.5 0.5\nmove 20 0 0", flags);
        assert_eq!([&answers[0]["position"][0], &answers[0]["fraction"]], [wall, wall / 15000.0]);
        assert_eq!(answers[2]["position"][0], wall - 0.5 - SKIN);
    }
}

#[test]
fn a_level_too_small_for_the_lattice_gets_a_warning_and_a_line_among_triangles_does_not() {
    let sandbox = mixed();
    sandbox.write("line.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nv 0 0 1\nf 1 2 3\nf 1 1 1\nf 1 2 4");
    let report = bake(&sandbox, "line.obj");
    assert_eq!([&report["triangles"], &report["warnings"]], [&json!(1), &json!([])]);
    for (scale, warning) in [("0.0001", "m.obj: 24 of its 24 shapes"), ("0.001", "the whole level spans only")] {
        let report = bake(&sandbox, &format!("m.obj --scale {scale}"));
        assert!(report["warnings"][0].as_str().unwrap().contains(warning), "{report}");
    }
    let message = sandbox.failure(1, &words("collide bake m.obj -o w.gcol --scale 1e-9"));
    assert!(message.contains("--scale") && message.contains("no triangle has any area"), "{message}");
}

#[test]
fn bad_input_is_named_and_leaves_the_old_world() {
    let sandbox = mixed();
    sandbox.write("w.gcol", "old");
    let part = |vertices: Value| json!({"parts": [{"vertices": vertices}]}).to_string();
    for (name, content, cause) in [
        ("x.json", part(json!([[0, 0, 0], [1, 0, 0], [0, 0, 1], [1, 0, 1]])), "x.json: part 0: it is flat"),
        ("x.json", part(json!([[0, 0, 0]])), "x.json: part 0: it has 1 vertices"),
        ("x.json", part(json!(vec![[0; 3]; 129])), "129 vertices, past the limit of 128"),
        ("x.json", TETRAHEDRON.replace('6', "1e300"), "part 0: 1e300 is past the range of ±16000"),
        ("x.json", TETRAHEDRON.replace('1', "2"), "x.json:1: the file has version 2"),
        (
            "x.json",
            json!({"boxes": [[0, 0, 0, 1, 1, 1], [0, 0, 0, 1, 16001, 1]]}).to_string(),
            "box 1: 16001.0 is past",
        ),
        ("x.json", String::new(), "x.json: the file is empty"),
        ("x.obj", "v 0 0 0\nv 1 0 0\nv 0 -4e4 0\nf 1 2 3\n".into(), "x.obj: triangle 0: -40000.0 is past"),
        ("x.box", "return {}".into(), "x.box: the name must end in"),
    ] {
        sandbox.write(name, content);
        let message = sandbox.failure(1, &["collide", "bake", "m.obj", name, "-o", "w.gcol"]);
        assert!(message.contains(cause), "{message}");
    }
    assert!(sandbox.failure(1, &words("collide bake m.obj -o w.gcol --exclude *")).contains("leaves nothing"));
    assert!(sandbox.failure(1, &words("collide bake m.obj -o w.gcol --view m.obj")).contains("also an input"));
    assert_eq!(sandbox.read("w.gcol"), b"old");
}

#[test]
fn bad_flags_are_bad_usage() {
    let sandbox = ledge();
    for (arguments, cause) in [
        ("bake b.json -o w.json", ".gcol"),
        ("bake b.json -o w.gcol --kinds c.json=2", "not one of the inputs"),
        ("bake b.json -o w.gcol --kinds 2", "water.obj=2"),
        ("bake b.json -o w.gcol --kinds b.json=0", "not zero"),
        ("replay w.gcol s.txt --size 1,2", "3 numbers"),
        ("replay w.gcol s.txt --size -1,2,1", "from 0 to 16000"),
        ("replay w.gcol s.txt --step -1", "from 0 to 16000"),
        ("replay w.gcol s.txt --max-slope 90", "from 0 to 89"),
        ("replay w.gcol s.txt --mask 0x100000000", "32 bits"),
    ] {
        let message = sandbox.failure(2, &words(&format!("collide {arguments}")));
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}

#[test]
fn rays_sweeps_and_overlaps_say_what_they_meet() {
    let script = "ray 3 1.25 0 3 -0.75 0\nray 0 -0.5 0 0 0 0\nray 0 1 0 0 2 0\n\
                  sweep 0 0.625 0 4 0.625 0\noverlap 2 0 0\noverlap 0 0.5 0";
    let answers = replay(&ledge(), script, "--size 1,1,1");
    let hit = json!({"line": 1, "order": "ray", "fraction": 0.5, "position": [3.0, 0.25, 0.0],
        "normal": [0.0, 1.0, 0.0], "number": 1, "kinds": 1, "started_inside": false});
    assert_eq!(answers[0], hit);
    assert_eq!([&answers[1]["fraction"], &answers[1]["started_inside"]], [&json!(1.0), &json!(true)]);
    assert_eq!(answers[2], json!({"line": 3, "order": "ray", "fraction": null}));
    assert_eq!([&answers[3]["fraction"], &answers[3]["normal"][0]], [0.375, -1.0]);
    assert_eq!(field(&answers[4..], "numbers"), json!([[0, 1], []]));
}

#[test]
fn a_ray_from_past_the_range_gets_the_fraction_of_the_ray_as_written() {
    let script = "ray 0 3e6 0 0 -1e6 0\nray 0 1 0 0 -1e30 0\nray 0 1.7e308 0 0 -1.7e308 0\nray 1e6 1e6 0 -1e6 -1e6 0";
    let answers = replay(&ledge(), &format!("{script}\nray 2e4 1 0 2e4 -1 0"), "");
    for (answer, (fraction, height)) in answers.iter().zip([(0.75, 0.0), (1e-30, 0.0), (0.5, 0.0), (0.5, 0.0)]) {
        assert!((answer["fraction"].as_f64().unwrap() / fraction - 1.0).abs() < 1e-12, "{answer}");
        assert_eq!(answer["position"], json!([0.0, height, 0.0]));
    }
    assert!(answers[4]["fraction"].is_null());
}

#[test]
fn the_default_step_follows_the_height() {
    let sandbox = ledge();
    let ground = |flags| replay(&sandbox, "place 0 2 0\nmove 0 -3 0\nmove 4 0 0", flags)[2]["ground"]["number"].clone();
    assert_eq!(["", "--step 0.2", "--size 1,1.2,1", "--size 1,1.2,1 --step 0.26"].map(ground), [1, 0, 0, 1]);
}

#[test]
fn a_mover_is_freed_or_stuck_and_the_replay_goes_on() {
    let answers = replay(&ledge(), "place 0 0.25 0", "--size 1,1,1");
    assert_eq!([&answers[0]["escaped"], &answers[0]["grounded"]], [true, true]);
    assert!((0.5..=0.5 + SKIN).contains(&answers[0]["position"][1].as_f64().unwrap()));

    let solid = of_boxes(&[[-16000.0, -16000.0, -16000.0, 16000.0, 16000.0, 16000.0]]);
    let answers = replay(&solid, "place 1 2 3\nmove 1 0 0\noverlap 0 0 0", "");
    for answer in &answers[..2] {
        assert_eq!(
            json!([answer["position"], answer["grounded"], answer["stuck"]]),
            json!([[1.0, 2.0, 3.0], false, true])
        );
    }
    assert_eq!(answers[2]["numbers"], json!([0]));
}

#[test]
fn a_bad_line_is_named_before_anything_is_answered() {
    let sandbox = ledge();
    for (line, cause) in [
        ("move 1 nan 0", "move DX DY DZ"),
        ("move 1e6 0 0", "1000000.0 is past the range of ±32000"),
        ("place 0 16000 0", "box reaches past the range"),
        ("overlap 0 -1e9 0", "past the range of ±16000"),
        ("sweep 0 0 0 1e6 0 0", "only a ray"),
    ] {
        sandbox.write("s.txt", format!("place 0 1 0\n\n{line}"));
        let output = sandbox.run(&words("collide replay w.gcol s.txt --view p.html"));
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(message.contains("s.txt:3: ") && message.contains(cause), "{message}");
        assert!(output.status.code() == Some(1) && output.stdout.is_empty() && !sandbox.path("p.html").exists());
    }
}

#[test]
fn a_damaged_world_is_named() {
    let sandbox = ledge();
    let mut blob = sandbox.read("w.gcol");
    sandbox.write("cut.gcol", &blob[..60]);
    blob[4] += 1;
    sandbox.write("new.gcol", blob);
    for (name, cause) in [("cut.gcol", "damaged"), ("new.gcol", "newer version"), ("b.json", "another kind")] {
        let message = sandbox.failure(1, &["collide", "replay", name, "s.txt"]);
        assert!(message.contains(name) && message.contains(cause), "{message}");
    }
}

#[test]
fn plain_lines_say_the_same() {
    let sandbox = ledge();
    sandbox.write("s.txt", "# Look\nray 0 1 0 0 -1 0\noverlap 2 0 0\nplace 0 2 0\nmove 0 -9 0\nmove 9 0 0");
    let output = sandbox.run(&words("collide replay w.gcol s.txt --size 1,1,1"));
    let lines = [
        "line 2, ray: hits 0 at 0,0,0; fraction 0.5; normal 0.000,1.000,0.000",
        "line 3, overlap: overlaps 0, 1",
        "line 4, place: at 0,2,0; in the air",
        "line 5, move: at 0,0.5009765625,0; stands on 0",
        "line 6, move: at 1.4990234375,0.5009765625,0; stands on 0; wall 1",
    ];
    assert_eq!(Vec::from_iter(std::str::from_utf8(&output.stdout).unwrap().lines()), lines);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (sandbox, (_, closed)) = (ledge(), std::io::pipe().unwrap());
    sandbox.write("s.txt", "ray 0 1 0 0 -1 0\n".repeat(5000));
    let mut command = Command::new(env!("CARGO_BIN_EXE_gabion"));
    command.args(words("collide replay w.gcol s.txt --json")).current_dir(sandbox.path(""));
    let output = command.stdout(closed).stderr(Stdio::piped()).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn the_page_shows_every_sort_of_order_and_stays_framed_round_the_world() {
    let (sandbox, script) =
        (ledge(), "ray 0 1e6 0 0 -1e6 0\nsweep 0 3 0 0 0 0\noverlap 0 0 0\nplace 0 1 0\nmove 900 0 0");
    assert_eq!(replay(&sandbox, script, "--view p.html"), replay(&sandbox, script, ""));
    let page = String::from_utf8(sandbox.read("p.html")).unwrap();
    let data = page.split_once("application/json\">").unwrap().1.split_once("</script>").unwrap().0;
    let data: Value = serde_json::from_str(data).unwrap();
    let names = field(data["layers"].as_array().unwrap(), "name");
    assert_eq!(names, json!(["World", "Mover", "Track, in the air", "Rays", "Sweeps", "Overlaps"]));
    assert_eq!(data["layers"][0]["triangles"]["count"], 24);
    assert!(data["frame"]["radius"].as_f64().unwrap() < 20.0);
}
