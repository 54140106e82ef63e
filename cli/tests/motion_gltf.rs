//! glTF animations into clips, and the poses that a page plays.

mod common;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use common::{Sandbox, sample, words};
use gabion_core::motion::Clip;
use serde_json::Value;

/// The bodies that a page plays.
fn tracks(page: &[u8]) -> Vec<Value> {
    let (_, data) = std::str::from_utf8(page).unwrap().split_once("application/json\">").unwrap();
    let data: Value = serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap();
    data["layers"][0]["tracks"].as_array().unwrap().clone()
}

fn count_waits(track: &Value) -> usize {
    BASE64_STANDARD.decode(track["waits"].as_str().unwrap()).unwrap().into_iter().map(usize::from).sum()
}

#[test]
fn a_step_does_not_glide_in_the_clip_or_on_the_page() {
    let sandbox = Sandbox::new();
    let report = sandbox.report(&["motion", "compress", &sample("crane.gltf"), "-o", "a.gmot", "--view", "a.html"]);
    assert_eq!((&report["frames"], &report["warnings"]), (&72.into(), &Value::Array(Vec::new())));
    let bytes = sandbox.read("a.gmot");
    let clip = Clip::open(&bytes).unwrap();
    let second = i64::from(clip.ticks_per_second());
    for (tick, x) in [(second - second / 48, -2.0), (second - 1, -2.0), (second, -1.0)] {
        assert!((clip.sample::<f32>(3, tick).unwrap().position[0] - x).abs() <= 0.001, "at {tick}");
    }
    let played = tracks(&sandbox.read("a.html"));
    assert_eq!(Vec::from_iter(played.iter().map(|track| &track["name"])), ["Crate", "Jib", "Hook", "Marker"]);
    assert_eq!(Vec::from_iter(played.iter().map(count_waits)), [0, 0, 0, 2]);

    sandbox.report(&words("motion decompress a.gmot -o a.csv --step 0.07 --view b.html"));
    assert_eq!(Vec::from_iter(tracks(&sandbox.read("b.html")).iter().map(count_waits)), [0, 0, 0, 2]);
}

#[test]
fn the_flags_pick_animations_and_frames_of_gltf_only() {
    let (sandbox, flags) = (Sandbox::new(), words("-o a.gmot --animation JibAction --rate 48"));
    let report = sandbox.report(&[&["motion", "compress", &sample("crane.gltf")], &flags[..]].concat());
    assert_eq!([&report["bodies"], &report["frames"]], [2, 143]);
    let message = sandbox.failure(1, &[&["motion", "compress", &sample("debris.csv")], &flags[..]].concat());
    assert!(message.contains("are for .glb and .gltf"), "{message}");
}

#[test]
fn a_page_stays_small_for_many_bodies_and_for_many_frames() {
    for (bodies, frames) in [(5001, 200), (10, 100_000)] {
        let mut matrix = format!("0 0\n{frames} {}\n", 1 + 7 * bodies).into_bytes();
        for time in (0..frames).map(|frame| f64::from(frame) / 60.0) {
            let poses =
                (0..bodies).map(f64::from).flat_map(|body| [0., 0., 0., 1., body / 50.0, (time + body).sin(), 0.]);
            matrix.extend([time].into_iter().chain(poses).flat_map(f64::to_le_bytes));
        }
        let sandbox = Sandbox::new();
        sandbox.write("a.dmat", matrix);
        sandbox.report(&words("motion compress a.dmat -o a.gmot --view a.html"));
        let page = sandbox.read("a.html");
        assert!(page.len() < 20_000_000, "{} bytes for {bodies} bodies", page.len());
        assert_eq!(tracks(&page).len(), bodies.min(5000) as usize);
    }
}
