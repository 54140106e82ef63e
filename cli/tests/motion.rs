//! `gabion motion`, from file to file.

mod common;

use common::recordings::{read, worst};
use common::{Sandbox, sample};
use gabion_formats::motion::Order;
use gabion_formats::motion::dmat::{Encoding, Matrix};

/// One body that swings along x about `centre`, at uneven times, position first.
fn write_swing(sandbox: &Sandbox, centre: f64, reach: f64) {
    let frame = |n: f64| {
        [n / 90.0 + (n * n).sin() / 400.0, centre + reach * (n / 9.0).sin(), -centre, 0.0, 0.0, n.sin(), 0.0, n.cos()]
    };
    let (matrix, mut bytes) =
        (Matrix { rows: 8, values: (0..99).map(f64::from).flat_map(frame).collect() }, Vec::new());
    matrix.write(&mut bytes, Encoding::Binary).unwrap();
    sandbox.write("swing.dmat", bytes);
}

const SWING: [&str; 6] = ["motion", "compress", "swing.dmat", "-o", "swing.gmot", "--position-first"];

#[test]
fn frames_come_back_within_the_bounds_in_every_format_and_number_type() {
    let sandbox = Sandbox::new();
    for (input, outputs) in [("toss.dmat", &["a.dmat", "a.csv"][..]), ("debris.csv", &["a.csv"])] {
        let input = sample(input);
        let bounds = ["--position-error", "0.01", "--rotation-error", "1"];
        let report = sandbox.report(&[&["motion", "compress", &input, "-o", "a.gmot"], &bounds[..]].concat());
        assert_eq!(report["bytes"], sandbox.read("a.gmot").len());
        for (output, flag) in outputs.iter().flat_map(|output| [(output, "--binary"), (output, "--fixed")]) {
            sandbox.report(&["motion", "decompress", "a.gmot", "-o", output, flag]);
            let [distance, angle] =
                worst(&read(&sandbox, &input, Order::default()), &read(&sandbox, output, Order::default()));
            assert!(distance <= 0.01 && angle <= 1.0);
            assert!((report["max_position_error"].as_f64().unwrap() - distance).abs() < 2e-5);
        }
    }
}

#[test]
fn a_body_that_falls_off_the_world_and_swapped_columns_are_pointed_out() {
    let (sandbox, job) = (Sandbox::new(), ["motion", "compress", "a.csv", "-o", "a.gmot"]);
    sandbox.write("a.csv", "0,0,0,0,1,0,0,0\n1,0,0,0,1,0,-9000,0\n");
    assert!(sandbox.failure(1, &job).contains("In frame 1, body 0"));
    sandbox.write("a.csv", "0,0.5,0.2,1.2,0,0,0,1\n");
    assert!(sandbox.failure(0, &job).contains("--position-first"));
}

#[test]
fn a_far_scene_with_uneven_steps_keeps_its_bounds_and_row_order() {
    let sandbox = Sandbox::new();
    write_swing(&sandbox, 149_597_870_700.25, 3.0);
    assert_eq!(sandbox.report(&SWING)["origin"], serde_json::json!([149_597_870_700i64, -149_597_870_700i64, 0]));
    sandbox.report(&["motion", "decompress", "swing.gmot", "-o", "out.dmat", "--fixed"]);
    let [recorded, decoded] = ["swing.dmat", "out.dmat"].map(|name| read(&sandbox, name, Order::PositionFirst));
    let [distance, angle] = worst(&recorded, &decoded);
    assert!(distance <= 0.001 && angle <= 0.1);
}

#[test]
fn a_bound_that_the_number_type_cannot_keep_is_refused() {
    let sandbox = Sandbox::new();
    write_swing(&sandbox, 0.0, 5000.0);
    let message = sandbox.failure(1, &SWING);
    assert!(message.contains("the error bound is too tight") && message.contains("frame 14, body 0"), "{message}");
    write_swing(&sandbox, 0.0, 1.0);
    for flags in [&["--rotation-error", "0.0001"][..], &["--position-error", "1e-5", "--fixed"]] {
        assert!(sandbox.failure(1, &[&SWING, flags].concat()).contains("too tight"));
    }
    assert!(!sandbox.path("swing.gmot").exists());
    assert_eq!(sandbox.report(&[&SWING[..], &["--position-error", "1e-5"]].concat())["plays_fixed"], false);
    assert!(sandbox.failure(1, &["motion", "decompress", "swing.gmot", "-o", "a.dmat", "--fixed"]).contains("Q16.16"));
}

#[test]
fn a_step_resamples_to_the_last_frame_and_an_absurd_one_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.report(&[
        "motion",
        "compress",
        &sample("toss.dmat"),
        "-o",
        "a.gmot",
        "--contacts",
        &sample("toss.contact"),
    ]);
    assert_eq!(sandbox.report(&["motion", "decompress", "a.gmot", "-o", "a.dmat", "--step", "0.01"])["frames"], 299);
    assert!((read(&sandbox, "a.dmat", Order::default()).times()[298] - 2.98).abs() < 1e-12);
    assert!(
        sandbox.failure(1, &["motion", "decompress", "a.gmot", "-o", "a.dmat", "--step", "1e-9"]).contains("limit")
    );
    sandbox.failure(2, &["motion", "decompress", "a.gmot", "-o", "a.txt"]);
    sandbox.failure(2, &["motion", "compress", "a.dmat", "-o", "a.gmot", "--position-error", "0"]);
}

#[test]
fn a_damaged_clip_is_refused_and_a_cut_one_keeps_its_flushed_frames() {
    let sandbox = Sandbox::new();
    let mut bytes = std::fs::read(sample("../core/tests/motion/version-1.gmot")).unwrap();
    sandbox.write("cut.gmot", &bytes[..bytes.len() - 9]);
    let output = sandbox.run(&["motion", "decompress", "cut.gmot", "-o", "cut.csv"]);
    assert!(String::from_utf8_lossy(&output.stderr).contains("cut off"));
    assert_eq!(read(&sandbox, "cut.csv", Order::default()).times().len(), 131);
    bytes[99] ^= 1;
    sandbox.write("bad.gmot", bytes);
    assert!(sandbox.failure(1, &["motion", "decompress", "bad.gmot", "-o", "bad.dmat"]).contains("damaged"));
}

#[test]
fn a_clip_becomes_an_animation_and_a_page() {
    let sandbox = Sandbox::new();
    sandbox.report(&["motion", "compress", &sample("debris.csv"), "-o", "a.gmot", "--view", "a.html"]);
    assert!(String::from_utf8(sandbox.read("a.html")).unwrap().contains("Rotation error (degrees)"));
    sandbox.report(&["motion", "decompress", "a.gmot", "-o", "a.glb"]);
    let file = gltf::Gltf::from_slice(&sandbox.read("a.glb")).unwrap();
    assert_eq!((file.nodes().len(), file.animations().next().unwrap().channels().count()), (2, 5));
}

#[test]
fn reports_hold_the_time_taken_and_the_warnings() {
    let sandbox = Sandbox::new();
    sandbox.write("a.contact", "time_ms,a,b\n40,ball,floor\n");
    let compressed =
        sandbox.report(&["motion", "compress", &sample("debris.csv"), "-o", "a.gmot", "--contacts", "a.contact"]);
    let decompressed = sandbox.report(&["motion", "decompress", "a.gmot", "-o", "a.dmat"]);
    for (report, warning) in [(compressed, "no body is named `floor`"), (decompressed, "DMAT cannot say")] {
        assert!(report["seconds"].as_f64().unwrap() > 0.0);
        let warnings = report["warnings"].as_array().unwrap();
        assert!(warnings.len() == 1 && warnings[0].as_str().unwrap().contains(warning), "{warnings:?}");
    }
    assert_eq!(sandbox.report(&["motion", "decompress", "a.gmot", "-o", "a.csv"])["warnings"], serde_json::json!([]));
}

#[test]
fn rows_that_each_have_a_time_of_their_own_are_pointed_out() {
    let sandbox = Sandbox::new();
    let rows = String::from_iter((0..200).map(|row| format!("{row},{},0,0,0,0,0,0,1\n", row % 2)));
    sandbox.write("a.csv", format!("time_ms,body,x,y,z,qx,qy,qz,qw\n{rows}"));
    assert!(sandbox.failure(0, &["motion", "compress", "a.csv", "-o", "a.gmot"]).contains("the very same time"));
}

#[test]
fn a_date_in_milliseconds_without_its_unit_is_pointed_out() {
    let sandbox = Sandbox::new();
    for (column, warnings) in [("timestamp", 1), ("timestamp_ms", 0)] {
        let rows = "1700000000000,0,0,0,0,0,0,1\n1700000000020,0,0,0,0,0,0,1";
        sandbox.write("a.csv", format!("{column},x,y,z,qx,qy,qz,qw\n{rows}"));
        let report = sandbox.report(&["motion", "compress", "a.csv", "-o", "a.gmot"]);
        assert_eq!(report["warnings"].to_string().matches("`time_ms`").count(), warnings);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_recording_larger_than_the_memory_is_compressed() {
    const MEMORY_BYTES: usize = 128 << 20;
    let (sandbox, frames, bodies) = (Sandbox::new(), 5000, 500);
    let mut bytes = Vec::new();
    Encoding::Binary.write_header(&mut bytes, frames, 1 + 7 * bodies).unwrap();
    let poses = [0.0, 0.0, 0.0, 1.0, 1.0, 2.0, 3.0].map(f64::to_le_bytes).as_flattened().repeat(bodies);
    for frame in 0..frames {
        bytes.extend_from_slice(&(frame as f64).to_le_bytes());
        bytes.extend_from_slice(&poses);
    }
    assert!(bytes.len() > MEMORY_BYTES);
    sandbox.write("a.dmat", bytes);
    let job = format!("ulimit -d {} && exec \"$0\" motion compress a.dmat -o a.gmot --threads 1", MEMORY_BYTES >> 10);
    let mut shell = std::process::Command::new("sh");
    let output = shell.args(["-c", &job, env!("CARGO_BIN_EXE_gabion")]).current_dir(sandbox.path("")).output().unwrap();
    assert!(output.stdout.starts_with(b"5000 frames of 500 bodies"), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn settings_write_key_files_and_read_them_back() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("samples")).unwrap();
    for name in ["toss.dmat", "toss.contact"] {
        std::fs::copy(sample(name), sandbox.path("samples").join(name)).unwrap();
    }
    let settings = sample("toss-settings.json");
    assert!(sandbox.failure(1, &["motion", "decompress", "--config", &settings]).contains("0Ptoss.dmat"));
    let report = sandbox.report(&["motion", "compress", "--config", &settings]);
    assert!(
        sandbox.read("out/keys/2Ptoss.dmat").starts_with(b"2 7\n")
            && sandbox.read("out/keys/2Qtoss.dmat").starts_with(b"2 5\n")
    );
    sandbox.report(&["motion", "decompress", "--config", &settings]);
    let [recorded, decoded] =
        ["samples/toss.dmat", "out/toss-from-keys.dmat"].map(|name| read(&sandbox, name, Order::default()));
    let [distance, angle] = worst(&recorded, &decoded);
    assert!(distance < 0.03 && angle < 4.0 && (report["max_rotation_error"].as_f64().unwrap() - angle).abs() < 1e-6);
    sandbox.failure(1, &["motion", "decompress", "--config", &settings, "-o", "samples/toss.dmat"]);
    sandbox.write("samples/toss.dmat", format!("1 22\n0{}", " 0 0 0 1 1e308 0 0".repeat(3)));
    assert!(sandbox.failure(1, &["motion", "compress", "--config", &settings]).contains("past 1e100"));
}
