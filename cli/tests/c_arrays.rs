//! `-o NAME.h` writes a header that C compiles. `.ci/steps/73-c-arrays.sh` hands such arrays to the library.
#![cfg(unix)]

mod common;

use std::process::{Command, Output};

use common::{Sandbox, words};

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    std::os::unix::fs::symlink(common::sample(""), sandbox.path("in")).unwrap();
    sandbox
}

fn compile(sandbox: &Sandbox, source: &str) -> Output {
    sandbox.write("main.c", source);
    let mut compiler = Command::new("cc");
    compiler.args(words("-std=c99 -Wall -Wextra -pedantic -Werror main.c -o main"));
    compiler.args(["-I", &common::sample("../include")]).current_dir(sandbox.path("")).output().unwrap()
}

/// The bytes of `array`, as a program has them that includes `header` twice.
#[track_caller]
fn bytes_of(sandbox: &Sandbox, header: &str, array: &str) -> Vec<u8> {
    let main = format!("int main(void) {{ return fwrite(&{array}, sizeof {array}, 1, stdout) != 1; }}\n");
    let compiled =
        compile(sandbox, &format!("#include \"{header}\"\n#include \"{header}\"\n#include <stdio.h>\n{main}"));
    assert!(compiled.status.success(), "{}", String::from_utf8_lossy(&compiled.stderr));
    Command::new(sandbox.path("main")).output().unwrap().stdout
}

#[test]
fn array_holds_the_bytes_of_the_file() {
    let sandbox = sandbox();
    sandbox.write("script.txt", "fill 1 1 1 3 3 3\n");
    for (job, file) in [
        ("collide bake in/house.obj in/yard.json", "a.gcol"),
        ("nav bake in/hall.3dmap", "a.gnav"),
        ("nav replay a.gnav script.txt", "b.gnav"),
        ("fence in/paddock.json", "a.gfence"),
        ("motion compress in/toss.dmat", "a.gmot"),
        ("motion compress in/toss.dmat --packet-frames 4", "a.gmos"),
        ("motion compress in/toss.dmat --sync-packets 9", "b.gmos"),
        ("motion trim a.gmos --last 1", "b.gmot"),
    ] {
        for output in [file, "level.h"] {
            sandbox.report(&words(&format!("{job} -o {output}")));
        }
        assert_eq!(bytes_of(&sandbox, "level.h", "level"), sandbox.read(file), "{job}");
    }
}

#[test]
fn name_that_c_does_not_allow_is_changed_and_told() {
    let sandbox = sandbox();
    for (header, array) in [
        ("Pen2.H", "Pen2"),
        ("odd*/pen.h", "pen"),
        ("my-level.v2.h", "my_level_v2"),
        ("3d.h", "baked_3d"),
        ("int.h", "baked_int"),
        ("class.h", "baked_class"),
        ("size_t.h", "baked_size_t"),
        ("_Bool.h", "baked_Bool"),
        ("gabion_version.h", "baked_gabion_version"),
        ("höhle.h", "hu00f6hle"),
        ("地图.h", "u5730u56fe"),
    ] {
        let told = sandbox.failure(0, &["fence", "in/paddock.json", "-o", header]);
        assert_eq!(told.contains(&format!("is named {array},")), !header.contains(&format!("{array}.")), "{told}");
        bytes_of(&sandbox, header, array);
    }
}

#[test]
fn header_does_not_hide_another_of_its_name() {
    let sandbox = sandbox();
    sandbox.report(&words("collide bake in/house.obj -o a/level.h"));
    sandbox.report(&words("collide bake in/table.obj -o b/level.h"));
    let compiled = compile(&sandbox, "#include \"a/level.h\"\n#include \"b/level.h\"\nint main(void) { return 0; }\n");
    assert!(!compiled.status.success() && String::from_utf8_lossy(&compiled.stderr).contains("other data named level"));
}

#[test]
fn each_mesh_and_each_tile_names_its_own_array() {
    let sandbox = sandbox();
    sandbox.failure(0, &words("boxes in/table.obj in/duck.obj -o {}_boxes.h --max-boxes 3"));
    for array in ["table_boxes", "duck_boxes"] {
        assert_eq!(bytes_of(&sandbox, &format!("{array}.h"), array).len(), 3 * 24);
    }
    let told = sandbox.failure(0, &words("tessellate in/island.geojson -o {}.h --grid 32 --tile 16"));
    assert_eq!(told.matches("note:").count(), 1, "{told}");
    bytes_of(&sandbox, "1_0.h", "baked_1_0");
}

#[test]
fn numbers_that_the_type_cannot_hold_are_refused() {
    let sandbox = sandbox();
    sandbox.write("old.h", "old");
    for (low, high, flags, cause) in [
        (40_000.0, 40_001.0, " --fixed", "±32768"),
        (0.0, 0.0001, " --fixed", "enlarge the input"),
        (100_000_001.0, 100_000_002.0, "", "nearer to the origin"),
    ] {
        let corners = [[low, low, low], [high, low, low], [low, high, low], [low, low, high]];
        let vertices = corners.map(|[x, y, z]| format!("v {x} {y} {z}\n")).concat();
        sandbox.write("a.obj", vertices + "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
        for job in ["boxes --max-boxes 2", "shapes --max-parts 1", "voxelize --resolution 8"] {
            let message = sandbox.failure(1, &words(&format!("{job} a.obj -o old.h{flags}")));
            assert!(message.contains(cause), "{job}: {message}");
            assert_eq!(sandbox.read("old.h"), b"old");
        }
    }
}

#[test]
fn frames_are_refused_with_the_way_to_a_clip() {
    let sandbox = sandbox();
    sandbox.report(&words("motion compress in/toss.dmat -o a.gmot"));
    assert!(sandbox.failure(2, &words("motion decompress a.gmot -o a.h")).contains("gabion motion trim"));
    assert!(!sandbox.path("a.h").exists());
}
