//! Chooses between the small code and the fast code. Both give the same results.
//!
//! `GABION_CODE=small` or `GABION_CODE=fast` decides. Without it, bare metal and the 32-bit systems that are not in
//! [`ROOMY_SYSTEMS`] get the small code.

use std::env;

/// Systems that have memory to spare on a 32-bit processor too.
const ROOMY_SYSTEMS: [&str; 9] =
    ["android", "emscripten", "freebsd", "ios", "linux", "netbsd", "openbsd", "wasi", "windows"];

fn target(key: &str) -> String {
    env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default()
}

fn has_room() -> bool {
    let system = target("OS");
    system != "none"
        && (target("POINTER_WIDTH") == "64" || target("ARCH") == "wasm32" || ROOMY_SYSTEMS.contains(&system.as_str()))
}

fn main() {
    println!("cargo::rerun-if-env-changed=GABION_CODE");
    println!("cargo::rustc-check-cfg=cfg(fast_paths, x86_paths)");
    let is_fast = match env::var("GABION_CODE").unwrap_or_default().as_str() {
        "fast" => true,
        "small" => false,
        // `--cfg gabion_plain` is the spelling of version 1.0.0.
        "" => has_room() && env::var_os("CARGO_CFG_GABION_PLAIN").is_none(),
        other => return println!("cargo::error=GABION_CODE is `{other}`, and must be `small` or `fast`"),
    };
    if is_fast {
        println!("cargo::rustc-cfg=fast_paths");
        if target("ARCH") == "x86_64" && target("FEATURE").split(',').any(|feature| feature == "sse2") {
            println!("cargo::rustc-cfg=x86_paths");
        }
    }
}
