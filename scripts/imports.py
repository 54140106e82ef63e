#!/usr/bin/env python3
"""Fails if files or folders of a Rust crate import each other in a circle.

Usage: scripts/imports.py core/src

An import leads to the file that defines the item, through any re-exports. Unit tests are left out.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

Module = tuple[str, ...]

USE = re.compile(r"\buse\s+([^;]+);")
INNERMOST_GROUP = re.compile(r"([\w:]*)\{([^{}]*)\}")
PATH = re.compile(r"(?<![\w:])\w+(?:::\w+)+")


def code_of(file: Path) -> str:
    text = re.sub(r"//.*", "", file.read_text())
    return re.split(r"#\[cfg\((?:all\()?test\b.*\]\s*mod \w+ \{", text)[0]


def used_paths(tree: str) -> Iterator[tuple[str, Module]]:
    """Each name that a `use` brings in, with its path."""
    while "{" in tree:
        tree = INNERMOST_GROUP.sub(
            lambda group: ",".join(group[1] + item.strip() for item in group[2].split(",")), tree
        )
    for item in tree.split(","):
        text, _, alias = item.strip().partition(" as ")
        if not text.endswith("::"):
            path = tuple(text.removesuffix("::self").split("::"))
            yield alias or path[-1], path


class Crate:
    def __init__(self, root: Path) -> None:
        self.code: dict[Module, str] = {}
        for file in root.rglob("*.rs"):
            module = file.relative_to(root).with_suffix("").parts
            if "tests" not in module:
                self.code[module[:-1] if module[-1] in ("mod", "lib") else module] = code_of(file)
        self.uses = {
            module: [use for tree in USE.findall(code) for use in used_paths(tree)]
            for module, code in self.code.items()
        }

    def definer(self, module: Module, path: Module) -> Module:
        """The file that defines what `path` names in `module`. For an item of another crate, `module` itself."""
        for index, name in enumerate(path):
            if name in ("crate", "super", "self"):
                module = {"crate": (), "super": module[:-1], "self": module}[name]
            elif (*module, name) in self.code:
                module = (*module, name)
            elif (source := dict(self.uses[module]).get(name)) and source[0] != name:
                return self.definer(module, source + path[index + 1 :])
            else:
                break
        return module

    def imports(self) -> Iterator[tuple[Module, Module]]:
        for module, code in self.code.items():
            paths = [path for _, path in self.uses[module]]
            paths += [tuple(path.split("::")) for path in PATH.findall(USE.sub("", code))]
            yield from ((module, target) for path in paths if (target := self.definer(module, path)) != module)


def as_siblings(one: Module, other: Module) -> tuple[str, str]:
    """The two files or folders, side by side in one folder, that hold these files."""
    depth = 0
    while one[depth : depth + 1] == other[depth : depth + 1]:
        depth += 1
    first, second = ("/".join((*module, "mod.rs")[: depth + 1]) for module in (one, other))
    return first, second


def circles(crate: Crate) -> Iterator[list[str]]:
    imported: defaultdict[str, set[str]] = defaultdict(set)
    for user, used in (as_siblings(*pair) for pair in crate.imports()):
        imported[user].add(used)
    while True:
        try:
            TopologicalSorter({user: sorted(imported[user]) for user in sorted(imported)}).prepare()
        except CycleError as error:
            circle: list[str] = error.args[1][::-1]
            imported[circle[0]].remove(circle[1])
            yield circle
        else:
            return


if __name__ == "__main__":
    found = [" → ".join(circle) for circle in circles(Crate(Path(sys.argv[1])))]
    sys.exit("\n  ".join(["imports in a circle:", *found]) if found else 0)
