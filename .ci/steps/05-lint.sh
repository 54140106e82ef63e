#!/usr/bin/env bash
# Formatting and lints of the Rust, shell and Python code, and imports that go in a circle.
source "$(dirname "$0")/../common.sh"
need_packages shellcheck
need_python ruff==0.17.8 mypy==2.5.0 numpy

cargo fmt --all --check
cargo clippy --quiet --locked --workspace --all-targets --all-features -- -D warnings
cargo fmt --manifest-path fuzz/Cargo.toml --check
cargo clippy --quiet --manifest-path fuzz/Cargo.toml -- -D warnings
scripts/subsets.py
GABION_CODE=small cargo clippy --quiet --locked -p gabion-ffi --all-features --target-dir target/small -- -D warnings
RUSTDOCFLAGS='-D warnings' cargo doc --quiet --locked --no-deps --all-features -p gabion-core -p gabion-ffi
scripts/imports.py core/src
scripts/imports.py ffi/src
if git grep -nE 'cfg_attr\(.*inline' core ffi; then echo "inlining must not depend on the target" && exit 1; fi

git grep -lE '^#!/usr/bin/env bash|^# shellcheck shell' | xargs shellcheck --external-sources --source-path=SCRIPTDIR --exclude=SC1091

ruff=(--quiet --no-cache --config scripts/ruff.toml scripts conanfile.py test_package)
ruff format --check "${ruff[@]}"
ruff check "${ruff[@]}"
mypy --strict --no-error-summary --cache-dir target/mypy scripts/*.py scripts/boards/*.py
# Conan has no types.
for recipe in conanfile.py test_package/conanfile.py; do
    mypy --strict --no-error-summary --cache-dir target/mypy --ignore-missing-imports --allow-subclassing-any $recipe
done
