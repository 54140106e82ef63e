//! Reads recordings, and compares them.

use gabion_formats::motion::{Order, Recording};

use super::Sandbox;

pub fn read(sandbox: &Sandbox, name: &str, order: Order) -> Recording {
    Recording::read(&sandbox.path(name), order).unwrap()
}

/// The worst distance and angle between two recordings of the same frames and bodies.
pub fn worst(recorded: &Recording, decoded: &Recording) -> [f64; 2] {
    assert_eq!((recorded.times().len(), recorded.bodies()), (decoded.times().len(), decoded.bodies()));
    let mut worst = [0f64; 2];
    for ((time, recorded), (decoded_time, decoded)) in recorded.frames().zip(decoded.frames()) {
        assert!((time - decoded_time).abs() < 1e-6);
        for (recorded, decoded) in recorded.iter().zip(decoded) {
            assert_eq!(recorded.is_some(), decoded.is_some());
            let errors = recorded.zip(*decoded).map_or([0.0; 2], |(recorded, decoded)| recorded.error(&decoded));
            worst = [worst[0].max(errors[0]), worst[1].max(errors[1])];
        }
    }
    worst
}
