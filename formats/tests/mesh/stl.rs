use gabion_formats::mesh::{self, Format};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::{BOX, assert_refused, obj, soup, utf16};

const NAMES: &[&str] =
    &["", "crate", "Solid 1", "my facet", "vertex 2", "outer end", "pipe end loop", "Body #2", r"C:\parts\lid#a.stl"];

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
        [binary_box("", 12), vec![0; 100]].concat(),
    ];
    for variant in variants {
        let mesh = mesh::parse(&variant, Format::Stl).unwrap();
        assert_eq!((soup(&mesh), mesh.positions.len(), mesh.format), (soup(&obj(BOX)), 8, Format::Stl));
    }
}

#[test]
fn keywords_may_be_split_joined_or_left_out() {
    let variants = [
        text_box().replace("end", "end "),
        text_box().replace("end", "END\n"),
        text_box().replace("outer loop", "outerloop").replace("facet normal", "facetnormal"),
        text_box().replace("normal -1.#IND nan 0", "").replace("endfacet", "# a remark"),
        text_box().replace("outer loop", "").replace("endloop", ""),
        text_box().replacen('\n', "\ncolor 0.5 0.5 1\n", 1),
        text_box().replace("endsolid crate", "endsolid another solid"),
    ];
    for variant in variants {
        let mesh = mesh::parse(variant.as_bytes(), Format::Stl).unwrap();
        assert_eq!((soup(&mesh), &*mesh.parts[0].names.object), (soup(&obj(BOX)), "crate"), "{variant}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn words_give_the_same_solids_however_they_lie_in_lines(
        names in [select(NAMES), select(NAMES)],
        gaps in prop::collection::vec(select(&[" ", "\n", "\t", "\r\n", " \n\n "][..]), 1..12),
    ) {
        let text = names.map(|name| text_box().replace("crate", name)).concat();
        let laid_out = String::from_iter(text.split_whitespace().zip(gaps.iter().cycle()).flat_map(|(word, &gap)| [word, gap]));
        let mesh = mesh::parse(laid_out.as_bytes(), Format::Stl).unwrap();
        prop_assert_eq!(soup(&mesh), soup(&obj(BOX)).repeat(2));
        prop_assert_eq!(Vec::from_iter(mesh.parts.iter().map(|part| &*part.names.object)), names);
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
    assert_refused(binary_box("", 10), Format::Stl, "promises 10 triangles, and the file holds 12");
    assert_refused(text_box() + "solid lid\n", Format::Stl, "cut off");
    assert_refused(text_box().replacen("3e0", "nan", 1), Format::Stl, "line 5: the coordinate \"nan\"");
    assert_refused(text_box().replacen("vertex", "vortex", 1), Format::Stl, "line 4: \"vortex\"");
    let mut bytes = binary_box("", 12);
    bytes[146..150].copy_from_slice(&f32::NAN.to_le_bytes());
    assert_refused(bytes, Format::Stl, "triangle 2 has a coordinate that is not a finite number");
}
