#!/usr/bin/env bash
# The crates package, and outside the checkout the command installs from them and from a git URL, and fits boxes.
source "$(dirname "$0")/../common.sh"

checkout=$PWD
# A new folder each time, since Cargo would reuse what an earlier run built of the same version. All builds are
# unoptimised, and share their dependencies.
export CARGO_TARGET_DIR=$WORK/target
export CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_PROFILE_DEV_DEBUG=false CARGO_PROFILE_DEV_PANIC=unwind CARGO_INCREMENTAL=0

cargo package --quiet --locked --allow-dirty --workspace --exclude gabion-c-tests --exclude gabion-benches

cd "$WORK"
patches=()
for crate in "$CARGO_TARGET_DIR"/package/*.crate; do
    tar -xzf "$crate"
    folder=$WORK/$(basename "$crate" .crate)
    name=$(basename "${folder%-*}")
    [[ $name == gabion-core || $name == gabion-formats ]] && patches+=(--config "patch.crates-io.$name.path='$folder'")
done
cargo install --quiet --debug --root from-crates --path gabion-cli-*/ "${patches[@]}"
cargo install --quiet --debug --root from-git --locked --git "file://$checkout" \
    --rev "$(git -C "$checkout" rev-parse HEAD)" gabion-cli

for origin in from-crates from-git; do
    $origin/bin/gabion boxes "$checkout/samples/house.obj" -o $origin/boxes.json --view $origin/boxes.html
    grep -q '"boxes"' $origin/boxes.json
    test -s $origin/boxes.html
done
cmp from-crates/boxes.json from-git/boxes.json
