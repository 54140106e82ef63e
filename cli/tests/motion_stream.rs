//! Streams, rings and trimmed clips, from file to file.

mod common;

use common::recordings::{read, worst};
use common::{Sandbox, words};
use gabion_core::motion::packet_size;
use gabion_formats::motion::Order;

const HEADER: &str = "time,body,x,y,z,qx,qy,qz,qw\n";
const FRAMES: usize = 120;

/// A long table at 60 frames a second: a body that swings, one that sleeps, and one that comes late and far away.
fn table(frames: impl IntoIterator<Item = usize>) -> String {
    let rows = |frame: usize| {
        let (time, n) = (format!("{:.6}", frame as f64 / 60.0), frame as f64);
        let swing = format!("{time},swing,{},1,0,0,{},0,{}\n", (n / 9.0).sin(), (n / 20.0).sin(), (n / 20.0).cos());
        let late = if frame >= 50 { format!("{time},late,1500,{},0,0,0,0,1\n", n * n / 900.0) } else { String::new() };
        format!("{swing}{time},sleeper,2,0,2,0,0,0,1\n{late}")
    };
    HEADER.to_owned() + &String::from_iter(frames.into_iter().map(rows))
}

fn stream(sandbox: &Sandbox, frames: usize, flags: &str) -> Vec<u8> {
    sandbox.write("a.csv", table(0..frames));
    sandbox.report(&words(&format!("motion compress a.csv -o a.gmos {flags}")));
    sandbox.read("a.gmos")
}

fn packets(mut bytes: &[u8]) -> Vec<&[u8]> {
    Vec::from_iter(std::iter::from_fn(|| bytes.split_off(..packet_size(bytes)?)))
}

/// Checks that a file plays just these frames within the bounds, in both number types, and gives its warnings.
fn assert_plays(sandbox: &Sandbox, file: &str, frames: impl IntoIterator<Item = usize>) -> String {
    sandbox.write("expected.csv", table(frames));
    let mut warnings = String::new();
    for flag in ["--binary", "--fixed"] {
        warnings = sandbox.report(&["motion", "decompress", file, "-o", "out.csv", flag])["warnings"].to_string();
        let [expected, played] = ["expected.csv", "out.csv"].map(|name| read(sandbox, name, Order::default()));
        let [distance, angle] = worst(&expected, &played);
        assert!(distance <= 0.001 && angle <= 0.1, "{file} is off by {distance} and {angle}°");
    }
    warnings
}

#[test]
fn a_stream_plays_every_frame_whatever_its_packets() {
    let sandbox = Sandbox::new();
    for (flags, count) in [("--packet-frames 1", 121), ("--packet-frames 7", 19), ("--sync-packets 10", 45)] {
        assert_eq!(packets(&stream(&sandbox, FRAMES, flags)).len(), count);
        assert_eq!(assert_plays(&sandbox, "a.gmos", 0..FRAMES), "[]");
    }
}

#[test]
fn no_byte_depends_on_a_later_frame() {
    let sandbox = Sandbox::new();
    let flags = "--packet-frames 4 --sync-packets 3";
    let whole = stream(&sandbox, FRAMES, flags);
    for frames in [4, 8, 48, 52, 116] {
        assert!(whole.starts_with(&stream(&sandbox, frames, flags)), "{frames} frames");
    }
}

#[test]
fn what_is_cut_off_lost_or_damaged_is_named_and_never_played() {
    let sandbox = Sandbox::new();
    let whole = stream(&sandbox, FRAMES, "--packet-frames 10 --sync-packets 4");
    let sent = packets(&whole);
    let check = |bytes: &[u8], frames: Vec<usize>, warning: &str| {
        sandbox.write("b.gmos", bytes);
        let warnings = assert_plays(&sandbox, "b.gmos", frames);
        assert!(warnings.contains(warning), "{warnings}");
    };
    let cut = sent[..9].concat();
    check(&cut[..cut.len() - 1], (0..60).collect(), "after 0.983333 s are lost");
    check(&sent[7..].concat(), (79..FRAMES).collect(), "before 1.316667 s");
    let mended = Vec::from_iter((0..50).chain(79..FRAMES));
    check(&[&sent[..7], &sent[8..]].concat().concat(), mended.clone(), "between 0.816667 s and 1.316667 s");
    check(&[&sent[..3], &sent[2..]].concat().concat(), (0..FRAMES).collect(), "cost no frame");
    for offset in [0, 9] {
        let mut damaged = whole.clone();
        damaged[sent[..7].concat().len() + offset] ^= 0x40;
        check(&damaged, mended.clone(), "between 0.816667 s and 1.316667 s");
    }
    sandbox.write("a.csv", table(0..2 * FRAMES).replace(",2,0,2,", ",3,0,3,"));
    sandbox.report(&words("motion compress a.csv -o other.gmos --packet-frames 10 --sync-packets 4"));
    check(&[&whole[..], &sandbox.read("other.gmos")].concat(), (0..FRAMES).collect(), "of another stream");
    sandbox.write("b.gmos", sent[0]);
    assert!(sandbox.failure(1, &words("motion decompress b.gmos -o b.csv")).contains("before its first frame"));
}

#[test]
fn trimming_again_and_again_keeps_the_bounds_of_the_recording() {
    let sandbox = Sandbox::new();
    stream(&sandbox, FRAMES, "--packet-frames 5");
    sandbox.report(&words("motion compress a.csv -o a.gmot"));
    for input in ["a.gmot", "a.gmos"] {
        sandbox.report(&words(&format!("motion decompress {input} -o whole.gmot")));
        assert_plays(&sandbox, "whole.gmot", 0..FRAMES);
        sandbox.report(&words(&format!("motion trim {input} -o b.gmot --from 0.216667 --to 1.71")));
        assert_plays(&sandbox, "b.gmot", 13..=102);
        sandbox.report(&words("motion trim b.gmot -o c.gmot --from 1.1"));
        assert_plays(&sandbox, "c.gmot", 66..=102);
        sandbox.report(&words("motion trim c.gmot -o d.gmot --from 1.5 --to 1.5"));
        assert_plays(&sandbox, "d.gmot", [90]);
        for (seconds, first) in [("0.5", 89), ("0.51", 89), ("0.001", 119), ("1e30", 0)] {
            sandbox.report(&words(&format!("motion trim {input} -o ring.gmot --last {seconds}")));
            assert_plays(&sandbox, "ring.gmot", first..FRAMES);
        }
    }
}

#[test]
fn mistakes_are_named_and_write_nothing() {
    let sandbox = Sandbox::new();
    stream(&sandbox, FRAMES, "--packet-frames 5");
    for (code, job, message) in [
        (2, "trim a.gmos -o b.gmot --from 2 --to 1", "later than"),
        (1, "trim a.gmos -o b.gmot --from 3", "run from 0 to 1.98"),
        (1, "trim a.gmos -o b.gmot --from 0.501 --to 0.502", "no frame at those times"),
        (2, "trim a.gmos -o b.gmot --from nan", "a number of seconds"),
        (1, "trim a.csv -o b.gmot", "no .gmot clip"),
        (2, "compress a.csv -o b.gmot --packet-frames 3", ".gmos"),
        (2, "compress a.csv -o b.gmos --packet-frames 0", "--packet-frames"),
        (1, "compress a.gmos -o b.gmot", "compressed already"),
        (2, "decompress a.gmos -o b.gmot --step 0.1", "--step"),
    ] {
        let said = sandbox.failure(code, &words(&format!("motion {job}")));
        assert!(said.contains(message), "{job}: {said}");
        assert!(!sandbox.path("b.gmot").exists() && !sandbox.path("b.gmos").exists());
    }
}

#[test]
fn a_body_out_of_range_costs_the_others_nothing_if_asked() {
    let sandbox = Sandbox::new();
    let faller = String::from_iter((0..10).map(|frame| {
        let depth = if frame < 6 { 0.0 } else { -1e7 };
        format!("{:.6},faller,0,{depth},0,0,0,0,1\n", f64::from(frame) / 60.0)
    }));
    sandbox.write("a.csv", table(0..10) + &faller);
    for output in ["a.gmot", "a.gmos"] {
        let job = format!("motion compress a.csv -o {output}");
        assert!(sandbox.failure(1, &words(&job)).contains("--drop-out-of-range"));
        let warnings = sandbox.report(&words(&(job + " --drop-out-of-range")))["warnings"].to_string();
        assert!(warnings.contains("(`faller`) in 4 frames from frame 6"), "{warnings}");
        sandbox.report(&["motion", "decompress", output, "-o", "out.csv"]);
        let played = read(&sandbox, "out.csv", Order::default());
        let frames_of = |body| played.body(body).flatten().count();
        assert_eq!([0, 1, 2].map(frames_of), [10, 10, 6]);
    }
}
