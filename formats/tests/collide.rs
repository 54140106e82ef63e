//! Scripts of rays and moves, and JSON of boxes and parts, as they are generated and as people type them.

use gabion_formats::boxes::{self, NodeBox};
use gabion_formats::collide::{Action, Solids, parse_script};

fn actions(script: impl AsRef<[u8]>) -> Vec<Action> {
    parse_script(script.as_ref()).unwrap().into_iter().map(|order| order.action).collect()
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn each_verb_gives_its_action() {
    let (from, to) = ([4.0, 5.0, 6.0], [1.0, -2.0, 1e6]);
    let read = actions("ray 4 5 6 1 -2 1e6\nsweep 4 5 6 1 -2 1e6\noverlap 4 5 6\nplace 4 5 6\nmove 1 -2 1e6");
    let ends = [from, to];
    assert_eq!(
        read,
        [Action::Ray(ends), Action::Sweep(ends), Action::Overlap(from), Action::Place(from), Action::Move(to)]
    );
    assert_eq!(Vec::from_iter(read.iter().map(Action::verb)), ["ray", "sweep", "overlap", "place", "move"]);
}

#[test]
fn scripts_read_the_same_however_they_were_typed() {
    let plain = [Action::Place([1.0, 2.0, 3.5]), Action::Move([0.0, -0.125, 0.0])];
    for script in [
        "\u{feff}PLACE\t1\t2\t3.5\r\nMove 0 -.125 0\r\n\x1a",
        "# Start\n\n  place 1.0 +2 3,5 # here\nmove\u{a0}0 -0,125 0",
        "place 1,2,3.5\rmove 0, -0.125, 0\r",
    ] {
        assert_eq!(actions(script), plain, "{script:?}");
    }
    assert_eq!(actions(utf16("place 1 2 3.5\nmove 0 -0.125 0")), plain);
}

#[test]
fn a_damaged_line_is_named_with_the_form_that_it_should_have() {
    for (line, cause) in [
        ("walk 1 2 3", "ray, sweep, overlap, place or move"),
        ("ray 1 2 3 4 5", "ray X0 Y0 Z0 X1 Y1 Z1"),
        ("sweep 1 2 3 4 5 inf", "sweep X0"),
        ("overlap 1 2 3 4", "overlap X Y Z"),
        ("place 1 nan 3", "place X Y Z"),
        ("place 1 2 1,250", "1.250 or 1250"),
        ("move 1 2", "move DX DY DZ"),
        ("move 1 2 3", "\"place X Y Z\" before"),
    ] {
        let script = format!("# First\n\noverlap 0 0 0\n{line}\nplace 0 0 0");
        let message = parse_script(script.as_bytes()).unwrap_err().to_string();
        assert!(message.starts_with("line 4: ") && message.contains(cause), "{line}: {message}");
    }
}

#[test]
fn what_boxes_and_shapes_write_reads_back() {
    let mut written = Vec::new();
    boxes::write_json(&mut written, &[NodeBox { corners: [0.1, -0.2, 0.3, 10000.001, 0.5, 1.1], node: [0; 3] }])
        .unwrap();
    let solids = Solids::parse(&written).unwrap();
    assert_eq!((solids.boxes, solids.parts.len()), (vec![[[0.1, -0.2, 0.3], [10000.001, 0.5, 1.1]]], 0));

    let stored = include_bytes!("data/beam-parts-v1.json");
    let whole: serde_json::Value = serde_json::from_slice(stored).unwrap();
    let vertices =
        whole["parts"].as_array().unwrap().iter().map(|part| serde_json::from_value(part["vertices"].clone()));
    assert_eq!(Solids::parse(stored).unwrap().parts, vertices.collect::<Result<Vec<Vec<[f64; 3]>>, _>>().unwrap());
}

#[test]
fn solids_need_no_more_than_their_corners() {
    let text =
        r#" {"parts": [{"name": "x", "vertices": [[0, 0, 1e0]]}], "boxes": [[0, 0, 0, 1, 0, 1]], "version": 1.0}"#;
    let solids = Solids { boxes: vec![[[0.0; 3], [1.0, 0.0, 1.0]]], parts: vec![vec![[0.0, 0.0, 1.0]]] };
    for bytes in [text.into(), utf16(text), text.replace(", \"version\": 1.0", "").into_bytes()] {
        assert_eq!(Solids::parse(&bytes).unwrap(), solids);
    }
}

#[test]
fn damaged_solids_are_named_with_their_line() {
    for (text, cause) in [
        (" \n", "the file is empty"),
        ("[[0, 0, 0, 1, 1, 1]]", "expected a JSON object with \"boxes\" or \"parts\""),
        ("{\"poles\": []}", "this has neither"),
        ("{\"boxes\": []}", "no box and no part"),
        ("{\"boxes\": 7,\n\"version\": 2}", "line 2: the file has version 2, and only 1 is known"),
        ("{\"version\": \"one\"}", "line 1: expected the number 1"),
        ("{\"parts\": {}}", "line 1: expected a list as \"parts\""),
        ("{\"boxes\": [\n[0,0,0,1,1,1],\n[0,0,0,1,1]]}", "line 3: box 1 must be [x0, y0, z0, x1, y1, z1]: it has 5"),
        ("{\"boxes\": [\n[0,2,0,1,1,1]]}", "line 2: box 0 has y1 below y0"),
        ("{\"boxes\": [\n[0,0,0,1,1,null]]}", "line 2: box 0 must be"),
        ("{\"boxes\": [\n[0,0,0,1,1,1e999]]}", "line 2: box 0 must be"),
        ("{\"boxes\": [\n[0,0,0,1,1,NaN]]}", "line 2: not JSON"),
        ("{\"boxes\": [\n[0,0,0,1,1,1]", "line 2: EOF"),
        ("{\"parts\": [\n{\"planes\": []}]}", "missing field `vertices`"),
        ("{\"parts\": [\n{\"vertices\": [[0,0,0],[1,1]]}]}", "vertex 1 has 2 numbers"),
    ] {
        let message = Solids::parse(text.as_bytes()).unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}
