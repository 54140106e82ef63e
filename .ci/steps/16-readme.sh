#!/usr/bin/env bash
# The README's first command, through Cargo itself, for which the manual's test has only a stand-in.
source "$(dirname "$0")/../common.sh"

command=$(grep -m 1 '^cargo run ' README.md)
bash -c "${command//out\//$WORK/out/}"
test -s "$WORK/out/house.box"
test -s "$WORK/out/house.html"
