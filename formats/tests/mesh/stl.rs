use gabion_formats::mesh::{self, Format};

use crate::{BOX, assert_refused, obj, soup, utf16};

fn text_box() -> String {
    let facet = |corners: [[f64; 3]; 3]| {
        let vertices = corners.map(|[x, y, z]| format!("   vertex {x:e} {y:e} {z:e}\n")).concat();
        format!(" facet normal -1.#IND nan 0\n  outer loop\n{vertices}  endloop\n endfacet\n")
    };
    format!("solid crate\n{}endsolid crate\n", String::from_iter(soup(&obj(BOX)).into_iter().map(facet)))
}

fn binary_box(header: &str, count: u32) -> Vec<u8> {
    let mut bytes = [format!("{header:80}").as_bytes(), &count.to_le_bytes()].concat();
    for corners in soup(&obj(BOX)) {
        bytes.extend([0; 12]);
        bytes.extend(corners.as_flattened().iter().flat_map(|&value| (value as f32).to_le_bytes()));
        bytes.extend([0; 2]);
    }
    bytes
}

#[test]
fn text_and_binary_files_give_the_same_welded_mesh() {
    let variants = [
        text_box().into_bytes(),
        text_box().replace('\n', "\r\n").to_uppercase().into_bytes(),
        format!("\u{FEFF}{}", text_box().replace(' ', "\t").trim_end()).into_bytes(),
        text_box().replacen("0e0", "-0", 5).into_bytes(),
        utf16(&text_box()),
        binary_box("", 12),
        binary_box("solid crate\n facet normal", 12),
        binary_box("solid", 0),
        [binary_box("solid", 12), b"\r\n".to_vec()].concat(),
    ];
    for variant in variants {
        let mesh = mesh::parse(&variant, Format::Stl).unwrap();
        assert_eq!((soup(&mesh), mesh.positions.len(), mesh.format), (soup(&obj(BOX)), 8, Format::Stl));
    }
}

#[test]
fn each_solid_is_a_part() {
    let mesh = mesh::parse((text_box() + &text_box().replace("crate", "lid")).as_bytes(), Format::Stl).unwrap();
    let parts = Vec::from_iter(mesh.parts.iter().map(|part| (&*part.names.object, part.triangles.clone())));
    assert_eq!(parts, [("crate", 0..12), ("lid", 12..24)]);
}

#[test]
fn file_cut_off_anywhere_is_refused() {
    let (text, binary) = (text_box(), binary_box("solid", 12));
    let cuts = (0..text.find("endsolid").unwrap() + 8).map(|length| &text.as_bytes()[..length]);
    for cut in cuts.chain((0..binary.len()).map(|length| &binary[..length])) {
        assert!(mesh::parse(cut, Format::Stl).is_err(), "{}", cut.escape_ascii());
    }
}

#[test]
fn damaged_files_are_refused_with_the_cause() {
    assert_refused(binary_box("", 1_000_000_000), Format::Stl, "promises 1000000000 triangles");
    assert_refused(text_box().replacen("3e0", "nan", 1), Format::Stl, "line 5: the coordinate \"nan\"");
    assert_refused(text_box().replacen("vertex", "vortex", 1), Format::Stl, "line 4: \"vortex\"");
    let mut bytes = binary_box("", 12);
    bytes[146..150].copy_from_slice(&f32::NAN.to_le_bytes());
    assert_refused(bytes, Format::Stl, "triangle 2 has a coordinate that is not a finite number");
}
