//! Scripts of edits and paths, as they are generated and as people type them.

use gabion_formats::nav::{Action, Shape, ZoneChange, parse_script};

fn actions(script: impl AsRef<[u8]>) -> Vec<Action> {
    parse_script(script.as_ref()).unwrap().into_iter().map(|order| order.action).collect()
}

#[test]
fn each_verb_gives_its_action() {
    let (corners, sphere) = ([-1.0, 2.0, 3.0, 4.0, 5.0, 6.5], Shape::Sphere { centre: [1.0, 2.0, 3.0], radius: 4.0 });
    let change = |change| Action::ChangeZone { name: "Gate".to_owned(), change };
    for (line, action) in [
        ("fill -1 2 3 4 5 6.5", Action::Fill(Shape::Box(corners))),
        ("carve 4 2 6.5 -1 5 3", Action::Carve(Shape::Box(corners))),
        ("fill-sphere 1 2 3 4", Action::Fill(sphere)),
        ("carve-sphere 1 2 3 4", Action::Carve(sphere)),
        ("attach tiles/east wing.gnav", Action::Attach("tiles/east wing.gnav".into())),
        ("detach \"a b.gnav\" # gone", Action::Detach("a b.gnav".into())),
        ("zone Gate -1 2 3 4 5 6.5", Action::AddZone { name: "Gate".to_owned(), corners }),
        ("open Gate", change(ZoneChange::Open)),
        ("close Gate", change(ZoneChange::Close)),
        ("cost Gate 0,125", change(ZoneChange::Cost(0.125))),
        ("remove Gate", change(ZoneChange::Remove)),
        ("path 4 5 6 1 2 3", Action::Path { start: [4.0, 5.0, 6.0], goal: [1.0, 2.0, 3.0] }),
    ] {
        assert_eq!(actions(line), [action]);
    }
}

#[test]
fn scripts_read_the_same_however_they_were_typed() {
    let plain = actions("fill 1 2 3 4 5 6.5\nopen gate\n");
    for script in [
        "\u{feff}FILL\t1\t2\t3\t4\t5\t6.5\r\nOpen gate\r\n\x1a",
        "# A wall\n\n  fill 1.0 +2 3e0  4 5 6,5 # low\nopen\u{a0}gate",
        "fill 1,2,3 4,5,6.5\ropen gate\r",
        "fill 1, 2, 3, 4, 5, 6.5\nopen gate",
    ] {
        assert_eq!(actions(script), plain, "{script:?}");
    }
    let utf16 = "\u{feff}fill 1 2 3 4 5 6.5\nopen gate".encode_utf16().flat_map(u16::to_le_bytes);
    assert_eq!(actions(Vec::from_iter(utf16)), plain);
}

#[test]
fn a_damaged_line_is_named_with_the_form_that_it_should_have() {
    for (line, cause) in [
        ("fil 1 2 3 4 5 6", "fill, carve, fill-sphere"),
        ("fill 1 2 3 4 5", "fill X0 Y0 Z0 X1 Y1 Z1"),
        ("fill 1,5 2,5 3,5", "fill X0"),
        ("carve 1 2 3 4 5 6 7", "carve X0"),
        ("path 1 2 3 4 5 nan", "path X0"),
        ("path 1 2 3 4 5 1e999", "path X0"),
        ("path 1 2 3 4 5 1,250", "1.250 or 1250"),
        ("fill-sphere 1 2 3 -1", "not negative"),
        ("attach \"\"", "attach TILE.gnav"),
        ("zone 1 2 3 4 5 6", "zone NAME X0"),
        ("zone 0 1 2 3 4 5 6", "not a number"),
        ("open", "open NAME"),
        ("close front door", "close NAME"),
        ("cost gate", "cost NAME FACTOR"),
    ] {
        let message = parse_script(format!("# First\n\nopen gate\n{line}\n").as_bytes()).unwrap_err().to_string();
        assert!(message.starts_with("line 4: ") && message.contains(cause), "{line}: {message}");
    }
}
