#!/usr/bin/env python3
"""Checks that gabion-core and gabion-ffi build without a warning when modules are left out.

Usage: scripts/subsets.py [--all]

A feature only adds code. So what is unused or missing in some subset is so in the least subset that builds it, or its
user: a module alone, or with features that its own files name. Those are checked, with Clippy. `--all` has the compiler
check every subset instead, which takes some twenty minutes.
"""

import os
import re
import subprocess
import sys
import tomllib
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FEATURES: dict[str, list[str]] = tomllib.loads((ROOT / "ffi/Cargo.toml").read_text())["features"]
del FEATURES["default"]
# The fast code has parts for x86-64 only, so it is also checked for another processor.
WAYS = [("fast", ""), ("small", ""), ("fast", "wasm32-unknown-unknown")]

Subset = frozenset[str]


def with_implied(features: Iterable[str]) -> Subset:
    return Subset().union(*({name} | with_implied(FEATURES[name]) for name in features if name in FEATURES))


def subsets_of(features: Iterable[str]) -> set[Subset]:
    names = list(features)
    return {with_implied(some) for count in range(len(names) + 1) for some in combinations(names, count)}


def named_by(module: str) -> set[str]:
    files = [*ROOT.glob(f"*/src/{module}.rs"), *ROOT.glob(f"*/src/{module}/**/*.rs")]
    return {name for file in files for name in re.findall(r'feature = "(\w+)"', file.read_text()) if name in FEATURES}


def check(tool: str, subsets: set[Subset], code: str, target: str) -> bool:
    sysroot = subprocess.check_output([ROOT / "scripts/sysroot.sh", target], text=True).strip() if target else ""
    environment = os.environ | {"GABION_CODE": code, "CARGO_INCREMENTAL": "0", "RUSTFLAGS": f"-Dwarnings {sysroot}"}
    command = ["cargo", tool, "--quiet", "--locked", "--package=gabion-ffi", "--no-default-features"]
    command += [f"--target-dir=target/subsets/{code}{target}", *([f"--target={target}"] if target else [])]
    for features in sorted(",".join(sorted(subset)) for subset in subsets):
        if subprocess.run([*command, f"--features={features}"], cwd=ROOT, env=environment, check=False).returncode:
            print(f"failed: the {code} code for {target or 'this machine'}, with the features [{features}]")
            return False
    print(f"ok: {len(subsets)} subsets of the {code} code for {target or 'this machine'}", flush=True)
    return True


def main() -> bool:
    if sys.argv[1:] == ["--all"]:
        tool, subsets, ways = "check", subsets_of(FEATURES), WAYS[:2]
    else:
        least = (subsets_of({module} | named_by(module)) for module in FEATURES)
        tool, subsets, ways = "clippy", set[Subset]().union(*least), WAYS
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return all(pool.map(lambda way: check(tool, subsets, *way), ways))


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
