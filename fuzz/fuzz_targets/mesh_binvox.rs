#![no_main]

use gabion_formats::binvox;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(file) = binvox::parse(bytes) else { return };
    // A long, thin grid would be written as a huge cube.
    if file.grid.window().size.iter().all(|&side| side <= 130) {
        let mut written = Vec::new();
        binvox::write(&mut written, &file.grid.view(), file.origin, 1.0).unwrap();
        assert_eq!(binvox::parse(&written).unwrap().grid.count(), file.grid.count());
    }
});
