#!/usr/bin/env bash
# Prints the rustc flag that finds `core` for a target: nothing if rustup has installed the target, else `--sysroot`
# with a copy built once from Rust's sources.
#
# Usage: scripts/sysroot.sh TARGET
set -euo pipefail

target=$1
installed=$(rustc --print sysroot)
[[ -d $installed/lib/rustlib/$target ]] && exit 0

release=$(rustc -vV | sed -n 's/^release: //p')
cache=${GABION_TOOLS:-$HOME/.cache/gabion-tools}/rust-$release
sysroot=$cache/$target

find_sources() {
    sources=$installed/lib/rustlib/src/rust/library
    [[ -d $sources ]] && return
    sources=$cache/source/lib/rustlib/src/rust/library
    [[ -d $sources ]] && return
    if ! command -v micromamba >/dev/null; then
        echo "Rust has no library for $target. Run: rustup target add $target"
        exit 1
    fi
    micromamba create -q -y -p "$cache/source" -c conda-forge --no-deps "rust-src=$release"
}

build_core() {
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    cargo init -q --lib --vcs none --name empty "$work"
    echo '#![no_std]' >"$work/src/lib.rs"
    echo "Building core for $target, once"
    # Link-time optimisation needs the bitcode.
    RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$sources RUSTFLAGS=-Cembed-bitcode=yes cargo build -q --release \
        -Zbuild-std=core --target "$target" --manifest-path "$work/Cargo.toml" --target-dir "$work/target"
    mkdir -p "$sysroot.new/lib/rustlib/$target/lib"
    cp "$work/target/$target"/release/deps/lib{core,compiler_builtins}-* "$sysroot.new/lib/rustlib/$target/lib"
    mv "$sysroot.new" "$sysroot"
}

mkdir -p "$cache"
(
    flock 9
    if [[ ! -d $sysroot ]]; then
        # Builds for other targets may want the sources at the same time.
        {
            flock 8
            find_sources
        } 8>"$cache/source.lock"
        build_core
    fi
) 9>"$sysroot.lock" >&2
echo "--sysroot=$sysroot"
