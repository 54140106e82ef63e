#![no_main]

use std::collections::HashSet;

use gabion_formats::motion::Recording;
use gabion_formats::motion::gltf::{self, Options};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for options in [Options::default(), Options { animations: vec!["0".to_owned()], rate: Some(7.0) }] {
        let Ok(mut spool) = gltf::parse(bytes, &options) else { continue };
        let names: HashSet<_> = (0..spool.bodies()).map(|body| spool.name(body).unwrap()).collect();
        assert_eq!(names.len(), spool.bodies());

        // What is accepted has rising times and sound poses.
        let mut poses = Vec::new();
        let played = spool.play(|_, _, frame| {
            poses.extend_from_slice(frame);
            gabion_formats::Result::Ok(())
        });
        played.and(Recording::new(spool.times().to_vec(), poses)).unwrap();
    }
});
