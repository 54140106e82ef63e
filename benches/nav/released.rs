//! Version 1.0.0 as a peer: its core is taken from git's history, and built with `timer` and `flier`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use gabion_core::voxel::{BitGrid, Lattice};

use crate::common::{best_so_far, work_folder};
use crate::flier::Ends;

pub const NAME: &str = "version 1.0.0";
const COMMIT: &str = "e992ef5";

/// A workspace of its own. Cargo's plain release profile is what `cargo bench` uses here too.
const MANIFEST: &str = r#"
package = { name = "timer", version = "0.0.0", edition = "2024" }
dependencies.gabion-core = { path = "../source/core", default-features = false, features = ["nav"] }
workspace = {}
"#;
const MAIN: &str = "#![allow(dead_code)]\nmod flier;\nmod timer;\nuse timer::main;\n";

static TIMER: LazyLock<Option<PathBuf>> = LazyLock::new(build);

fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

fn build() -> Option<PathBuf> {
    let (source, package) = (work_folder("released/source"), work_folder("released/timer"));
    let (archive, root) = (source.with_extension("tar"), Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    let archived = Command::new("git").current_dir(root).args(["archive", COMMIT, "-o"]).arg(&archive).output();
    if !archived.is_ok_and(|git| git.status.success()) {
        eprintln!("skipped: the rows beside {NAME}, as git does not have commit {COMMIT} here");
        return None;
    }
    output_of(Command::new("tar").current_dir(&source).arg("-xf").arg(&archive));
    fs::create_dir_all(package.join("src")).expect("a folder");
    let lock = fs::read_to_string(source.join("Cargo.lock")).expect("the lock file of that version");
    for (name, text) in [
        ("Cargo.toml", MANIFEST),
        ("Cargo.lock", &lock),
        ("src/main.rs", MAIN),
        ("src/flier.rs", include_str!("flier.rs")),
        ("src/timer.rs", include_str!("timer.rs")),
    ] {
        fs::write(package.join(name), text).expect("room for the timer");
    }
    let build = ["build", "--quiet", "--release", "--target-dir", "target"];
    output_of(Command::new(env!("CARGO")).current_dir(&package).args(build));
    Some(package.join("target/release/timer"))
}

/// A world as that version has baked it.
pub struct Released {
    name: String,
    pub bake_seconds: f64,
    pub bytes: usize,
}

impl Released {
    /// `None` where that version is not to be had.
    pub fn bake(name: &str, grid: &BitGrid<Vec<u64>>, lattice: &Lattice<f32>) -> Option<Self> {
        let arguments = [grid.window().size.map(|side| side as f32), lattice.origin].concat();
        let words = ("grid", grid.words().iter().flat_map(|word| word.to_le_bytes()).collect());
        let answer = ask(name, "bake", &[&arguments[..], &[lattice.spacing]].concat(), words)?;
        let bake_seconds = best_so_far(&format!("nav/released/bake/{name}"), answer[0]);
        Some(Self { name: name.to_owned(), bake_seconds, bytes: answer[1] as usize })
    }

    /// As `Flier::time_trips`. `job` tells these trips from others in the same world.
    pub fn time_trips(&self, job: &str, radius: f32, passes: usize, trips: &[Ends]) -> (f64, Vec<Option<f64>>) {
        let trips = ("trips", trips.as_flattened().as_flattened().iter().flat_map(|at| at.to_le_bytes()).collect());
        let answer = ask(&self.name, "fly", &[passes as f32, radius], trips).expect("the timer that baked it");
        let lengths = answer[1..].iter().map(|&length| Some(length).filter(|length| !length.is_nan())).collect();
        (best_so_far(&format!("nav/released/{job}/{}", self.name), answer[0]), lengths)
    }
}

fn ask(world: &str, job: &str, arguments: &[f32], (file, bytes): (&str, Vec<u8>)) -> Option<Vec<f64>> {
    let (mut timer, folder) = (Command::new(TIMER.as_ref()?), work_folder(&format!("released/worlds/{world}")));
    fs::write(folder.join(file), bytes).expect("room for the timer's input");
    let printed = output_of(timer.current_dir(folder).arg(job).args(arguments.iter().map(f32::to_string)));
    Some(printed.split_whitespace().map(|word| word.parse().expect("a number")).collect())
}
