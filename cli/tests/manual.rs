//! Every `sh` block of the README and of `docs/` runs, and every link in them leads somewhere.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

/// `cargo run` starts the command that is already built, and `cargo test` is what is running now.
const PRELUDE: &str = r#"
set -euo pipefail
trap 'echo "failed: $BASH_COMMAND" >&2' ERR
cargo() {
    case $1 in
        run) while [[ $1 != -- ]]; do shift; done; shift; gabion "$@" ;;
        test) ;;
        *) echo "a block that runs cargo $1 must be fenced as text" >&2; return 1 ;;
    esac
}
"#;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::from_iter(fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()));
    paths.sort();
    paths
}

fn files_under(path: PathBuf) -> Vec<PathBuf> {
    if path.is_dir() { entries(&path).into_iter().flat_map(files_under).collect() } else { vec![path] }
}

/// Each page's path and text.
fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let paths = entries(root()).into_iter().chain(files_under(root().join("docs")));
    let pages = paths.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
}

/// Each line that is no fence, with the language of the block that it is in.
fn lines(text: &str) -> impl Iterator<Item = (Option<&str>, &str)> {
    let mut language = None;
    text.lines().filter_map(move |line| {
        let Some(fence) = line.trim().strip_prefix("```") else { return Some((language, line)) };
        language = language.xor(Some(fence));
        None
    })
}

/// Runs a script in `folder`, which looks like a fresh clone. What the script writes stays there, for CI to look at.
fn run_in_fresh_clone(script: &str, folder: &Path) -> Result<(), String> {
    fs::create_dir_all(folder).unwrap();
    let links =
        entries(root()).into_iter().filter(|path| !["out", "target", "build"].iter().any(|name| path.ends_with(name)));
    let links = Vec::from_iter(links.map(|path| (folder.join(path.file_name().unwrap()), path)));
    links.iter().for_each(|(link, path)| symlink(path, link).unwrap());
    let samples = files_under(root().join("samples"));

    let binaries = Path::new(env!("CARGO_BIN_EXE_gabion")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let output = Command::new("bash")
        .arg("-c")
        .arg([PRELUDE, script].concat())
        .env("PATH", path)
        .current_dir(folder)
        .output()
        .unwrap();
    links.iter().for_each(|(link, _)| fs::remove_file(link).unwrap());

    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into_owned());
    }
    let tidy =
        entries(folder).iter().all(|path| path.ends_with("out")) && samples == files_under(root().join("samples"));
    if tidy { Ok(()) } else { Err("it writes outside out/".to_owned()) }
}

#[test]
fn every_shell_block_runs() {
    let work = Path::new(env!("CARGO_TARGET_TMPDIR")).join("manual");
    let _ = fs::remove_dir_all(&work);
    let (mut commands, mut failures) = (0, Vec::new());
    for (path, text) in pages() {
        let script = Vec::from_iter(lines(&text).filter(|&(language, _)| language == Some("sh")).map(|(_, line)| line));
        commands += script.len();
        let page = path.strip_prefix(root()).unwrap();
        if let Err(message) = run_in_fresh_clone(&script.join("\n"), &work.join(page)) {
            failures.push(format!("{}: {message}", page.display()));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(commands > 0);
}

#[test]
fn a_block_that_fails_or_litters_is_caught() {
    let run = |script| run_in_fresh_clone(script, tempfile::tempdir().unwrap().path());
    assert_eq!(run("mkdir out\ncargo run --release -- --version > out/version"), Ok(()));
    assert!(run("gabion --no-such-flag | cat\ntrue").unwrap_err().contains("--no-such-flag"));
    assert_eq!(run("gabion --version > version"), Err("it writes outside out/".to_owned()));
}

#[test]
fn every_link_leads_to_a_file() {
    let mut broken = Vec::new();
    for (path, text) in pages() {
        let prose =
            lines(&text).filter(|(language, _)| language.is_none()).flat_map(|(_, line)| line.split('`').step_by(2));
        let targets =
            prose.flat_map(|prose| prose.split("](").skip(1)).filter_map(|rest| rest.split([')', '#']).next());
        let missing = targets.filter(|target| !target.contains("://") && !path.parent().unwrap().join(target).exists());
        broken.extend(missing.map(|target| format!("{}: {target}", path.display())));
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
