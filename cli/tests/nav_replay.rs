//! `gabion nav replay`, from a script to reports, a world and a page.

mod common;

use std::collections::BTreeSet;

use common::{Sandbox, json_lines, sample, words};
use serde_json::{Value, json};

fn hall() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.report(&["nav", "bake", &sample("hall.3dmap"), "-o", "w.gnav", "--radius", "0.75"]);
    sandbox.write("siege.txt", std::fs::read(sample("hall-siege.txt")).unwrap());
    sandbox
}

fn replay(sandbox: &Sandbox, arguments: &str) -> Vec<Value> {
    let output = sandbox.run(&words(&format!("nav replay {arguments} --json")));
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    json_lines(&output.stdout)
}

fn path_statuses(reports: &[Value]) -> Vec<&Value> {
    reports.iter().filter(|report| report["order"] == "path").map(|report| &report["status"]).collect()
}

#[test]
fn each_order_gets_a_report_and_paths_follow_the_edits() {
    let sandbox = hall();
    for flags in ["", " --fixed", " --radius 0.75", " --radius 0.9 --fixed"] {
        let reports = replay(&sandbox, &format!("w.gnav siege.txt{flags}"));
        let lines = Vec::from_iter(reports.iter().map(|report| &report["line"]));
        assert_eq!(lines, [2, 5, 6, 7, 10, 11, 12, 13, 16, 17, 18, 19, 20]);
        assert!(reports.iter().all(|report| report["microseconds"].is_f64()));
        assert_eq!(path_statuses(&reports), ["found", "unreachable", "found", "unreachable", "found"], "{flags}");
        assert_eq!([&reports[4]["regions"], &reports[6]["regions"], &reports[9]["zone"]], [1, 2, 1]);
    }
}

#[test]
fn a_cost_turns_a_path_aside_until_its_zone_is_removed() {
    let (sandbox, trip) = (hall(), "path 13 4 4 19 4 4");
    sandbox.write("s.txt", format!("zone smoke 15 2 2 17 6 6\n{trip}\ncost smoke 50\n{trip}\nremove smoke\n{trip}"));
    let lengths = Vec::from_iter(replay(&sandbox, "w.gnav s.txt").iter().filter_map(|line| line["length"].as_f64()));
    assert!(lengths[0] == 6.0 && lengths[1] > 7.0 && lengths[2] == 6.0, "{lengths:?}");
}

/// The voxels are also edited here, one by one. The world starts as one cell, so its memory must grow many times.
#[test]
fn the_saved_world_is_a_fresh_bake_of_the_edited_voxels() {
    const SIDE: i32 = 48;
    let (sandbox, mut state) = (Sandbox::new(), 1u32);
    let mut below = |limit: i32| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 16) as i32 % limit
    };
    let (mut script, mut blocked) = (String::new(), BTreeSet::new());
    for _ in 0..300 {
        let ([x, y, z], reach) = ([(); 3].map(|()| below(SIDE)), 1 + below(4));
        let (verb, is_sphere) = (["fill", "fill", "carve"][below(3) as usize], below(2) == 0);
        script += &match is_sphere {
            true => format!("{verb}-sphere {x} {y} {z} {reach}\n"),
            false => {
                format!("{verb} {} {} {} {} {} {}\n", x + reach, y - reach, z - reach, x - reach, y + reach, z + reach)
            }
        };
        let offsets =
            (0..(2 * reach).pow(3)).map(|at| [0, 1, 2].map(|axis| at / (2 * reach).pow(axis) % (2 * reach) - reach));
        let held = offsets
            .filter(|at| !is_sphere || at.map(|at| (2 * at + 1).pow(2)).iter().sum::<i32>() <= 4 * reach * reach);
        for voxel in held.map(|[i, j, k]| [x + i, y + j, z + k]).filter(|at| at.iter().all(|at| (0..SIDE).contains(at)))
        {
            _ = if verb == "fill" { blocked.insert(voxel) } else { blocked.remove(&voxel) };
        }
    }
    let header = format!("voxel {SIDE} {SIDE} {SIDE}\n");
    sandbox.write("s.txt", script);
    sandbox.write("empty.3dmap", &header);
    sandbox.write("edited.3dmap", blocked.iter().fold(header, |map, [x, y, z]| map + &format!("{x} {y} {z}\n")));
    sandbox.report(&words("nav bake empty.3dmap -o w.gnav --radius 1.5"));
    sandbox.report(&words("nav bake edited.3dmap -o fresh.gnav --radius 1.5"));
    for flags in ["", " --fixed"] {
        replay(&sandbox, &format!("w.gnav s.txt -o saved.gnav{flags}"));
        assert!(sandbox.read("saved.gnav") == sandbox.read("fresh.gnav"), "{flags}");
    }
}

#[test]
fn a_saved_door_stays_closed_and_goes_by_its_number() {
    let sandbox = hall();
    sandbox.write("shut.txt", "zone gate 11 1 1 12 4 4\nclose gate");
    sandbox.write("open.txt", "path 2 2 2 18 6 6\nopen 0\npath 2 2 2 18 6 6");
    replay(&sandbox, "w.gnav shut.txt -o shut.gnav");
    assert_eq!(path_statuses(&replay(&sandbox, "shut.gnav open.txt")), ["unreachable", "found"]);
}

#[test]
fn tiles_beside_the_script_are_attached_and_detached() {
    let sandbox = Sandbox::new();
    sandbox.write("void.3dmap", "rev_voxel 16 8 8");
    sandbox.write("floor.obj", "v 0 0 0\nv 16 0 0\nv 16 0 8\nv 0 0 8\nf 1 2 3 4\n");
    sandbox.report(&words("nav bake void.3dmap -o w.gnav"));
    for (name, bounds) in [("west wing", "0,0,0,8,8,8"), ("east", "8,0,0,16,8,8")] {
        let tile = format!("level/{name}.gnav");
        sandbox.report(&["nav", "bake", "floor.obj", "-o", &tile, "--spacing", "1", "--bounds", bounds]);
    }
    let orders = ["attach west wing.gnav", "attach east.gnav", "detach \"west wing.gnav\""];
    sandbox.write("level/s.txt", orders.map(|order| format!("{order}\npath 2 4 4 14 4 4\n")).concat());
    for flags in ["", " --fixed"] {
        let reports = replay(&sandbox, &format!("w.gnav level/s.txt{flags}"));
        assert_eq!(path_statuses(&reports), ["goal_blocked", "found", "start_blocked"]);
    }
    assert!(sandbox.failure(1, &words("nav replay w.gnav level/s.txt -o level/east.gnav")).contains("also an input"));
}

#[test]
fn an_order_that_cannot_be_obeyed_is_named_by_its_line_and_nothing_is_written() {
    let sandbox = hall();
    sandbox.report(&["nav", "bake", &sample("table.obj"), "-o", "fine.gnav", "--spacing", "0.3"]);
    for (order, cause) in [
        ("fill 1 2 3", "expected \"fill X0 Y0 Z0 X1 Y1 Z1\""),
        ("close gat", "no zone \"gat\""),
        ("open 7", "no zone \"7\""),
        ("zone gate 1 1 1 2 2 2", "already"),
        ("zone far 90 0 0 91 1 1", "outside the world"),
        ("cost gate 0", "from 0.0625 to 128"),
        ("attach none.gnav", "none.gnav"),
        ("attach siege.txt", "cannot open it as a baked world"),
        ("attach fine.gnav", "--spacing 1"),
        ("carve 0 0 0 1 1 40000", "--fixed can hold"),
    ] {
        sandbox.write("s.txt", format!("zone gate 11 1 1 12 4 4\n\n{order}\n"));
        let output = sandbox.run(&words("nav replay w.gnav s.txt -o x.gnav --view x.html --fixed"));
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.contains("s.txt:3: ") && message.contains(cause), "{order}: {message}");
        assert!(output.status.code() == Some(1) && output.stdout.is_empty());
    }
    assert!(!sandbox.path("x.gnav").exists() && !sandbox.path("x.html").exists());
    assert!(sandbox.failure(2, &words("nav replay w.gnav siege.txt -o x.obj")).contains(".gnav"));
    sandbox.write("s.txt", "# Nothing yet\n");
    assert!(sandbox.failure(0, &words("nav replay w.gnav s.txt")).contains("no order"));
}

#[test]
fn too_many_zones_at_a_place_are_named_by_an_edit_and_by_a_bake() {
    let sandbox = hall();
    let zones =
        |x: u32, count: u32| String::from_iter((0..count).map(|n| format!("zone z{x}-{n} {x} 1 1 {} 2 2\n", x + 1)));
    sandbox.write("buried.txt", format!("fill 0 0 0 20 8 8\n{}carve 0 0 0 9 8 8\n", zones(1, 70)));
    assert!(sandbox.failure(1, &words("nav replay w.gnav buried.txt")).contains("over 64 zones"));
    sandbox.report(&["nav", "bake", &sample("hall.3dmap"), "-o", "w.gnav"]);
    sandbox.write("astride.txt", zones(15, 40) + &zones(16, 40));
    replay(&sandbox, "w.gnav astride.txt -o astride.gnav");
    assert!(sandbox.failure(1, &words("nav bake astride.gnav -o x.gnav --radius 1.5")).contains("over 64 zones"));
}

#[test]
fn the_page_has_a_step_for_each_order_and_the_world_as_it_then_is() {
    let sandbox = hall();
    replay(&sandbox, "w.gnav siege.txt --view page.html");
    let page = String::from_utf8(sandbox.read("page.html")).unwrap();
    let data = page.split_once("application/json\">").unwrap().1.split_once("</script>").unwrap().0;
    let data: Value = serde_json::from_str(data).unwrap();
    assert_eq!((&data["steps"][3][0], &data["steps"][14]), (&json!("close gate"), &Value::Null));
    let spans = |name: &str| {
        let layers = data["layers"].as_array().unwrap().iter().filter(|layer| layer["name"] == name);
        Vec::from_iter(
            layers.filter_map(|layer| Some(layer["steps"]["start"].as_u64()?..layer["steps"]["end"].as_u64()?)),
        )
    };
    assert_eq!(spans("Blocked voxels"), [0..5, 5..7, 7..9, 9..14]);
    assert_eq!([spans("Open zones"), spans("Closed zones")].concat(), [2..3, 10..11, 12..14, 3..12]);
    assert_eq!(spans("Path"), [1..2, 4..5, 6..7, 8..9, 13..14]);
}
