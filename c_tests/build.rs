//! Compiles each C and C++ test, and each example that needs no other library, with its `main` renamed.
//!
//! They all go into one binary, which runs the program that its first argument names.

use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// A whole C or C++ program.
struct Program {
    name: String,
    source: String,
    origin: PathBuf,
    first_line: usize,
    is_cpp: bool,
}

fn main() -> io::Result<()> {
    for input in [".", "../include", "../docs", "../examples", "../README.md"] {
        if Path::new(input).exists() {
            println!("cargo::rerun-if-changed={input}");
        }
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let mut programs = test_programs()?;
    programs.extend(documented_programs()?);

    let (mut entries, mut tests) = (vec![], String::new());
    for program in &programs {
        let name = &program.name;
        // A program that does not compile fails its own test, and leaves the others to run.
        if compile(program, &out)? {
            entries.push(name.as_str());
        }
        let _ = writeln!(tests, "#[test] fn {name}() {{ run({name:?}); }}");
    }
    if compile_scenarios(&out)? {
        entries.push("scenarios");
    }
    fs::write(out.join("entries.rs"), format!("entries![{}];", entries.join(", ")))?;
    fs::write(out.join("tests.rs"), tests)
}

fn files_in(folder: &str, extensions: &[&str]) -> io::Result<Vec<PathBuf>> {
    if !Path::new(folder).exists() {
        return Ok(vec![]);
    }
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| extensions.iter().any(|wanted| path.extension() == Some(wanted.as_ref())));
    paths.sort();
    Ok(paths)
}

fn identifier(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.replace(|c: char| !c.is_ascii_alphanumeric(), "_")
}

fn test_programs() -> io::Result<Vec<Program>> {
    let read = |origin: PathBuf| {
        Ok(Program {
            name: identifier(&origin),
            source: fs::read_to_string(&origin)?,
            first_line: 1,
            is_cpp: origin.extension() == Some("cpp".as_ref()),
            origin,
        })
    };
    [files_in(".", &["c", "cpp"])?, files_in("../examples/siege", &["c"])?].concat().into_iter().map(read).collect()
}

/// The code blocks of the README and the docs that are fenced as `c` or `cpp`.
fn documented_programs() -> io::Result<Vec<Program>> {
    let mut programs = vec![];
    for page in [files_in("..", &["md"])?, files_in("../docs", &["md"])?].concat() {
        let text = fs::read_to_string(&page)?;
        let mut lines = text.lines().zip(1..);
        while let Some((fence, number)) = lines.find(|(line, _)| matches!(*line, "```c" | "```cpp")) {
            let code: Vec<_> = lines.by_ref().map(|(line, _)| line).take_while(|line| *line != "```").collect();
            programs.push(Program {
                name: format!("{}_line_{number}", identifier(&page)),
                source: code.join("\n"),
                origin: page.clone(),
                first_line: number + 1,
                is_cpp: fence == "```cpp",
            });
        }
    }
    Ok(programs)
}

fn compiler(is_cpp: bool) -> cc::Build {
    let mut build = cc::Build::new();
    build.cpp(is_cpp).opt_level(0).includes([".", "../include"]);
    build.define("CRATE_VERSION", concat!("\"", env!("CARGO_PKG_VERSION"), "\""));
    build.warnings(true).extra_warnings(true).warnings_into_errors(true);
    if build.get_compiler().is_like_msvc() {
        build.std(if is_cpp { "c++17" } else { "c11" });
    } else if is_cpp {
        build.std("c++17").flags(["-pedantic", "-fno-exceptions", "-fno-rtti", "-Wmissing-declarations"]);
    } else {
        // The programs share one binary, so their helpers must be static.
        build.std("c99").flags(["-pedantic", "-ffp-contract=off", "-Wmissing-prototypes"]);
    }
    build
}

fn compile(program: &Program, out: &Path) -> io::Result<bool> {
    let Program { name, source, origin, first_line, is_cpp } = program;
    let (linkage, extension) = if *is_cpp { ("extern \"C\" ", "cpp") } else { ("", "c") };
    let origin = origin.to_string_lossy().replace('\\', "/");
    let renamed = format!("{linkage}int {name}(void);\n#define main {name}\n#line {first_line} {origin:?}\n{source}\n");
    let path = out.join(name).with_extension(extension);
    fs::write(&path, renamed)?;
    Ok(compiler(*is_cpp).file(path).try_compile(name).is_ok())
}

fn compile_scenarios(out: &Path) -> io::Result<bool> {
    let files = files_in("scenarios", &["c"])?;
    let mut list = String::from("#define SCENARIOS");
    for file in &files {
        let text = fs::read_to_string(file)?;
        for (name, _) in text.lines().filter_map(|line| line.strip_prefix("SCENARIO(")?.split_once(')')) {
            let _ = write!(list, " X({name})");
        }
    }
    fs::write(out.join("scenario_list.h"), list + "\n")?;
    let mut build = compiler(false);
    build.files(files).files(["runner/runner.c", "runner/hosted.c"]).include("scenarios").include(out);
    Ok(build.define("main", "scenarios").try_compile("scenarios").is_ok())
}
