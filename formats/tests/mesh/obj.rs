use gabion_formats::mesh::{self, Format};
use proptest::prelude::*;

use crate::{BOX, assert_refused, obj, soup, utf16, volume};

/// The box with each line that starts with `keyword` rewritten word by word.
fn reworded(keyword: &str, reword: impl Fn(i32) -> String) -> String {
    let rewrite = |line: &str| match line.strip_prefix(keyword) {
        Some(words) => words
            .split_whitespace()
            .fold(keyword.into(), |line: String, word| line + " " + &reword(word.parse().unwrap())),
        None => line.to_owned(),
    };
    BOX.lines().map(|line| rewrite(line) + "\n").collect()
}

#[test]
fn quads_are_fanned_from_their_first_corner() {
    let mesh = obj(BOX);
    assert_eq!(mesh.triangles[..2], [[0, 4, 6], [0, 6, 2]]);
    assert_eq!((mesh.triangles.len(), volume(&mesh)), (12, 6.0));
    assert_eq!(mesh.bounds(), [[0.0; 3], [1.0, 2.0, 3.0]]);
}

#[test]
fn files_as_people_have_them_give_the_clean_result() {
    let (vertices, faces) = BOX.split_at(BOX.find('f').unwrap());
    let variants = [
        BOX.replace('\n', "\r\n"),
        BOX.replace('\n', "\r"),
        BOX.replace('\n', " \t\n\n  "),
        BOX.replace('\n', "# a comment \\\n"),
        BOX.replace(' ', "\t"),
        BOX.replace(' ', " \\\n"),
        BOX.replace(' ', "\\ \r\n"),
        BOX.replace("v ", "v \u{A0}"),
        BOX.trim_end().to_owned(),
        BOX.to_uppercase(),
        format!("\u{FEFF}{vertices}\u{FEFF}{faces}\x1A"),
        format!("{faces}{vertices}"),
        format!("mtllib C:\\missing\\\n{BOX}l 1 2\np 1\ns off\nvp 0.5\nvn nan nan nan\nvt 0 1\n"),
        format!("{BOX}f 1 2\n"),
        format!("{BOX}v 1000 1000 1000\n"),
        vertices.replace('\n', " 0.5 0.25 1\n") + faces,
        reworded("v", |number| format!("{}.0E-1", number * 10)),
        reworded("v", |number| format!("+{number}.")),
        reworded("v", |number| format!("{number},000000")),
        reworded("f", |number| format!("{}", number - 9)),
        reworded("f", |number| format!("{number}/1/1")),
        reworded("f", |number| format!("{number}//-1")),
    ];
    for variant in variants {
        assert_eq!(obj(&variant), obj(BOX), "{variant:?}");
    }
    assert_eq!(obj(utf16(BOX)), obj(BOX));
    assert_eq!(obj([b"# caf\xE9\n", BOX.as_bytes()].concat()), obj(BOX));
}

#[test]
fn negative_indices_count_from_the_last_vertex_so_far() {
    let mesh = obj("v 0 0 0\nv 1 0 0\nv 0 1 0\nf -3 -2 -1\nv 0 0 1\nf -3 -2 -1\n");
    assert_eq!(mesh.triangles, [[0, 1, 2], [1, 2, 3]]);
}

#[test]
fn damaged_files_are_refused_with_the_line_and_the_cause() {
    let cases = [
        ("v 1 NaN 3\n", "line 15: the coordinate \"NaN\" is not a finite number"),
        ("v 1 1e999 3\n", "not a finite number"),
        ("v 1 -1.#IND 3\n", "line 15: the coordinate \"-1.#IND\" is not a number"),
        ("v 1 2 1.#QNAN\n", "line 15: the coordinate \"1.#QNAN\" is not a number"),
        ("v 1, 2, 3\n", "\"1,\" is not a number"),
        ("v 1 2\nv 1 2 3\n", "line 15: expected three coordinates"),
        ("v1 2 3\n", "line 15: expected a plain space"),
        ("v 1 2", "cut off"),
        ("f 1 2", "cut off"),
        ("f", "cut off"),
        ("f 1\n", "line 15: a face needs three corners"),
        ("f 1/1/1 2/2/2 3/", "cut off"),
        ("\r\n\\\nf 1 2 9\n", "line 17: vertex 9 is out of range: the file has 8"),
        ("f 1 2 0\n", "line 15: vertex 0 is out of range"),
        ("f 1 2 -9\n", "line 15: vertex -9 is out of range"),
        ("f 1 2 4294967297\n", "line 15: the corner \"4294967297\""),
    ];
    for (tail, cause) in cases {
        assert_refused(format!("{BOX}{tail}"), Format::Obj, cause);
    }
    assert_refused("", Format::Obj, "empty");
    assert_refused(&BOX[..16], Format::Obj, "no faces");
}

#[test]
fn parts_carry_their_names_and_can_be_left_out() {
    let mut mesh = obj(BOX
        .replace("f 2", "o Big shed # main\ng walls \\\n north\nusemtl Material #25\nf 2")
        .replace("f 3", "usemtl glass\nusemtl tar\nf 3")
        .replace("f 5", "o door\nf 5"));
    let parts =
        Vec::from_iter(mesh.parts.iter().map(|part| (Vec::from_iter(part.names.iter()), part.triangles.clone())));
    assert_eq!(
        parts,
        [
            (vec![], 0..2),
            (vec!["Big shed", "Material #25", "walls north", "walls", "north"], 2..6),
            (vec!["Big shed", "tar", "walls north", "walls", "north"], 6..10),
            (vec!["door", "tar"], 10..12),
        ]
    );

    let door = soup(&mesh)[10..].to_vec();
    mesh.retain(|names| &*names.object == "door");
    assert_eq!((soup(&mesh), mesh.positions.len()), (door, 4));
    mesh.append(&obj(BOX)).unwrap();
    assert_eq!((&soup(&mesh)[2..], mesh.parts[1].triangles.clone()), (&soup(&obj(BOX))[..], 2..14));
}

#[test]
fn extension_may_be_in_any_case_and_errors_name_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str, text: &str| {
        std::fs::write(folder.path().join(name), text).unwrap();
        mesh::read(&folder.path().join(name)).map_err(|error| error.to_string())
    };
    assert_eq!(read("BOX.OBJ", BOX), Ok(obj(BOX)));
    assert!(read("bad.obj", "\nv x\n").unwrap_err().contains("bad.obj:2: "));
    assert!(read("box.fbx", BOX).unwrap_err().contains("box.fbx: a mesh file's name must end in"));
}

proptest! {
    #[test]
    fn numbers_are_read_as_the_standard_library_reads_them(word in r"-?([0-9]{1,9}\.?[0-9]{0,12}|\.[0-9]{1,17})(e-?[0-9])?") {
        let mesh = obj(format!("v {word} 0 0\nf 1 1 1\n"));
        prop_assert_eq!(mesh.positions[0][0].to_bits(), word.parse::<f64>().unwrap().to_bits());
    }
}
