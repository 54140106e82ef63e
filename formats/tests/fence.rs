//! The layout reader.

use gabion_formats::fence::Layout;

const CLEAN: &str = r#"{"poles": [{"at": [0, 0, 0]}, {"at": [-9, 20, 4]}],
"spans": [[0, 1]],
"cable_heights": [0.5, 1.5, 2.5],
"cable_width": 0.0625}"#;

fn refusal(from: &str, to: &str) -> String {
    assert!(CLEAN.contains(from));
    Layout::parse(CLEAN.replace(from, to).as_bytes()).unwrap_err().to_string()
}

#[test]
fn ordinary_spellings_read_as_the_clean_file() {
    let clean = Layout::parse(CLEAN.as_bytes()).unwrap();
    assert_eq!(clean.span_blocks(0), [[0, 0, 0], [-9, 20, 4]]);
    let utf16 = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let spellings: [Vec<u8>; 4] = [
        utf16,
        format!("\u{feff}{}\r\n", CLEAN.replace('\n', "\r\n\t")).into(),
        CLEAN.replace("[-9, 20, 4]", "[-9.0, 2E+1, 4]").replace("[0, 1]", "[-0.0, 1.0]").into(),
        r#"{"spans": [[0, 1]], "version": 1, "seed": 0.0, "poles": [{"at": [0, 0, 0]}, {"at": [-9, 20, 4]}]}"#.into(),
    ];
    for bytes in spellings {
        assert_eq!(Layout::parse(&bytes).unwrap(), clean);
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    let faults = [
        ("[[0, 1]]", "[[0, 1],\n[1, 2]]", "line 3: span 1 names pole 2, which does not exist"),
        ("[[0, 1]]", "[[-1, 1]]", "line 2: span 0 names pole -1, which does not exist"),
        ("[[0, 1]]", "[[1, 1]]", "line 2: span 0 has no length"),
        ("[-9, 20, 4]", "[0, 0, 0]", "line 2: span 0 has no length"),
        ("[-9, 20, 4]", "[0, 0, -1025]", "line 2: span 0 is too long: 1025 blocks along z, past the limit of 1024"),
        ("[-9, 20, 4]", "[0.5, 0, 0]", "line 1: 0.5 is not a whole number"),
        ("[-9, 20, 4]", "[1e300, 0, 0]", "line 1: 1e300 is past the limit"),
        ("[-9, 20, 4]", "[1, 2]", "line 1: invalid length 2, expected a list of 3 whole numbers"),
        ("[[0, 1]]", "[[0, 1, 0]]", "line 2: invalid length 3, expected a list of 2 whole numbers"),
        ("{\"at\": [0, 0, 0]}", "[0, 0, 0]", "line 1: invalid type: sequence, expected a pole such as"),
        ("[0.5, 1.5, 2.5]", "[]", "line 3: cable_heights has 0 heights"),
        ("2.5", "65", "line 3: cable height 65.0 is past the limit"),
        ("0.0625", "0", "line 4: cable_width is 0.0"),
        ("0.0625}", "0.06", "line 4: EOF while parsing"),
        ("\"spans\"", "\"version\": 2, \"spans\"", "line 2: the layout has version 2"),
        (
            "\"spans\"",
            r#""breaks": [{"span": 0, "level": 3, "at": [0, 0, 0]}], "spans""#,
            "line 2: break 0 names level 3",
        ),
        ("0.0625", "NaN", "line 4: not JSON: expected value, at `NaN}` in column 16"),
        ("0.0625", "null", "line 4: invalid type: null, expected a number"),
        ("\"spans\"", "\"seed\": -1, \"spans\"", "line 2: -1.0 is not a whole number from 0"),
        (CLEAN, " \n", "the file is empty"),
    ];
    for (from, to, expected) in faults {
        assert!(refusal(from, to).starts_with(expected), "{}", refusal(from, to));
    }
}

#[test]
fn a_small_file_cannot_ask_for_a_huge_fence() {
    let spans = vec!["[0, 1]"; 200].join(",");
    let text = CLEAN.replace("[-9, 20, 4]", "[1024, 1024, 1024]").replace("[0, 1]", &spans);
    assert!(
        Layout::parse(text.as_bytes()).unwrap_err().to_string().contains("span 108 takes the cables past the limit")
    );
}

#[test]
fn unknown_keys_are_listed_once() {
    let text = CLEAN.replace("cable_width", "cable_widht").replace("{\"at\"", "{\"name\": \"a\", \"at\"");
    assert_eq!(Layout::parse(text.as_bytes()).unwrap().unknown_keys(), ["cable_widht", "name"]);
}
