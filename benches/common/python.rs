//! Peers that are Python packages, each driven by a script.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;
use std::str::FromStr;

use super::{pythons, work_folder};

/// The lines that `scripts/<tool>.py` prints for a job. `None`, with a note, if no Python has the package.
pub fn run(job: &str, tool: &str, package: &str, argument: &str, input: &[u8]) -> Option<Vec<String>> {
    let has_it = |python: &PathBuf| {
        Command::new(python).args(["-c", &format!("import {package}")]).output().is_ok_and(|run| run.status.success())
    };
    let Some(python) = pythons().find(has_it) else {
        eprintln!("skipped: {job}, as Python has no {package}; `scripts/install-tools.sh {tool}` installs it");
        return None;
    };
    let file = work_folder(tool).join("input");
    fs::write(&file, input).expect("room for the input");
    let output = Command::new(python)
        .args([&format!("{}/../scripts/{tool}.py", env!("CARGO_MANIFEST_DIR")), argument])
        .stdin(File::open(file).expect("the input"))
        .output()
        .expect("Python starts");
    assert!(output.status.success(), "{job}: {}", String::from_utf8_lossy(&output.stderr));
    Some(String::from_utf8_lossy(&output.stdout).lines().map(String::from).collect())
}

pub fn numbers<T: FromStr>(line: &str) -> Vec<T> {
    line.split_whitespace().map(|word| word.parse().unwrap_or_else(|_| panic!("not a number: {word}"))).collect()
}
