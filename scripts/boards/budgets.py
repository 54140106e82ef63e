"""What the library may cost on a Cortex-M, and what it does cost."""

import re

from symbols import SOFT_FLOAT, Image, exports, is_fixed_point, names
from targets import MODULES, ROOT, USES, Build, Result

KIB = 1024
RAM = 32 * KIB
STACK = 2 * KIB
# A search of a fence runs on top of the mover's frames.
DEEPER_STACKS = {"collide_fence_q16": 3328}
# Each small job's flash. A job may pass its figure by this factor; beyond it, the growth must be recorded.
RECORDED_FLASH = ROOT / "c_tests/scenarios/flash.txt"
FLASH_GROWTH = 1.2
DECODER_FLASH = 8 * KIB
DECODER_SCENARIO = "motion_play_q16"
# Instructions for a step of the mover, in a level of 200 parts: on average, and in the worst corner.
MOVE_INSTRUCTIONS = {"mean": 100_000, "worst": 300_000}
MOVE_SCENARIO = "collide_large_q16"


def module_of(function: str) -> str:
    word = function.removeprefix("gabion_").removeprefix("default_").partition("_")[0]
    return next((module for module in MODULES if module.startswith(word)), "common")


def modules_in(scenario: str) -> set[str]:
    """Those that it calls, which its name says."""
    return set(scenario.split("_")).intersection(MODULES)


def is_small(scenario: str) -> bool:
    return "_large" not in scenario


def is_paired(scenario: str) -> bool:
    """Whether it compares a call of the feature `micromath` with the exact one."""
    return "_approx" in scenario or "_exact" in scenario


def flash_of(build: Build, module: str = "", *, fixed_point: bool = True) -> Image:
    """One module, or the whole library, in one number type."""
    in_type = is_fixed_point if fixed_point else lambda function: "_q16" not in function
    roots = [name for name in exports(build) if in_type(name) and "_approx" not in name]
    return Image.link(build, (name for name in roots if module in ("", module_of(name))))


def linked_for(build: Build, scenario: str) -> Image:
    """The part of the library that firmware with this scenario alone holds."""
    return Image.link(build, names(build.folder / f"only_{scenario}") & exports(build))


def record_flash(jobs: dict[Build, list[str]]) -> None:
    lines = (f"{build} {job} {linked_for(build, job).flash()}\n" for build in jobs for job in jobs[build])
    RECORDED_FLASH.write_text("".join(lines))


def _memory_faults(results: dict[str, Result]) -> list[str]:
    faults = []
    for name, result in results.items():
        if is_small(name) and result.stack > (stack := DEEPER_STACKS.get(name, STACK)):
            faults.append(f"{name} takes {result.stack} bytes of stack, over {stack}")
        if is_small(name) and result.ram > RAM:
            faults.append(f"{name} takes {result.ram} bytes of RAM, over {RAM}")
        for call, calls in result.calls.items():
            if calls.stack > STACK:
                faults.append(f"{call} in {name} takes {calls.stack} bytes of stack, over {STACK}")
    return faults


def _move_faults(build: Build, results: dict[str, Result]) -> list[str]:
    if "collide" not in build.features:
        return []
    moves = results[MOVE_SCENARIO].calls.get("gabion_collide_move_q16") if MOVE_SCENARIO in results else None
    if not moves or not moves.worst:
        return [f"there is no scenario {MOVE_SCENARIO} that measures a move"]
    return [
        f"the {which} move of {MOVE_SCENARIO} takes {count} instructions, over {MOVE_INSTRUCTIONS[which]}"
        for which, count in (("mean", moves.mean), ("worst", moves.worst))
        if count > MOVE_INSTRUCTIONS[which]
    ]


def _flash_faults(build: Build, scenarios: list[str]) -> list[str]:
    faults = []
    for recorded_build, job, recorded in map(str.split, RECORDED_FLASH.read_text().splitlines()):
        if recorded_build != str(build) or job not in scenarios:
            continue
        if (size := linked_for(build, job).flash()) > FLASH_GROWTH * int(recorded):
            faults.append(f"{job} takes {size} bytes of flash, {size / int(recorded):.2f} times the recorded figure")
    if "motion" in build.features and DECODER_SCENARIO not in scenarios:
        faults.append(f"there is no scenario {DECODER_SCENARIO} to measure the decoder by")
    elif "motion" in build.features and (size := linked_for(build, DECODER_SCENARIO).flash()) > DECODER_FLASH:
        faults.append(f"the motion decoder takes {size} bytes of flash, over {DECODER_FLASH}")
    return faults


def _firmware_faults(build: Build, scenarios: list[str]) -> list[str]:
    """Checks that firmware holds no module that it does not call, and no soft-float for Q16.16."""
    faults = []
    for scenario in scenarios:
        held = names(build.folder / f"only_{scenario}")
        if scenario.endswith("_q16") and any(map(SOFT_FLOAT.match, held)):
            faults.append(f"the firmware of {scenario} holds soft-float routines")
        own = modules_in(scenario)
        allowed = own.union(*(USES.get(module, ()) for module in own))
        calls = {module_of(name) for name in held & exports(build)}
        code = {found[1] for name in held if (found := re.match(r"gabion_core::(\w+)::", name))}
        if strays := (calls | code).intersection(MODULES) - allowed:
            faults.append(f"the firmware of {scenario} holds code of {', '.join(sorted(strays))}")
    return faults


def faults(build: Build, results: dict[str, Result]) -> list[str]:
    found = _memory_faults(results) + _move_faults(build, results)
    return found + _flash_faults(build, list(results)) + _firmware_faults(build, list(results))
