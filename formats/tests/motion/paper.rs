//! The settings and key files of the paper's tool.

use std::f64::consts::{PI, TAU};

use gabion_formats::motion::keys::{self, BodyKeys};
use gabion_formats::motion::settings::{Settings, Thresholds};
use gabion_formats::motion::{Order, key_fit};

use crate::{about_z, fault};

#[test]
fn settings_that_are_no_json_name_the_line_and_the_cause() {
    for (text, message) in [
        (" \n", "the file is empty"),
        ("{\n// keys\n}", "line 2: key must be a string, at `// keys`; JSON has no comments"),
        ("{\n\"decompress_rate\": NaN\n}", "line 2: expected value, at `\"decompress_rate\": NaN`"),
        (r#"{"input_file": "C:\data"}"#, r"write `/` or `\\` for each `\` in a path"),
        (r#"{"input_file": "data\toss", "compressed_output_file": "c"}"#, r"write `/` or `\\` for each `\` in a path"),
    ] {
        let fault = fault(Settings::parse(text.as_bytes()));
        assert!(fault.ends_with(message), "{fault}");
    }
}

#[test]
fn settings_name_the_key_files_and_refuse_a_misspelt_threshold() {
    let text = r#"{"compressed_output_dir": "out/", "compressed_output_file": "c.dmat", "format": ["p", "q"], "contact_info": ""}"#;
    let settings = Settings::parse(format!("\u{feff}{text}").as_bytes()).unwrap();
    assert_eq!(settings.key_files(12).map(|path| path.display().to_string()), ["out/12Pc.dmat", "out/12Qc.dmat"]);
    assert_eq!((settings.order(), settings.contact_file()), (Order::PositionFirst, None));
    let misspelt = br#"{"compressed_output_file": "c", "compression_params": {"position_treshold": 1}}"#;
    assert!(fault(Settings::parse(misspelt)).contains("position_treshold"));
}

#[test]
fn key_files_decode_as_the_paper_defines_them() {
    // The second position key jumps; the rotation turns two and a quarter times, then to where w is all but zero.
    let positions = vec![
        [0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0],
        [0.0, 0.0, 0.0, 0.0, 2.0, 0.0, 0.0],
        [2.0, 0.0, 8.0, 0.0, 6.0, 0.0, 0.0],
    ];
    let z = |angle: f64| (angle / 2.0).sin();
    let rotations = vec![[0.0; 5], [1.0, 2.25 * TAU, 0.0, 0.0, z(PI / 2.0)], [2.0, 0.05, 0.0, 0.0, z(PI - 0.02)]];
    let keys = BodyKeys { positions, rotations };
    for (time, angle, x, y) in
        [(0.5, 1.125 * TAU, 2.25, 1.5), (1.5, 0.75 * PI - 0.01, 4.25, 1.5), (9.0, PI - 0.02, 6.0, 0.0)]
    {
        let [distance, degrees] = keys.pose(time).error(&about_z(angle, [x, y, 0.0]));
        assert!(distance < 1e-12 && degrees < 1e-9, "at {time}: {distance}, {degrees}");
    }
    let backward = keys::to_matrix(&[[1.0; 5], [0.0; 5]]);
    assert_eq!(fault(keys::from_matrix::<5>(&backward)), "key 1: time runs backward");
    assert!(fault(keys::from_matrix::<7>(&backward)).contains("7 rows"));
}

#[test]
fn fitted_keys_hold_whole_turns_and_fall_at_peaks_and_contacts() {
    let times = Vec::from_iter((0..200).map(|frame| f64::from(frame) / 100.0));
    let pose = |time: &f64| about_z(4.0 - 11.0 * time, [*time, 5.0 * (time % 1.0) * (1.0 - time % 1.0), 0.0]);
    let poses = Vec::from_iter(times.iter().map(pose));
    let frames = |keys: Vec<f64>| Vec::from_iter(keys.iter().map(|time| (time * 100.0).round() as u32));

    let keys = key_fit::fit(&times, &poses, |_| false, &Thresholds::default());
    assert_eq!(frames(keys.positions.iter().map(|key| key[0]).collect()), [0, 99, 101, 199]);
    assert_eq!(keys.rotations.len(), 2);
    assert!((keys.rotations[1][1].abs() - 11.0 * 1.99).abs() < 1e-9);
    for (time, pose) in times.iter().zip(&poses) {
        let [distance, degrees] = keys.pose(*time).error(pose);
        assert!(distance < 1e-9 && degrees < 1e-6, "at {time}: {distance}, {degrees}");
    }
    let keys = key_fit::fit(&times, &poses, |frame| (50..60).contains(&frame), &Thresholds::default());
    assert_eq!(frames(keys.rotations.iter().map(|key| key[0]).collect()), [0, 50, 52, 60, 62, 199]);
}
