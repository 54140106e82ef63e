"""Writes the tables of docs/firmware.md."""

import re
from collections.abc import Iterable, Sequence

import budgets
import frame
from targets import ALL_FEATURES, FLOAT_ONLY, MODULES, ROOT, Build, Result

PAGE = ROOT / "docs/firmware.md"
M0 = Build("cortex-m0", "s", ALL_FEATURES)
M4F = Build("cortex-m4f", "s", ALL_FEATURES)


def _table(header: Sequence[str], rows: Iterable[Sequence[str | int]], text_columns: int = 1) -> str:
    lines = [header, ["---"] * text_columns + ["--:"] * (len(header) - text_columns)]
    lines += [[cell if isinstance(cell, str) else f"{cell:,}" for cell in row] for row in rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def _flash() -> str:
    columns = ((M0, True), (M4F, True), (M4F, False))
    rows: list[list[str | int]] = []
    for module in (*MODULES, ""):
        sizes = (
            "none" if q16 and module in FLOAT_ONLY else budgets.flash_of(build, module, fixed_point=q16).flash()
            for build, q16 in columns
        )
        rows.append([module or "all", *sizes])
    return _table(["Module", "M0, Q16.16", "M4F, Q16.16", "M4F, `f32`"], rows)


def _jobs(build: Build, results: dict[str, Result], names: Iterable[str]) -> str:
    rows: list[list[str | int]] = []
    for name in names:
        result, flash = results[name], budgets.linked_for(build, name).flash()
        rows.append([f"`{name}`", flash, result.stack, result.scratch, result.ram, result.kiloinstructions])
    return _table(["Scenario", "Flash", "Stack", "Scratch", "RAM in all", "Instructions, thousands"], rows)


def _rounded(instructions: int) -> int:
    """The clock ticks once in about 60 instructions."""
    return round(instructions, -2)


def _calls(result: Result) -> str:
    rows: list[list[str | int]] = [
        [f"`{name}`", calls.count, _rounded(calls.mean), _rounded(calls.worst), calls.stack]
        for name, calls in result.calls.items()
        if calls.stack
    ]
    return _table(["Call", "Calls", "Instructions, mean", "Instructions, worst", "Stack"], rows)


def _frame(m0: dict[str, Result], m4f: dict[str, Result]) -> str:
    rows: list[list[str | int]] = []
    for function, scenario, size in frame.CALLS:
        on_m0, on_m4f = (results[scenario].calls[f"gabion_{function}"] for results in (m0, m4f))
        rows.append([f"`gabion_{function}`", size, on_m0.count, _rounded(on_m0.worst), _rounded(on_m4f.worst)])
    return _table(["Call", "Input", "Calls", "Worst, M0", "Worst, M4F"], rows, text_columns=2)


def write() -> None:
    m0, m4f = M0.results(), M4F.results()
    M0.make("parts")
    M4F.make("parts")
    jobs = [name for name, result in m4f.items() if result.ram <= budgets.RAM and not name.startswith("common")]
    paired = [name for name in jobs if budgets.is_paired(name)]
    jobs = [name for name in jobs if name not in paired]
    fixed_point_jobs = [name for name in jobs if name.endswith("_q16")]
    budgets.record_flash({M0: fixed_point_jobs, M4F: jobs})
    tables = {
        "flash": _flash(),
        "cortex-m0": _jobs(M0, m0, fixed_point_jobs),
        "cortex-m4f": _jobs(M4F, m4f, jobs),
        "frame": _frame(m0, m4f),
        "collide": _calls(m0[budgets.MOVE_SCENARIO]),
        "micromath": _jobs(M4F, m4f, paired),
    }
    between_marks = re.compile(r"(<!-- figures: (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)
    PAGE.write_text(between_marks.sub(lambda found: found[1] + tables[found[2]] + found[3], PAGE.read_text()))
