//! Version 1.0.0 as a peer: its core is taken from git's history, and built into a program that times it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::work_folder;

pub const NAME: &str = "version 1.0.0";
const COMMIT: &str = "e992ef5";

/// A workspace of its own. Cargo's plain release profile is what `cargo bench` uses here too.
const MANIFEST: &str = r#"
package = { name = "timer", version = "0.0.0", edition = "2024" }
dependencies.gabion-core = { path = "../source/core", default-features = false, features = ["MODULE"] }
workspace = {}
"#;

/// Builds a program with one `module` of that core, or gives `None` where that version is not to be had.
///
/// `sources` are the name and the text of each of the program's own modules. The one named `timer` has its `main`.
pub fn build(module: &str, sources: &[(&str, &str)]) -> Option<PathBuf> {
    let (source, package) = (work_folder("released/source"), work_folder(&format!("released/{module}")));
    let (archive, root) = (source.with_extension("tar"), Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    let archived = Command::new("git").current_dir(root).args(["archive", COMMIT, "-o"]).arg(&archive).output();
    if !archived.is_ok_and(|git| git.status.success()) {
        eprintln!("skipped: the rows beside {NAME}, as git does not have commit {COMMIT} here");
        return None;
    }
    output_of(Command::new("tar").current_dir(&source).arg("-xf").arg(&archive));
    fs::create_dir_all(package.join("src")).expect("a folder");
    let write = |name: &str, text: &str| fs::write(package.join(name), text).expect("room for the timer");
    write("Cargo.toml", &MANIFEST.replace("MODULE", module));
    write("Cargo.lock", &fs::read_to_string(source.join("Cargo.lock")).expect("the lock file of that version"));
    let mut main = "#![allow(dead_code)]\nuse timer::main;\n".to_owned();
    for (name, text) in sources.iter().chain(&[("common", include_str!("timer_input.rs"))]) {
        write(&format!("src/{name}.rs"), text);
        main += &format!("mod {name};\n");
    }
    write("src/main.rs", &main);
    let build = ["build", "--quiet", "--release", "--target-dir", "target"];
    output_of(Command::new(env!("CARGO")).current_dir(&package).args(build));
    Some(package.join("target/release/timer"))
}

/// Runs such a program, and gives the numbers that it prints.
pub fn numbers_from(timer: &mut Command) -> Vec<f64> {
    output_of(timer).split_whitespace().map(|word| word.parse().expect("a number")).collect()
}

fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}
