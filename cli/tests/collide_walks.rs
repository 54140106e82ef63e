//! Scripted walks in worlds that the other commands fitted.

mod common;

use common::cuboids::{Point, cuboids, turned};
use common::{Sandbox, json_lines, sample, words};
use serde_json::Value;

fn walk(sandbox: &Sandbox, script: &str, flags: &[&str]) -> Vec<Value> {
    let output = sandbox.run(&[&["collide", "replay", "w.gcol", script, "--json"], flags].concat());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    json_lines(&output.stdout).into_iter().filter(|answer| answer["order"] == "move").collect()
}

fn position(answer: &Value) -> Point {
    serde_json::from_value(answer["position"].clone()).unwrap()
}

#[test]
fn the_sample_walk_is_stopped_beside_the_door_and_enters_by_it() {
    let (sandbox, house) = (Sandbox::new(), sample("house.obj"));
    sandbox.report(&["shapes", &house, "-o", "hulls.json"]);
    sandbox.report(&["boxes", &house, "-o", "boxes.json"]);
    for input in [&house, "hulls.json", "boxes.json"] {
        let baked = sandbox.report(&["collide", "bake", input, &sample("yard.json"), "-o", "w.gcol"]);
        let moves = walk(&sandbox, &sample("house-walk.txt"), &[]);
        assert!(moves.iter().all(|answer| answer["grounded"] == true), "{input}");
        let [.., beside, _, _, inside] = &moves[..] else { panic!("the walk is too short") };
        // The wall's outside is at z = 5.3.
        assert!((position(beside)[2] - 5.6).abs() < 0.2, "{input}: {beside}");
        assert!(beside["wall"]["number"].as_u64().unwrap() < baked["inputs"][0]["count"].as_u64().unwrap());
        let [x, y, z] = position(inside);
        assert!((x - 3.0).abs() < 0.2 && (y - 0.4).abs() < 0.01 && (1.5..2.5).contains(&z), "{input}: {inside}");
    }
}

/// A ramp 3 wide along x, through `profile`'s pairs of x and height, from a foot on the ground.
fn ramp(profile: &[[f64; 2]], turn: impl Fn(Point) -> Point) -> String {
    let piece = |&[[x0, y0], [x1, y1]]: &[[f64; 2]; 2]| {
        let height = |x: f64| if x == x0 { y0 } else { y1 };
        cuboids(&[[x0, -0.5, -1.5, x1, 0.0, 1.5]], |[x, y, z]| turn([x, if y == 0.0 { height(x) } else { y }, z]))
    };
    profile.array_windows().map(piece).collect()
}

/// Fits hulls to a ramp whose slopes are from 14 to 34 degrees, and walks up it and down. Gives the count of hulls.
fn climb(profile: &[[f64; 2]], degrees_about_y: f64) -> u64 {
    let (sandbox, turn, [length, top]) = (Sandbox::new(), turned(0.0, degrees_about_y), profile[profile.len() - 1]);
    sandbox.write("ramp.obj", ramp(profile, &turn));
    sandbox.write("ground.json", r#"{"version": 1, "boxes": [[-20, -1, -20, 20, 0, 20]]}"#);
    sandbox.report(&words("shapes ramp.obj -o ramp.json --tolerance 0.08"));
    let baked = sandbox.report(&words("collide bake ramp.json ground.json -o w.gcol"));

    let order = |verb, point| {
        let [x, y, z] = turn(point);
        format!("{verb} {x} {y} {z}\n")
    };
    let strides = ((length + 1.5) / 0.1).round() as usize;
    let [up, down] = [0.1, -0.1].map(|stride| order("move", [stride, -0.02, 0.0]).repeat(strides));
    sandbox.write("s.txt", order("place", [-2.0, 0.9, 0.0]) + &up + &down);

    let moves = walk(&sandbox, "s.txt", &[]);
    assert_eq!(moves.iter().find(|answer| answer["grounded"] != true), None);
    let (summit, end) = (position(&moves[strides - 1]), position(&moves[2 * strides - 1]));
    let is_near = |a: Point, b: Point| (0..3).all(|axis| (a[axis] - b[axis]).abs() < 0.2);
    assert!(is_near(summit, turn([length - 0.5, top + 0.85, 0.0])), "{summit:?}");
    assert!(is_near(end, turn([-2.0, 0.9, 0.0])), "{end:?}");

    let timid = walk(&sandbox, "s.txt", &["--max-slope", "10"]);
    let highest = timid.iter().map(|answer| position(answer)[1]).fold(0.0, f64::max);
    assert!(highest < 1.0, "{highest}");
    baked["parts"].as_u64().unwrap()
}

#[test]
fn a_walk_climbs_a_ramp_of_one_hull_at_any_heading() {
    for degrees in [0.0, 30.0, 135.0] {
        assert_eq!(climb(&[[0.0, 0.0], [6.0, 3.0]], degrees), 1);
    }
}

#[test]
fn a_walk_climbs_a_ramp_of_several_hulls() {
    for degrees in [0.0, 50.0] {
        assert!(climb(&[[0.0, 0.0], [3.0, 0.75], [6.0, 2.75], [9.0, 3.5], [12.0, 5.5]], degrees) > 1);
    }
}
