#![no_main]

use gabion_formats::mesh::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gabion_fuzz::check_mesh(bytes, Format::B3d));
