//! `gabion nav`, from files to reports.

mod common;

use common::{Sandbox, json_lines, sample, words};
use serde_json::{Value, json};

/// A closed box from 0 to 4, of stone, cut in two at x = 2 by a sheet of leaves.
const ROOM: &str = "v 0 0 0\nv 4 0 0\nv 4 4 0\nv 0 4 0\nv 0 0 4\nv 4 0 4\nv 4 4 4\nv 0 4 4\n\
    o room\nusemtl stone\nf 1 4 3 2\nf 5 6 7 8\nf 1 2 6 5\nf 4 8 7 3\nf 1 5 8 4\nf 2 3 7 6\n\
    o Hedge.001\nusemtl leaves\nv 2 0 0\nv 2 4 0\nv 2 4 4\nv 2 0 4\nf 9 10 11 12\n";

fn hall() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.report(&["nav", "bake", &sample("hall.3dmap"), "-o", "w.gnav"]);
    sandbox
}

/// The report of a query, whose exit code must agree with its status.
fn ask(sandbox: &Sandbox, query: &str, flags: &str) -> Value {
    let output = sandbox.run(&words(&format!("nav {query} w.gnav --json {flags}")));
    let mut report: Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    assert!(report.as_object_mut().unwrap().remove("seconds").unwrap().is_f64() && report["warnings"].is_array());
    let succeeded = matches!(report["status"].as_str(), Some("found" | "hit" | "clear"));
    assert_eq!(output.status.code(), Some(i32::from(!succeeded)), "{report}");
    report
}

#[test]
fn scenarios_give_a_line_each_no_longer_than_the_grid_path_in_both_number_types() {
    let (sandbox, scenarios) = (hall(), sample("hall.3dmap.3dscen"));
    let rows = std::fs::read_to_string(&scenarios).unwrap();
    for flags in [&["--json"][..], &["--json", "--fixed"]] {
        let output = sandbox.run(&[&["nav", "path", "w.gnav", "--scenarios", &scenarios], flags].concat());
        let reports = String::from_utf8(output.stdout).unwrap();
        assert_eq!(reports.lines().count(), 3);
        for (report, row) in reports.lines().zip(rows.lines().skip(2)) {
            let report: Value = serde_json::from_str(report).unwrap();
            let row: Vec<f64> = row.split(' ').map(|word| word.parse().unwrap()).collect();
            assert_eq!(report["points"][0], json!([row[0] + 0.5, row[1] + 0.5, row[2] + 0.5]));
            assert!(report["length"].as_f64().unwrap() < row[6] && report["microseconds"].is_f64());
            assert!(report["seconds"].is_f64() && report["warnings"] == json!([]));
        }
    }
}

#[test]
fn each_kind_of_answer_has_its_status() {
    let sandbox = hall();
    for (flags, status) in [
        ("--from 2,2,2 --to 18,6,6 --radius 1 --cost unit --no-smooth", "found"),
        ("--from 2,2,2 --to 18,6,6 --radius 1.1", "unreachable"),
        ("--from 2,2,2 --to 18,6,6 --obstacle 12,4,4,11,1,1", "unreachable"),
        ("--from 4.5,2,2 --to 18,6,6", "start_blocked"),
        ("--from 2,2,2 --to 11,6,6", "goal_blocked"),
        ("--from -1,2,2 --to 18,6,6", "outside"),
        ("--from -1,2,2 --to 11,6,6 --snap 2", "found"),
        ("--from 2,2,2 --to 18,6,6 --max-steps 1", "partial"),
        ("--from 2,2,2 --to 18,6,6 --radius 1 --memory 1", "partial"),
    ] {
        assert_eq!(ask(&sandbox, "path", flags)["status"], status, "{flags}");
    }
}

#[test]
fn the_nearest_goal_is_named_and_sampled() {
    let report = ask(&hall(), "path", "--from 3,1,1 --to 6,1,1 --to 3,7,1 --samples 3");
    assert_eq!(report["goal"], 1);
    assert_eq!(report["samples"], json!([[3.0, 1.0, 1.0], [3.0, 4.0, 1.0], [3.0, 7.0, 1.0]]));
}

#[test]
fn several_starts_each_get_the_answer_that_they_would_alone() {
    let (sandbox, starts) = (hall(), ["2,2,2", "7,1.5,1.5", "4.5,2,2", "15,2,2", "-3,0,0"]);
    let from = starts.map(|start| format!("--from {start}")).join(" ");
    for flags in ["", " --radius 1.1 --fixed", " --obstacle 11,1,1,12,4,4", " --to 1,7,7", " --snap 1"] {
        let output = sandbox.run(&words(&format!("nav path w.gnav --json {from} --to 18,6,6{flags}")));
        let reports = json_lines(&output.stdout);
        assert_eq!((output.status.code(), reports.len()), (Some(1), starts.len()), "{flags}");
        for (shared, start) in reports.iter().zip(starts) {
            let alone = ask(&sandbox, "path", &format!("--from {start} --to 18,6,6{flags}"));
            assert_eq!([&shared["status"], &shared["goal"]], [&alone["status"], &alone["goal"]], "{start}{flags}");
            let [shared, alone] = [shared, &alone].map(|report| report["length"].as_f64().unwrap_or(0.0));
            assert!(shared <= 1.1 * alone, "{start}{flags}: {shared} and {alone}");
        }
    }
    sandbox.failure(0, &words("nav path w.gnav --from 2,2,2 --from 7,1,1 --to 18,6,6"));
    let blocked = sandbox.run(&words("nav path w.gnav --json --from 2,2,2 --from 7,1,1 --to 11.5,6,6"));
    assert_eq!(Vec::from_iter(json_lines(&blocked.stdout).iter().map(|line| &line["status"])), ["goal_blocked"; 2]);
}

#[test]
fn radii_are_named_at_a_bake_or_when_a_world_is_prepared_anew() {
    let sandbox = hall();
    sandbox.report(&["nav", "bake", &sample("hall.3dmap"), "-o", "direct.gnav", "--radius", "1.25", "--radius", "1"]);
    sandbox.report(&words("nav bake w.gnav -o anew.gnav --radius 1 --radius 1.25 --fixed"));
    assert!(sandbox.read("direct.gnav") == sandbox.read("anew.gnav"));
    let info = sandbox.report(&words("nav info anew.gnav"));
    assert_eq!(info["radii"], json!([1.0, 1.25]));
    assert!(info["radius_cells"][1].as_u64() > Some(0) && info["radius_cells"][2].is_null());
    let plain = sandbox.report(&words("nav bake anew.gnav -o plain.gnav"));
    assert!(plain["warnings"][0].as_str().unwrap().contains("--radius"));
    assert!(sandbox.read("plain.gnav") == sandbox.read("w.gnav"));

    sandbox.write("w.gnav", sandbox.read("anew.gnav"));
    for (radius, status) in [(0.8, "found"), (1.0, "found"), (1.1, "unreachable"), (1.25, "unreachable")] {
        assert_eq!(ask(&sandbox, "path", &format!("--from 2,2,2 --to 18,6,6 --radius {radius}"))["status"], status);
    }
}

#[test]
fn ends_snap_to_the_side_of_the_wall_that_the_other_end_is_on() {
    let sandbox = Sandbox::new();
    sandbox.write("room.obj", ROOM);
    sandbox.report(&words("nav bake room.obj -o w.gnav --resolution 64 --padding 2 --exclude leaves"));
    for (flags, warnings) in [
        ("--from 1,2,2 --to 3.98,3.98,3.98 --radius 0.4", 0),
        ("--from 0.02,0.02,0.02 --to 3,2,2 --radius 0.4 --fixed", 0),
        ("--from 2,2,2 --to 9,9,9 --to 3.98,3.98,3.98 --radius 0.4", 0),
        ("--from 2,2,2 --to 4.1,2,2", 0),
        ("--from 2,2,2 --to 4.5,2,2", 1),
        ("--from 3,2,2 --to 4.5,2,2 --to 0.5,0.5,0.5", 0),
    ] {
        let report = ask(&sandbox, "path", &format!("{flags} --snap 1.2"));
        assert_eq!((&report["status"], report["warnings"].as_array().unwrap().len()), (&json!("found"), warnings));
        let points: Vec<[f64; 3]> = serde_json::from_value(report["points"].clone()).unwrap();
        assert!(points.as_flattened().iter().all(|at| (0.0..4.0).contains(at)), "{flags}: {points:?}");
    }
    assert_eq!(ask(&sandbox, "path", "--from 2,2,2 --to 5.5,2,2 --snap 1.2")["status"], "unreachable");
}

#[test]
fn a_goal_snaps_back_through_a_wall_whose_hole_is_too_small() {
    let report = ask(&hall(), "path", "--from 2,2,2 --to 4.9,6,6 --radius 1.1 --snap 3");
    assert!(report["status"] == "found" && report["points"].as_array().unwrap().last().unwrap()[0] == 2.5, "{report}");
}

#[test]
fn warnings_are_in_the_reports_too() {
    let sandbox = hall();
    assert_eq!(sandbox.report(&words("nav info w.gnav"))["warnings"], json!([]));
    let starved = ask(&sandbox, "path", "--from 2,2,2 --to 18,6,6 --radius 1 --memory 1");
    assert!(starved["warnings"][0].as_str().unwrap().contains("--memory"));
    sandbox.write("room.obj", ROOM);
    let baked = sandbox.report(&words("nav bake room.obj -o w.gnav --resolution 8 --exclude ivy"));
    assert!(baked["seconds"].is_f64() && baked["warnings"][0].as_str().unwrap().contains("ivy"));
}

#[test]
fn rays_and_free_points_are_reported() {
    let sandbox = hall();
    let hit = ask(&sandbox, "ray", "--from 1,2,2 --to 9,2,2 --radius 0.5");
    let point = [3.5, 2.0, 2.0];
    assert_eq!(hit, json!({"status": "hit", "point": point, "distance": 2.5, "normal": [-1, 0, 0], "warnings": []}));
    assert_eq!(ask(&sandbox, "ray", "--from -32767,2,2 --to 9,2,2 --radius 0.5 --fixed")["distance"], 32770.5);
    assert_eq!(ask(&sandbox, "ray", "--from 1,7,7 --to 9,7,7")["status"], "clear");
    assert_eq!(ask(&sandbox, "nearest", "--from 4.25,2.5,2.5 --fixed")["point"], json!([3.9375, 2.5, 2.5]));
    assert_eq!(ask(&sandbox, "nearest", "--from 4.5,2,2 --within 0.1")["status"], "not_found");
    assert!(ask(&sandbox, "random", "--from 2,2,2 --radius 1.5")["point"][0].as_f64().unwrap() <= 2.5);
}

#[test]
fn meshes_block_by_surface_or_as_solids_and_parts_can_be_left_out() {
    let sandbox = Sandbox::new();
    sandbox.write("room.obj", ROOM);
    for (flags, across, out) in [
        ("--resolution 20", "unreachable", "outside"),
        ("--spacing 0.2 --exclude leaves --padding 1", "found", "unreachable"),
        ("--spacing 0.2 --exclude hedge* --bounds -2,0,0,4,4,4 --fixed", "found", "unreachable"),
        ("--spacing 0.2 --exclude leaves --solid", "start_blocked", "start_blocked"),
    ] {
        sandbox.report(&words(&format!("nav bake room.obj -o w.gnav {flags}")));
        assert_eq!(ask(&sandbox, "path", "--from 1,2,2 --to 3,2,2")["status"], across, "{flags}");
        assert_eq!(ask(&sandbox, "path", "--from 1,2,2 --to -0.7,2,2")["status"], out, "{flags}");
    }
    assert!(sandbox.failure(0, &words("nav bake room.obj -o w.gnav --resolution 8 --exclude ivy")).contains("leaves"));
}

#[test]
fn flags_and_files_that_do_nothing_get_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("plane.obj", "v 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\nf 1 2 3 4\n");
    sandbox.write("open.3dmap", "voxel 4 4 4\n");
    sandbox.write("none.3dscen", "version 1\nopen.3dmap\n");
    for (command, warning) in [
        ("nav bake plane.obj -o w.gnav", "--padding"),
        ("nav bake open.3dmap -o w.gnav --spacing 2", "keeps their size"),
        ("nav bake open.3dmap -o w.gnav --radius 1 --radius 3", "radius 3 fits nowhere"),
        ("nav path w.gnav --scenarios none.3dscen", "no scenario"),
    ] {
        assert!(sandbox.failure(0, &words(command)).contains(warning), "{command}");
    }
}

#[test]
fn any_number_of_threads_bakes_the_same_world() {
    let (sandbox, house) = (Sandbox::new(), sample("house.obj"));
    let [one, many] = ["1", "3"].map(|threads| {
        sandbox.report(&[
            "nav",
            "bake",
            &house,
            "-o",
            "w.gnav",
            "--resolution",
            "100",
            "--solid",
            "--threads",
            threads,
        ]);
        sandbox.read("w.gnav")
    });
    assert!(one == many);
}

#[test]
fn a_binvox_file_keeps_its_place() {
    let sandbox = Sandbox::new();
    sandbox.write("v.binvox", b"#binvox 1\ndim 2 2 2\ntranslate 10 20 30\nscale 4\ndata\n\x01\x04\x00\x04");
    assert_eq!(sandbox.report(&words("nav bake v.binvox -o w.gnav"))["spacing"], 2.0);
    assert_eq!(ask(&sandbox, "path", "--from 13,21,31 --to 13,23,33")["status"], "found");
    assert_eq!(ask(&sandbox, "path", "--from 13,21,31 --to 11,23,33")["status"], "goal_blocked");
}

#[test]
fn bad_input_is_named_and_leaves_no_output() {
    let sandbox = hall();
    sandbox.write("cut.gnav", &sandbox.read("w.gnav")[..100]);
    sandbox.write("bad.3dmap", "voxel 4 4 4\n1 1 1\n1 9 1\n");
    sandbox.write("bad.3dscen", "version 1\nmap\n1 1 1\n");
    sandbox.write("room.obj", ROOM);
    for (code, command, cause) in [
        (1, "nav info cut.gnav", "cut.gnav: cannot open it as a baked world: stored data is damaged"),
        (1, "nav bake bad.3dmap -o x.gnav", "bad.3dmap:3: "),
        (1, "nav path w.gnav --scenarios bad.3dscen", "bad.3dscen:3: "),
        (1, "nav bake room.obj -o x.gnav --spacing 1e-6", "too many voxels"),
        (1, "nav bake room.obj -o x.gnav --resolution 16384", "too many voxels"),
        (1, "nav bake room.obj -o x.gnav --padding 20000 --fixed", "--fixed can hold"),
        (1, "nav bake room.obj -o x.gnav --exclude *", "nothing to bake"),
        (1, "nav bake room.obj -o x.gnav --resolution 1000000", "16384"),
        (2, "nav bake bad.3dmap -o x.gnav --padding 2", "voxels already"),
        (1, "nav bake map.gz -o x.gnav", ".3dmap"),
        (1, "nav bake cut.gnav -o x.gnav", "cut.gnav: cannot open"),
        (1, "nav bake w.gnav -o w.gnav --radius 1", "also an input"),
        (1, "nav bake w.gnav -o x.gnav --radius 16.5", "past 16 voxels"),
        (2, &format!("nav bake w.gnav -o x.gnav{}", " --radius 1".repeat(8)), "at most 7 radii"),
        (2, "nav bake room.obj -o x.obj", ".gnav"),
        (2, "nav path w.gnav --from 1,1 --to 2,2,2", "3 numbers"),
        (2, "nav path w.gnav --from 1,1,1", "--to"),
    ] {
        let message = sandbox.failure(code, &words(command));
        assert!(message.contains(cause), "{command}: {message}");
    }
    assert!(!sandbox.path("x.gnav").exists());
}

#[test]
fn the_page_holds_the_octree_the_nodes_and_the_path() {
    let sandbox = hall();
    ask(&sandbox, "path", "--from 2,2,2 --to 18,6,6 --view page.html");
    let page = String::from_utf8(sandbox.read("page.html")).unwrap();
    assert!(
        ["Octree: blocked", "Octree: empty", "Expanded nodes", "\"Path\""].iter().all(|layer| page.contains(layer))
    );
}
