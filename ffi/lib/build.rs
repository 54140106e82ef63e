//! Tells `src/long_multiply.rs` the processor, which no stable `cfg` does.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(thumbv6m, thumbv4t)");
    let target = std::env::var("TARGET").unwrap_or_default();
    if let Some((processor @ ("thumbv6m" | "thumbv4t"), _)) = target.split_once('-') {
        println!("cargo::rustc-cfg={processor}");
    }
}
