#![no_main]

use gabion_formats::collide::Solids;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(Solids { boxes, parts }) = Solids::parse(bytes) else { return };
    assert!(boxes.len() + parts.len() > 0);
    assert!(boxes.iter().all(|[low, high]| (0..3).all(|axis| low[axis] <= high[axis])));
    assert!(boxes.iter().flatten().chain(parts.iter().flatten()).flatten().all(|number| number.is_finite()));
});
