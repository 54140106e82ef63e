"""What the linked library holds: its symbols, its panic paths and its size."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from targets import ROOT, Build, run

PANIC = "gabion_panic_is_reachable"
MEMORY_FUNCTIONS = {"memcpy", "memmove", "memset", "memcmp", "bcmp"}
SOFT_FLOAT = re.compile(r"__aeabi_(c?[fd]\w+|\w+2[fd])$|__\w+[sd]f[23]$|__(float|fix)\w+$|.*builtins::float")
_ALLOCATOR = re.compile(r"__rust_\w*alloc|\balloc::|^(malloc|calloc|realloc|free)$")
# Microsoft's ABI shares constants between objects by naming each for its value.
_POOLED = re.compile(r"__(real|[xyz]mm)@[0-9a-f]+$")
_PANIC_MACHINERY = re.compile(r"panic|rust_begin_unwind|core::.*_fail")
_CALL = re.compile(r"^ *([0-9a-f]+):.* <([^+]+)>(?: +@.*)?$")
_FUNCTION = re.compile(r"^[0-9a-f]+ <(.+)>:$")


def names(path: Path, *options: str) -> set[str]:
    lines = run("llvm-nm", "--just-symbol-name", "--demangle", *options, path).splitlines()
    return {line for line in lines if line and not line.endswith(":")}


def exports(build: Build) -> set[str]:
    return names(build.library, "--extern-only", "--defined-only")


@dataclass(frozen=True)
class Image:
    """Some of the library's functions, linked with all that they call and nothing else."""

    path: Path

    @staticmethod
    def link(build: Build, roots: Iterable[str]) -> "Image":
        path = build.folder / "image.elf"
        options = ["--gc-sections", "--entry=0", "--unresolved-symbols=ignore-all", *(f"-u{root}" for root in roots)]
        run("ld.lld", *options, build.library, "-o", path)
        return Image(path)

    def flash(self) -> int:
        """Bytes of code and constants."""
        text, data, *_ = run("llvm-size", self.path).splitlines()[1].split()
        return int(text) + int(data)

    def largest(self, count: int) -> list[str]:
        lines = run("llvm-nm", "--size-sort", "--reverse-sort", "--print-size", "--demangle", self.path).splitlines()
        rows = [row for line in lines if len(row := line.split(maxsplit=3)) == 4]
        return [f"{int(size, 16):6} {_readable(name)}" for _, size, _, name in rows[:count]]

    def _instructions(self) -> Iterator[tuple[str, str]]:
        """Each line of the disassembly, with its function."""
        name = ""
        for line in run("llvm-objdump", "-d", "--demangle", "--no-show-raw-insn", self.path).splitlines():
            if not (function := _FUNCTION.match(line)):
                yield name, line
            elif not function[1].startswith("$"):
                name = function[1]

    def largest_frames(self, count: int) -> list[str]:
        """Stack bytes by function, as far as Thumb code pushes them or subtracts constants."""
        frames: Counter[str] = Counter()
        for function, line in self._instructions():
            if pushed := re.search(r"\tpush\S*\t{(.*)}", line):
                frames[function] += 4 * len(pushed[1].split(","))
            elif reserved := re.search(r"\tsub\S*\tsp, (?:sp, )?#(\d+)", line):
                frames[function] += int(reserved[1])
        return [f"{size:6} stack {_readable(name)}" for name, size in frames.most_common(count)]

    def callers(self, callee: re.Pattern[str]) -> list[str]:
        """Where other code calls a function whose name matches."""
        sites = set()
        for caller, line in self._instructions():
            if (call := _CALL.match(line)) and callee.search(call[2]) and not callee.search(caller):
                sites.add(f"{self._source_of(call[1])}: {_readable(caller)} calls {_readable(call[2])}")
        return sorted(sites)

    def _source_of(self, address: str) -> str:
        """The innermost inlined frame that is in this repository."""
        frames = run("llvm-addr2line", "--inlines", f"--obj={self.path}", address).splitlines()
        ours = [frame for frame in frames if frame.startswith(str(ROOT))]
        return (ours or frames)[0].removeprefix(f"{ROOT}/")


def _readable(name: str) -> str:
    name = re.sub(r"::h[0-9a-f]{16}.*", "", name)
    for escape, text in (("$LT$", "<"), ("$GT$", ">"), ("$u20$", " "), ("$C$", ","), ("..", "::")):
        name = name.replace(escape, text)
    return name


def _listed(title: str, items: Iterable[str]) -> str:
    return "\n    ".join([title, *sorted(items)])


def panic_faults(build: Build) -> list[str]:
    if PANIC not in names(build.library, "--undefined-only"):
        return []
    sites = Image.link(build, exports(build)).callers(_PANIC_MACHINERY) if build.target.is_elf else []
    return [_listed("a panic is reachable", sites)]


def symbol_faults(build: Build) -> list[str]:
    """Checks that the library allocates nothing, shows only gabion_ symbols and needs only mem... functions."""
    found = {
        "holds an allocator": {name for name in names(build.library) if _ALLOCATOR.search(name)},
        "exports": {name for name in exports(build) if not name.startswith("gabion_") and not _POOLED.match(name)},
    }
    if build.name.startswith("cortex"):
        rows = (line.split() for line in run("llvm-nm", "--defined-only", build.library).splitlines())
        found["keeps state in"] = {row[2] for row in rows if len(row) == 3 and row[1] in "bBdD" and row[2][0] != "$"}
    needed = names(build.library, "--undefined-only") - MEMORY_FUNCTIONS - {PANIC, "_GLOBAL_OFFSET_TABLE_", "_fltused"}
    # Outside ELF, the C compiler's helper routines serve.
    found["needs"] = {name for name in needed if build.target.is_elf or not name.startswith("__")}
    return [_listed(f"the library {verb}", symbols) for verb, symbols in found.items() if symbols]


def is_fixed_point(function: str) -> bool:
    return "_f32" not in function


def soft_float_faults(build: Build) -> list[str]:
    """Checks, on a target without an FPU, that only the _f32 calls use floating point."""
    image = Image.link(build, filter(is_fixed_point, exports(build)))
    routines = [name for name in names(image.path) if SOFT_FLOAT.match(name)]
    return [_listed("soft-float behind a call without _f32", image.callers(SOFT_FLOAT) or routines)] if routines else []
