//! One test for each C and C++ program, each in a process of its own.

use std::process::Command;

/// Runs a program from the repository's root, and returns what it printed.
fn run(name: &str) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_gabion-c-tests"))
        .arg(name)
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
        .output()
        .expect("the test binary starts");
    let printed = String::from_utf8_lossy(&output.stdout);
    let errors = String::from_utf8_lossy(&output.stderr);
    print!("{printed}{errors}");
    assert!(output.status.success(), "{name} ended with {}", output.status);
    printed.into_owned()
}

include!(concat!(env!("OUT_DIR"), "/tests.rs"));

#[test]
fn scenarios_give_the_same_bits_on_one_thread_and_on_many() {
    run("scenarios");
}
