#!/usr/bin/env python3
"""Checks the C interface against its recorded baseline, and that the tests call all of it.

scripts/abi.py check     fails if a function, layout or constant differs from c_tests/abi.txt
scripts/abi.py record    writes that file; a line that changes or goes breaks programs built before
scripts/abi.py called    fails if no C test, or no C++ test, calls one of the header's functions
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
HEADER = ROOT / "include/gabion.h"
BASELINE = ROOT / "c_tests/abi.txt"
CLANG = ["clang", "-ffreestanding", "-std=c99", "-xc"]
LAYOUTS = {"lp64": "x86_64-linux-gnu", "ilp32": "thumbv7em-none-eabihf"}

Node = dict[str, Any]


def output_of(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True)


def clang(*options: str) -> str:
    return output_of(*CLANG, *options, HEADER)


def declarations() -> list[Node]:
    nodes: list[Node] = json.loads(clang("-fsyntax-only", "-Xclang", "-ast-dump=json"))["inner"]
    return nodes


def functions() -> list[Node]:
    return [node for node in declarations() if node["kind"] == "FunctionDecl"]


def enumerators(enum: Node) -> Iterator[str]:
    value = -1
    for constant in enum["inner"]:
        if constant["kind"] == "EnumConstantDecl":
            written = re.search(r'"value": "(-?\d+)"', json.dumps(constant))
            value = int(written[1]) if written else value + 1
            yield f"constant {constant['name']} = {value}"


def types_and_constants() -> Iterator[str]:
    for node in declarations():
        if node["kind"] == "EnumDecl":
            yield from enumerators(node)
        elif node["kind"] == "TypedefDecl" and node["name"].startswith("gabion_"):
            yield f"type {node['name']}: {node['type']['qualType']}"
    for name, value in re.findall(r"^#define (GABION_\w+) (.+)$", clang("-E", "-dM"), re.MULTILINE):
        if not name.startswith("GABION_VERSION"):
            yield f"constant {name} = {value}"


def layouts(model: str, target: str) -> Iterator[str]:
    dump = clang(f"--target={target}", "-fsyntax-only", "-Xclang", "-fdump-record-layouts-complete")
    for record in dump.split("*** Dumping AST Record Layout"):
        if not (name := re.search(r"^ +0 \| (?:struct|union) (gabion_\w+)$", record, re.MULTILINE)):
            continue
        fields = re.findall(r"^ +(\d+) \|   (\S.*) (\w+)$", record, re.MULTILINE)
        for offset, kind, field in fields:
            yield f"field {name[1]}.{field} ({model}): {kind} at {offset}"
        size, alignment = re.findall(r"sizeof=(\d+), align=(\d+)", record)[0]
        # A struct that starts with its own size may grow.
        length = "growable" if fields[0][2] == "size" and fields[0][1] == "uint32_t" else f"{size} bytes"
        yield f"struct {name[1]} ({model}): {length}, aligned to {alignment}"


def interface() -> set[str]:
    facts = {f"function {node['name']}: {node['type']['qualType']}" for node in functions()}
    return facts.union(types_and_constants(), *(layouts(*layout) for layout in LAYOUTS.items()))


def padded_ends(facts: set[str]) -> Iterator[str]:
    """A field that is added in the padding at a struct's end would not change its size, which is all that tells."""
    for model, target in LAYOUTS.items():
        command = [
            *CLANG,
            f"--target={target}",
            "-fsyntax-only",
            "-Wpadded",
            "-Xclang",
            "-fdump-record-layouts-complete",
        ]
        warnings = subprocess.run([*command, HEADER], capture_output=True, text=True, check=True).stderr
        for name in re.findall(r"padding size of '(?:struct )?(\w+)'", warnings):
            if any(fact.startswith(f"struct {name} ({model}): growable") for fact in facts):
                yield f"{name} may grow, so it must not end in padding ({model})"


def compare() -> list[str]:
    recorded, current = set(BASELINE.read_text().splitlines()), interface()
    faults = [f"changed or gone: {fact}" for fact in sorted(recorded - current)] + list(padded_ends(current))
    return faults + [f"new (scripts/abi.py record): {fact}" for fact in sorted(current - recorded)]


def uncalled(compiler: str, standard: str, *patterns: str) -> list[str]:
    """Unoptimised objects name exactly the functions that their code calls, by itself or through gabion.hpp."""
    called = set()
    with tempfile.TemporaryDirectory() as folder:
        for test in (path for pattern in patterns for path in (ROOT / "c_tests").glob(pattern)):
            output_of(
                compiler, standard, "-c", '-DCRATE_VERSION=""', f"-I{HEADER.parent}", test, "-o", f"{folder}/test.o"
            )
            called.update(output_of("nm", "--undefined-only", f"{folder}/test.o").split())
    exported = [node["name"] for node in functions() if node.get("storageClass") != "static"]
    return [f"no c_tests/{patterns[0]} calls {name}" for name in exported if name not in called]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("command", choices=["check", "record", "called"])
    command = parser.parse_args().command
    if command == "record":
        BASELINE.write_text("".join(f"{fact}\n" for fact in sorted(interface())))
    if command == "called":
        faults = uncalled("cc", "-std=c99", "*.c", "scenarios/*.c") + uncalled("c++", "-std=c++17", "*.cpp")
    else:
        faults = compare()
    print("\n".join(faults) or f"{command}: ok, {len(functions())} functions")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
