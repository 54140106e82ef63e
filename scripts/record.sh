#!/usr/bin/env bash
# Writes again all that is recorded of the C library: header, ABI baseline, packets, hashes and firmware figures.
#
# Read the diff before you commit it. A changed line of c_tests/abi.txt breaks programs that are already built, and a
# changed hash parts this version from earlier ones in a lockstep game.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/header.sh
scripts/abi.py record
python3 scripts/boards packets
python3 scripts/boards hashes
python3 scripts/boards figures
