#![no_main]

use gabion_core::Error;
use gabion_core::fence::{Capacity, Fence, Options, SliceOptions};
use gabion_formats::fence::{Layout, world_boxes};

// The core must take every layout that the reader does.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(layout) = Layout::parse(bytes) else { return };
    let mut options = Options::default();
    (options.levels, options.width) = (layout.cable_heights.len() as u32, layout.cable_width as f32);
    options.heights.iter_mut().zip(&layout.cable_heights).for_each(|(height, &given)| *height = given as f32);
    let capacity = Capacity { poles: layout.poles.len() as u32, spans: layout.spans.len() as u32, breaks: 0 };
    let mut memory = Box::new_uninit_slice(Fence::memory_size(&capacity).unwrap());
    let mut fence = Fence::new(&capacity, &options, &mut memory).unwrap();
    for pole in &layout.poles {
        assert!(matches!(fence.add_pole(pole.at), Ok(()) | Err(Error::AlreadyExists)));
    }
    let mut slicing = SliceOptions::default();
    slicing.count = 1;
    for [from, to] in (0..layout.spans.len()).map(|span| layout.span_blocks(span)) {
        assert!(matches!(fence.add_span(from, to, |_| false), Ok(()) | Err(Error::AlreadyExists)));
        fence.span_pieces::<f32>(from, to, |piece| assert_eq!(world_boxes(&piece, &slicing).len(), 1)).unwrap();
    }
});
