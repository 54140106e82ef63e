"""Builds the C library for desktops and boards, proves what it links, and runs the scenarios on each.

  python3 scripts/boards check fence                 one module, on a Cortex-M0 and this machine
  python3 scripts/boards check fence --on cortex-m4f@s host@s --largest 20
  python3 scripts/boards check                       all modules on all targets, against the recorded hashes
"""

import argparse
import sys

import budgets
import symbols
from targets import MODULES, ROOT, TARGETS, Build, CheckError, Result

HASHES = ROOT / "c_tests/scenarios/hashes.txt"
QUICK = ("cortex-m0@s", "host@3")
EVERY = (*QUICK, "cortex-m0@3", "cortex-m4f@s", "cortex-m4f@3", "host@s", "host-plain@3")
EVERY += ("aarch64@3", "riscv32@s", "wasm32@3", "mingw@3")


def hash_faults(results: dict[str, Result], expected: dict[str, str], source: str) -> list[str]:
    hashes = {name: result.hash for name, result in results.items()}
    return [
        f"{name} hashes to {hashes.get(name)}, but to {expected.get(name)} in {source}"
        for name in sorted(hashes.keys() | expected.keys())
        if hashes.get(name) != expected.get(name)
    ]


def check_cortex_m(build: Build, results: dict[str, Result], largest: int) -> list[str]:
    build.make(*(f"only_{name}" for name in results))
    for name, result in results.items():
        print(
            f"  {name:28} RAM {result.buffers + result.stack:7}  stack {result.stack:5}  scratch {result.scratch:7}"
            f"  flash {budgets.linked_for(build, name).flash():6}  {result.kiloinstructions:7}k instructions"
        )
    for module in (*build.features, "common"):
        print(f"  Q16.16 flash of {module}, with all that it calls: {budgets.flash_of(build, module).flash()}")
    whole = budgets.flash_of(build)
    print(f"  Q16.16 flash in all: {whole.flash()}", *whole.largest(largest), sep="\n  ")
    faults = budgets.firmware_faults(build, list(results))
    if build.name == "cortex-m0":
        faults += symbols.soft_float_faults(build)
    if build.opt_level == "s":
        faults += budgets.memory_faults(results) + budgets.flash_faults(build, list(results))
    return faults


def check(builds: list[Build], expected: dict[str, str] | None, largest: int) -> int:
    """Returns the number of faults. Without `expected` hashes, those of the first build stand in."""
    source, count = HASHES.name, 0
    for build in builds:
        print(f"{build}:", flush=True)
        faults = []
        try:
            build.make("scenarios")
            faults += symbols.panic_faults(build) + symbols.symbol_faults(build)
            results = build.run_scenarios()
            if expected is None:
                source, expected = str(build), {name: result.hash for name, result in results.items()}
            faults += hash_faults(results, expected, source)
            if build.name.startswith("cortex"):
                faults += check_cortex_m(build, results, largest)
            if not faults:
                print(f"  ok: no panic, no allocator, {len(results)} scenarios hash as in {source}")
        except CheckError as error:
            faults.append(str(error))
        for fault in faults:
            print(f"  FAILED: {fault}")
        count += len(faults)
    return count


def parse_build(text: str, features: tuple[str, ...]) -> Build:
    name, _, opt_level = text.partition("@")
    if name not in TARGETS:
        sys.exit(f"unknown target {name}; there are {', '.join(TARGETS)}")
    return Build(name, opt_level or "s", features)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("command", choices=["check"])
    parser.add_argument("features", nargs="*", help="the modules to build (default: all)")
    parser.add_argument("--on", nargs="+", metavar="TARGET@LEVEL", help=", ".join(TARGETS))
    parser.add_argument("--largest", type=int, default=0, metavar="N", help="list the N largest Q16.16 functions")
    arguments = parser.parse_args()

    features = tuple(arguments.features) or MODULES
    builds = [parse_build(text, features) for text in arguments.on or (QUICK if arguments.features else EVERY)]
    return 1 if check(builds, None, arguments.largest) else 0


if __name__ == "__main__":
    sys.exit(main())
