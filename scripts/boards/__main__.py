"""Builds the C library for desktops and boards, proves what it links, and runs the scenarios on each.

python3 scripts/boards check                 all modules on all targets, against the recorded hashes
python3 scripts/boards check fence           one module, on a Cortex-M0 and on this machine
python3 scripts/boards check fence --on cortex-m4f@s host@s --largest 20
python3 scripts/boards packets               makes the packets that the receiver's scenarios hold in ROM
python3 scripts/boards hashes                records this machine's hashes in c_tests/scenarios/hashes.txt
python3 scripts/boards figures               writes the tables of docs/firmware.md
"""

import argparse
import sys

import checks
import figures
from targets import ALL_FEATURES, MODULES, TARGETS, Build, CheckError

QUICK = ["cortex-m0@s", "host@3"]
OTHERS = ["cortex-m0@3", "cortex-m4f@s", "cortex-m4f@3", "host-small@3"]
PROCESSORS = ["gba@s", "aarch64@3", "riscv32@s", "powerpc@s"]
WEB = ["wasm32@3", "emscripten@s"]
WINDOWS = ["mingw@3", "msvc@3"]


def parse_build(text: str, features: tuple[str, ...]) -> Build:
    name, _, opt_level = text.partition("@")
    if name not in TARGETS:
        sys.exit(f"unknown target {name}; there are {', '.join(TARGETS)}")
    return Build(name, opt_level or "s", features)


def check_everything() -> bool:
    builds = [parse_build(text, ALL_FEATURES) for text in QUICK + OTHERS + PROCESSORS + WEB + WINDOWS]
    # Without micromath, to show that it changes no other result.
    builds.append(Build("host", "s", MODULES))
    passed = checks.check(builds)
    if not checks.proof_sees_a_panic():
        raise CheckError("the proof does not see a panic that is there")
    return passed


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("command", choices=["check", "packets", "hashes", "figures"])
    parser.add_argument("features", nargs="*", help="the modules to build (default: all)")
    parser.add_argument("--on", nargs="+", metavar="TARGET@LEVEL", help=", ".join(TARGETS))
    parser.add_argument("--largest", type=int, default=0, metavar="N", help="list the N largest functions and frames")
    arguments = parser.parse_args()

    if arguments.command == "packets":
        checks.record_packets(Build("host", "3", tuple(arguments.features) or ALL_FEATURES))
    elif arguments.command == "hashes":
        checks.record_hashes(Build("host", "3", ALL_FEATURES))
    elif arguments.command == "figures":
        figures.write()
    elif arguments.features or arguments.on:
        features = tuple(arguments.features) or ALL_FEATURES
        return checks.check([parse_build(text, features) for text in arguments.on or QUICK], arguments.largest)
    else:
        return check_everything()
    return True


if __name__ == "__main__":
    try:
        sys.exit(0 if main() else 1)
    except CheckError as error:
        sys.exit(str(error))
