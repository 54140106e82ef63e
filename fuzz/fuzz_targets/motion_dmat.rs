#![no_main]

use gabion_formats::motion::keys::{self, BodyKeys};
use gabion_formats::motion::settings::Thresholds;
use gabion_formats::motion::{Order, Recording, dmat, key_fit};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(matrix) = dmat::parse(bytes) else { return };
    if let Ok(recording) = Recording::from_matrix(&matrix, Order::RotationFirst) {
        let poses = Vec::from_iter(recording.body(0).flatten());
        let keys = key_fit::fit(recording.times(), &poses, |frame| frame % 5 == 4, &Thresholds::default());
        assert_eq!(keys.span(), [recording.times()[0], recording.times()[poses.len() - 1]]);
    }
    let positions = keys::from_matrix(&matrix).unwrap_or(vec![[0.0; 7]]);
    let keys = BodyKeys { positions, rotations: keys::from_matrix(&matrix).unwrap_or(vec![[0.0; 5]]) };
    let [start, end] = keys.span();
    let pose = keys.pose(start.midpoint(end));
    assert!(pose.position.iter().chain(&pose.rotation).all(|number| number.is_finite()));
});
