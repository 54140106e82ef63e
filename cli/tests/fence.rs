//! `gabion fence`.

mod common;

use common::{Sandbox, sample};
use gabion_core::fence::Fence;
use serde_json::{Value, json};

fn straight(extra: Value) -> Sandbox {
    let mut layout = json!({
        "poles": [{"at": [-31000, 5, 2000000], "powered": true}, {"at": [-30997, 5, 2000000], "flipped": true}],
        "spans": [[0, 1]], "cable_heights": [0.5], "cable_width": 0.125,
    });
    layout.as_object_mut().unwrap().extend(extra.as_object().unwrap().clone());
    let sandbox = Sandbox::new();
    sandbox.write("in.json", layout.to_string());
    sandbox
}

fn fence(sandbox: &Sandbox, flags: &[&str]) -> Value {
    sandbox.report(&[&["fence", "in.json", "-o", "out.json"], flags].concat());
    serde_json::from_slice(&sandbox.read("out.json")).unwrap()
}

#[test]
fn json_holds_rotations_and_exact_boxes_far_out() {
    let fence = fence(&straight(json!({})), &[]);
    let (cable, block) = (&fence["cables"][0], &fence["cables"][0]["blocks"][1]);
    assert_eq!([&fence["poles"][0]["rotation_degrees"], &fence["poles"][1]["rotation_degrees"]], [90.0, 270.0]);
    assert_eq!((&fence["version"], &cable["to"]), (&json!(1), &json!([-30996.5, 5.5, 2000000.5])));
    assert_eq!((&block["at"], block["boxes"].as_array().unwrap().len()), (&json!([-30999, 5, 2000000]), 16));
    assert_eq!(block["boxes"][0], json!([-30999.0625, 5.4375, 2000000.4375, -30998.875, 5.5625, 2000000.5625]));
}

#[test]
fn a_straight_wall_is_one_box_a_block() {
    let fence = fence(&straight(json!({})), &["--tolerance", "0.01", "--wall"]);
    let expected = json!([[-30999.0625, 5.0, 2000000.4375, -30997.9375, 6.0, 2000000.5625]]);
    assert_eq!(fence["cables"][0]["blocks"][1]["boxes"], expected);
}

#[test]
fn a_break_has_no_boxes_and_stops_the_power_also_in_a_span_listed_backward() {
    let breaks = json!([{"span": 1, "level": 0, "at": [-30999, 5, 2000000]}]);
    let fence = fence(&straight(json!({"spans": [[0, 1], [1, 0]], "breaks": breaks})), &["--slices", "2"]);
    let states = |cable: usize| -> Vec<_> {
        let blocks = fence["cables"][cable]["blocks"].as_array().unwrap().iter();
        blocks.map(|block| (block["live"] == true, block["boxes"].as_array().unwrap().len())).collect()
    };
    assert_eq!(states(0), [(true, 2), (false, 0), (false, 2), (false, 2)]);
    assert_eq!(states(1), [(false, 2), (false, 2), (false, 0), (true, 2)]);
    assert_eq!(fence["cables"][1]["from"], fence["cables"][0]["to"]);
}

#[test]
fn number_type_and_threads_change_no_byte() {
    let (sandbox, paddock) = (Sandbox::new(), sample("paddock.json"));
    for name in ["out.json", "out.gfence"] {
        sandbox.report(&["fence", &paddock, "-o", name, "--threads", "1"]);
        let first = sandbox.read(name);
        sandbox.report(&["fence", &paddock, "-o", name, "--threads", "3", "--fixed"]);
        assert!(first == sandbox.read(name));
    }
    let counts = Fence::saved_counts(&sandbox.read("out.gfence")).unwrap();
    assert_eq!((counts.poles, counts.spans, counts.breaks), (6, 5, 1));
}

#[test]
fn obj_and_glb_hold_the_cable_where_it_hangs() {
    let sandbox = straight(json!({}));
    for name in ["out.obj", "out.glb"] {
        sandbox.report(&["fence", "in.json", "-o", name]);
        let mesh = gabion_formats::mesh::read(&sandbox.path(name)).unwrap();
        assert_eq!(mesh.triangles.len(), 4 * 8 + 2 * 2);
        assert!(mesh.positions.contains(&[-30999.5, 5.4375, 2000000.4375]), "{name}");
    }
    let glb = gltf::Gltf::from_slice(&sandbox.read("out.glb")).unwrap();
    assert_eq!(glb.meshes().next().unwrap().primitives().next().unwrap().attributes().count(), 3);
    let (_, rotation, _) = glb.nodes().find(|node| node.name() == Some("pole_0")).unwrap().transform().decomposed();
    assert_eq!(rotation, [0.0, -std::f32::consts::FRAC_1_SQRT_2, 0.0, std::f32::consts::FRAC_1_SQRT_2]);
}

#[test]
fn the_page_shows_poles_cables_breaks_and_boxes() {
    let sandbox = Sandbox::new();
    let report = sandbox.report(&["fence", &sample("paddock.json"), "--view", "page.html"]);
    assert_eq!([&report["cables"], &report["broken"]], [15, 1]);
    let page = String::from_utf8(sandbox.read("page.html")).unwrap();
    assert!(["Poles", "Live cables", "Dead cables", "Breaks", "Boxes"].iter().all(|layer| page.contains(layer)));
}

#[test]
fn a_bad_layout_is_refused_by_name_and_spares_the_old_output() {
    let faults = [
        (json!({"spans": [[0, 1], [0, 7]]}), "in.json:1: span 1 names pole 7, which does not exist"),
        (json!({"spans": [[1, 1]]}), "span 0 has no length"),
        (json!({"poles": [{"at": [0, 0, 0]}, {"at": [5000, 0, 0]}]}), "span 0 is too long"),
        (
            json!({"obstacles": [[-30998, 5, 2000000]]}),
            "in.json: span 0 is blocked by the obstacle at [-30998, 5, 2000000]",
        ),
        (
            json!({"breaks": [{"span": 0, "level": 0, "at": [1, 2, 3]}]}),
            "break 0 is at [1, 2, 3], which level 0 of span 0",
        ),
    ];
    for (change, expected) in faults {
        let sandbox = straight(change);
        sandbox.write("out.json", "old");
        let message = sandbox.failure(1, &["fence", "in.json", "-o", "out.json"]);
        assert!(message.contains(expected), "{message}");
        assert_eq!(sandbox.read("out.json"), b"old");
    }
}

#[test]
fn bad_flags_are_usage_errors() {
    let sandbox = straight(json!({}));
    for flags in [["-o", "out.stl"], ["--slices", "257"], ["--tolerance", "0.001"], ["--tolerance", "NaN"]] {
        assert!(sandbox.failure(2, &[&["fence", "in.json"], &flags[..]].concat()).contains(flags[1]));
    }
}

#[test]
fn a_layout_without_spans_and_one_with_a_stray_key_still_build() {
    let sandbox = straight(json!({"spans": [], "cable_hieghts": [1]}));
    assert_eq!(fence(&sandbox, &[])["cables"], json!([]));
    let report = sandbox.report(&["fence", "in.json", "-o", "out.glb", "--view", "page.html"]);
    assert_eq!(report["warnings"], json!(["the key \"cable_hieghts\" is not known"]));
}

#[test]
fn a_fence_at_every_limit_is_the_one_at_the_origin_moved_there() {
    const FAR: i64 = 1_000_000_000;
    for (sign, flags) in [(1, &["--slices", "1"][..]), (-1, &["--slices", "1", "--fixed", "--wall"])] {
        let layout = |at: i64| {
            let (heights, near) = ([64.0, -64.0, 0.0], at - sign * 1024);
            let breaks = json!([{"span": 0, "level": (1 - sign) / 2, "at": [at, (at + sign * 64).min(at + 63), at]}]);
            let poles = json!([{"at": [at, at, at], "powered": true}, {"at": [near, near, near]}]);
            straight(json!({"poles": poles, "cable_heights": heights, "cable_width": 1, "breaks": breaks}))
        };
        let boxes = |at: i64| -> Vec<f64> {
            let fence = fence(&layout(at), flags);
            let blocks =
                fence["cables"].as_array().unwrap().iter().flat_map(|cable| cable["blocks"].as_array().unwrap());
            let boxes =
                blocks.flat_map(|block| serde_json::from_value::<Vec<[f64; 6]>>(block["boxes"].clone()).unwrap());
            boxes.flatten().map(|value| value - at as f64).collect()
        };
        let far = boxes(sign * FAR);
        assert!(far.len() > 6 * 3 * 1024 && far == boxes(0));
        for name in ["out.obj", "out.glb", "out.gfence"] {
            let report = layout(sign * FAR).report(&["fence", "in.json", "-o", name, "--view", "page.html"]);
            assert_eq!(report["broken"], 1);
        }
        assert!(layout(sign * (FAR + 1)).failure(1, &["fence", "in.json"]).contains("past the limit"));
    }
}

#[test]
fn cables_keep_their_order_across_batches() {
    let poles = json!([{"at": [0, 0, 0]}, {"at": [1024, 0, 0]}]);
    let heights = [0.5, 1.5, 2.5, 3.5, 4.5];
    let fence = fence(&straight(json!({"poles": poles, "cable_heights": heights})), &["--tolerance", "0.004"]);
    let written = fence["cables"].as_array().unwrap().iter().map(|cable| cable["from"][1].as_f64().unwrap());
    assert!(written.eq(heights));
}
