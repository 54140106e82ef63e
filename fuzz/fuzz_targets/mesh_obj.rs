#![no_main]

use gabion_formats::mesh::{self, Affine, Format};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    gabion_fuzz::check_mesh(bytes, Format::Obj);
    let moved = mesh::move_obj(bytes, &Affine::scale([-0.5, 0.5, 0.5]));
    if let Ok(original) = mesh::parse(bytes, Format::Obj) {
        let moved = mesh::parse(&moved.unwrap(), Format::Obj).unwrap();
        assert_eq!((moved.positions.len(), moved.parts), (original.positions.len(), original.parts));
    }
});
