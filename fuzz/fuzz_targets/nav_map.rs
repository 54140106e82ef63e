#![no_main]

use gabion_core::Error;
use gabion_core::nav::World;
use gabion_formats::nav::Map;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(map) = Map::parse(bytes) else { return };
    // The largest maps take a moment each.
    if map.size().iter().map(|side| side.div_ceil(128)).product::<u32>() > 64 {
        return;
    }
    let mut blob = vec![0; 1 << 20];
    let Ok(size) = map.bake::<f32>(&mut blob) else { return };
    let world = World::open(&blob[..size]).unwrap();
    map.for_each_listed(|voxel, blocked| {
        assert_eq!(world.region(voxel.map(|at| at as f32 + 0.5)) == Err(Error::Blocked), blocked);
    });
});
