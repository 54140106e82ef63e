//! `gabion boxes` on what real files hold: turned things, things far apart, and things that nobody can see.

mod common;

use common::Sandbox;
use common::cuboids::{Point, STOOL, cuboids, turned};
use serde_json::Value;

/// The report, and the boxes in a fixed order.
fn fit(obj: &str, flags: &str) -> (Value, Vec<[f64; 6]>) {
    let sandbox = Sandbox::new();
    sandbox.write("in.obj", obj);
    let command = format!("boxes in.obj -o out.json --effort 2 {flags}");
    let report = sandbox.report(&command.split_whitespace().collect::<Vec<_>>());
    let file: Value = serde_json::from_slice(&sandbox.read("out.json")).unwrap();
    (report, sorted(serde_json::from_value(file["boxes"].clone()).unwrap()))
}

fn sorted(mut boxes: Vec<[f64; 6]>) -> Vec<[f64; 6]> {
    boxes.sort_by(|a, b| a.partial_cmp(b).unwrap());
    boxes
}

fn meets(boxes: &[[f64; 6]], centre: Point, half: Point) -> bool {
    let overlaps = |corners: &[f64; 6], axis: usize| {
        corners[axis] < centre[axis] + half[axis] && corners[axis + 3] > centre[axis] - half[axis]
    };
    boxes.iter().any(|corners| (0..3).all(|axis| overlaps(corners, axis)))
}

fn iou(report: &Value) -> f64 {
    report["iou"].as_f64().unwrap()
}

#[test]
fn faces_of_no_area_set_no_grid_and_get_no_box() {
    let stool = cuboids(&STOOL, |point| point);
    let strays = [
        "v 1e9 0 0\nf -1 -1 -1\n",
        "v 50.1 0.2 0.3\nv 50.4 0.8 1.2\nv 50.2 0.4 0.6\nf -1 -2 -3\n",
        "v 0.3 0.1 0.3\nv 0.4 0.2 0.3\nv 0.6 0.4 0.3\nf -1 -2 -3\n",
        "f 9 25 25\n",
    ];
    let sandbox = Sandbox::new();
    let baked = |obj: &str| {
        sandbox.write("in.obj", obj);
        sandbox.report(&["voxelize", "in.obj", "-o", "out.binvox", "--resolution", "32", "--surface"]);
        sandbox.report(&["nav", "bake", "in.obj", "-o", "out.gnav", "--resolution", "32"]);
        (sandbox.read("out.binvox"), sandbox.read("out.gnav"))
    };
    for stray in strays {
        let obj = stool.clone() + stray;
        assert_eq!(fit(&obj, "--fixed").1, sorted(STOOL.to_vec()), "{stray}");
        assert!(baked(&obj) == baked(&stool), "{stray}");
    }
}

#[test]
fn objects_far_apart_are_fitted_as_they_would_be_alone() {
    let objects = [
        cuboids(&STOOL, |point| point),
        cuboids(&STOOL, |point| point.map(|part| part / 64.0 + 900.0)),
        cuboids(&STOOL, |point| turned(20.0, 30.0)(point).map(|part| part - 40.0)),
    ];
    for flags in ["", "--fixed", "--target-iou 0.5", "--spacing 0.02"] {
        let (report, together) = fit(&objects.concat(), flags);
        assert_eq!(together, sorted(objects.iter().flat_map(|object| fit(object, flags).1).collect()), "{flags}");
        assert_eq!(report["objects"], 3);
    }
}

#[test]
fn a_ground_does_not_join_the_things_on_it() {
    let stools = [8.0, 40.0, 72.0]
        .map(|at| STOOL.map(|corners| std::array::from_fn(|part| corners[part] + [at, 0.0, at][part % 3])));
    let scene = [stools.as_flattened(), &[[0.0, -0.5, 0.0, 80.0, 0.0, 80.0]]].concat();
    assert_eq!(fit(&cuboids(&scene, |point| point), "").1, sorted(scene));
}

#[test]
fn an_object_that_was_scaled_down_to_hide_it_gets_no_box() {
    let obj = cuboids(&STOOL, |point| point) + &cuboids(&STOOL, |point| point.map(|part| 30.0 + part * 1e-5));
    assert_eq!(fit(&obj, "").1, sorted(STOOL.to_vec()));
}

#[test]
fn objects_are_enclosed_together_if_a_share_of_the_boxes_is_too_few() {
    let sandbox = Sandbox::new();
    let parts = [[-3.0, -3.0, -3.0, 3.0, 3.0, 3.0], [20.0, 0.0, 0.0, 26.0, 0.1, 0.1], [0.0, 20.0, 0.0, 0.1, 26.0, 0.1]];
    sandbox.write("in.obj", cuboids(&parts, |point| point));
    let report =
        sandbox.report(&["boxes", "in.obj", "-o", "out.box", "--max-boxes", "60", "--enclose", "--effort", "1"]);
    assert!(report["covered"].as_f64() > Some(0.999), "{report}");
}

#[test]
fn a_long_thin_corridor_gets_a_finer_grid_and_stays_open() {
    let walls = [
        [-45.0, -0.1, -1.5, 45.0, 0.0, 1.5],
        [-45.0, 2.5, -1.5, 45.0, 2.6, 1.5],
        [-45.0, 0.0, -1.5, 45.0, 2.5, -1.4],
        [-45.0, 0.0, 1.4, 45.0, 2.5, 1.5],
    ];
    let (report, boxes) = fit(&cuboids(&walls, turned(0.0, 40.0)), "");
    assert!(report["spacing"].as_f64() < Some(0.2), "{report}");
    for along in (-440..440).map(|tenths| f64::from(tenths) / 10.0) {
        assert!(!meets(&boxes, turned(0.0, 40.0)([along, 1.25, 0.0]), [0.3, 0.9, 0.3]), "blocked at {along}");
        for across in [-1.2, -0.5, 0.0, 0.7, 1.2] {
            assert!(
                meets(&boxes, turned(0.0, 40.0)([along, -0.5, across]), [0.01, 1.0, 0.01]),
                "a hole at {along}, {across}"
            );
        }
    }
}

#[test]
fn the_door_of_a_large_hall_stays_open() {
    let walls = [
        [-10.0, -0.3, -10.0, 10.0, 0.0, 10.0],
        [-10.0, 0.0, 9.7, -0.55, 5.0, 10.0],
        [0.55, 0.0, 9.7, 10.0, 5.0, 10.0],
        [-0.55, 2.4, 9.7, 0.55, 5.0, 10.0],
    ];
    let (_, boxes) = fit(&cuboids(&walls, turned(0.0, 20.0)), "");
    assert!((80..120).all(|tenths| !meets(
        &boxes,
        turned(0.0, 20.0)([0.0, 1.2, f64::from(tenths) / 10.0]),
        [0.3, 0.9, 0.3]
    )));
}

#[test]
fn objects_share_a_count_of_boxes() {
    let stools = [0.0, 70.0].map(|shift| cuboids(&STOOL, |point| point.map(|part| part + shift))).concat();
    let (report, boxes) = fit(&stools, "--max-boxes 8");
    assert_eq!((iou(&report), boxes.len()), (1.0, 8));
    assert_eq!([1, 2, 5].map(|count| fit(&stools, &format!("--max-boxes {count}")).1.len()), [1, 2, 5]);
}

#[test]
fn objects_share_a_node_that_reaches_both() {
    let sandbox = Sandbox::new();
    let pebbles = [[20.0, 0.0, 0.0], [-0.4, 0.0, 0.0], [20.2, 0.0, 0.0], [0.4, 0.0, 0.0]];
    let pebbles = pebbles.map(|[x, y, z]| [x - 0.03, y - 0.03, z - 0.03, x + 0.03, y + 0.03, z + 0.03]);
    sandbox.write("in.obj", cuboids(&pebbles, |point| point));
    let report = sandbox.report(&["boxes", "in.obj", "-o", "out.box", "--view", "out.html"]);
    assert_eq!([&report["objects"], &report["boxes"], &report["nodes"]], [4, 4, 2]);
    assert_eq!(String::from_utf8(sandbox.read("out.box")).unwrap().matches("position").count(), 2);
}

#[test]
fn a_default_spacing_gets_finer_until_the_target_is_reached() {
    // A frame, so that the grid is large and the solid thin.
    let walls = [[-2.0, 0.0, -0.25, 2.0, 4.0, -0.2], [-2.0, 0.0, 0.2, -1.9, 4.0, 0.25]];
    let obj = cuboids(&walls, turned(0.0, 40.0));
    let (usual, _) = fit(&obj, "");
    let (finer, _) = fit(&obj, "--target-iou 0.85");
    assert!(iou(&finer) >= 0.85 && finer["spacing"].as_f64() < usual["spacing"].as_f64(), "{finer}");
    assert_eq!(finer["warnings"], serde_json::json!([]));

    for (flags, helps, does_not) in
        [("--spacing 0.05", "--spacing", "--max-boxes"), ("--max-boxes 9", "--max-boxes", "--spacing")]
    {
        let advice = fit(&obj, &format!("--target-iou 0.85 {flags}")).0["warnings"].to_string();
        assert!(advice.contains(helps) && !advice.contains(does_not), "{advice}");
    }
}

#[test]
fn closing_leaks_costs_little_fit_and_a_poor_fit_is_named() {
    let mut warned = Vec::new();
    for (about_x, about_y) in [(30.0, 30.0), (-25.0, 50.0), (0.0, 30.0)] {
        let obj = cuboids(&STOOL, turned(about_x, about_y));
        let (sealed, boxes) = fit(&obj, "");
        let (open, _) = fit(&obj, &format!("--max-boxes {}", boxes.len()));
        assert!(iou(&sealed) > 0.85 * iou(&open), "{sealed} beside {open}");
        warned.push(sealed["warnings"].to_string().contains("axis-aligned"));
    }
    assert_eq!(warned, [true, true, false]);
}

/// The volume that boxes fill together, by sweeping the cells between their sides.
fn union_volume(boxes: &[[f64; 6]]) -> f64 {
    let [xs, ys, zs] = [0, 1, 2].map(|axis| {
        let mut sides: Vec<f64> = boxes.iter().flat_map(|corners| [corners[axis], corners[axis + 3]]).collect();
        sides.sort_by(f64::total_cmp);
        sides.dedup();
        sides.windows(2).map(|ends| ((ends[0] + ends[1]) / 2.0, ends[1] - ends[0])).collect::<Vec<_>>()
    });
    let cells =
        xs.iter().flat_map(|x| ys.iter().map(move |y| (x, y))).flat_map(|(x, y)| zs.iter().map(move |z| [x, y, z]));
    let holds = |corners: &[f64; 6], cell: &[&(f64, f64); 3]| {
        (0..3).all(|axis| (corners[axis]..corners[axis + 3]).contains(&cell[axis].0))
    };
    cells.filter(|cell| boxes.iter().any(|corners| holds(corners, cell))).map(|[x, y, z]| x.1 * y.1 * z.1).sum()
}

#[test]
fn a_report_never_claims_more_than_the_boxes_have() {
    // Boxes can share no more with a slanted foil than its volume.
    for thickness in [1e-2, 1e-3, 2e-4] {
        let (report, boxes) = fit(&cuboids(&[[0.0, 0.0, 0.0, 2.0, thickness, 2.0]], turned(25.0, 0.0)), "");
        assert!(iou(&report) <= 4.0 * thickness / union_volume(&boxes), "{report}");
    }
    let (ramp, _) = fit("v 0 0 0\nv 0 0 4\nv 4 2 4\nv 4 2 0\nf 1 2 3 4\n", "");
    assert_eq!(ramp["measured_on"], "voxels");
    // Shelves that are thinner than the measure's points are apart, with too few boxes for them.
    let shelves = [0.0, 0.31, 0.57, 0.83, 1.0].map(|y| [0.0, y, 0.0, 1.0 - y / 2.0, y + 0.0011, 1.0]);
    for count in 1..5 {
        let (report, boxes) = fit(&cuboids(&shelves, |point| point), &format!("--max-boxes {count}"));
        assert_eq!(report["measured_on"], "mesh");
        let either = union_volume(&[&boxes[..], &shelves].concat());
        let real = (union_volume(&boxes) + union_volume(&shelves) - either) / either;
        assert!((real - 0.02..=real).contains(&iou(&report)), "{report} for {real}");
    }
}

#[test]
fn a_mesh_of_far_more_nodes_than_boxes_is_refused_with_advice() {
    let sandbox = Sandbox::new();
    for corners in [[0.0, 0.0, 0.0, 70.0, 90.0, 60.0], [0.0, 0.0, 0.0, 900.0, 0.5, 700.0]] {
        sandbox.write("in.obj", cuboids(&[corners], |point| point));
        for method in ["fit", "grow"] {
            let message = sandbox.failure(1, &["boxes", "in.obj", "-o", "out.box", "--method", method]);
            assert!(message.contains("--scale") && !message.contains("--max-boxes"), "{message}");
        }
    }
    sandbox.write("in.obj", cuboids(&[[0.0, 0.0, 0.0, 200.0, 0.5, 0.5]], |point| point));
    assert!(iou(&sandbox.report(&["boxes", "in.obj", "-o", "out.box"])) > 0.95);
}
