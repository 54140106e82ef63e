#![no_main]

use gabion_core::Q16;
use gabion_core::fence::{Fence, Piece};

// Whatever loads must save as the same bytes, and be sound. Fuzzing builds pass over the checksum.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(counts) = Fence::saved_counts(bytes) else { return };
    let mut memory = Box::new_uninit_slice(Fence::memory_size(&counts).unwrap());
    let Ok(mut fence) = Fence::load(bytes, &counts, &mut memory) else { return };
    let mut saved = vec![0; bytes.len()];
    assert_eq!(fence.save(&mut saved), Ok(bytes.len()));
    assert_eq!(saved[..bytes.len() - 4], bytes[..bytes.len() - 4]);

    let mut breaks = 0;
    fence.pieces_in([i32::MIN; 3], [i32::MAX; 3], |piece: Piece<Q16>| breaks += piece.flags.0 & 1);
    assert_eq!(breaks, counts.breaks);
    for pole in fence.poles().collect::<Vec<_>>() {
        assert!((0.0..360.0).contains(&fence.pole::<f32>(pole).unwrap().rotation_degrees));
        fence.remove_pole(pole).unwrap();
    }
    assert_eq!(fence.counts(), Default::default());
});
