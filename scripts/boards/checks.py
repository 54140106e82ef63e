"""What must hold on every target."""

import os
from concurrent.futures import Future, ThreadPoolExecutor

import budgets
import symbols
from targets import FLOAT_ONLY, ROOT, Build, CheckError, Result, run

HASHES = ROOT / "c_tests/scenarios/hashes.txt"
PACKETS = ROOT / "c_tests/scenarios/motion_packets.h"
# The targets of ffi/lib/src/long_multiply.rs.
OWN_MULTIPLY = {"cortex-m0", "gba"}

Hashes = dict[str, str]


def hashes_of(results: dict[str, Result]) -> Hashes:
    return {name: result.hash for name, result in results.items()}


def recorded_hashes() -> Hashes:
    return dict(line.split() for line in HASHES.read_text().splitlines())


def record_hashes(build: Build) -> None:
    HASHES.write_text("".join(f"{name} {hash_}\n" for name, hash_ in sorted(hashes_of(build.results()).items())))


def record_packets(build: Build) -> None:
    build.make("print_packets")
    PACKETS.write_text(run(build.folder / "print_packets"))


def _is_built(scenario: str, build: Build) -> bool:
    if scenario in build.target.left_out:
        return False
    has_modules = budgets.modules_in(scenario).issubset(build.features)
    return has_modules and ("micromath" in build.features or not budgets.is_paired(scenario))


def _hash_faults(build: Build, found: Hashes) -> list[str]:
    recorded = recorded_hashes()
    return [
        f"{name} hashes to {found.get(name)}, but to {recorded.get(name)} in {HASHES.name}"
        for name in found | recorded
        if (name in found or _is_built(name, build)) and found.get(name) != recorded.get(name)
    ]


def _cortex_m_faults(build: Build, results: dict[str, Result], largest: int) -> list[str]:
    faults = symbols.soft_float_faults(build) if build.name == "cortex-m0" else []
    if build.opt_level not in "sz":
        return faults
    build.make("parts")
    for name, result in results.items():
        print(
            f"  {name:28} RAM {result.ram:7}  stack {result.stack:5}  scratch {result.scratch:7}"
            f"  flash {budgets.linked_for(build, name).flash():6}  {result.kiloinstructions:7}k instructions"
        )
        for call, calls in result.calls.items():
            print(
                f"    {call:36} {calls.count:5} calls  stack {calls.stack or '?':>5}"
                f"  instructions: mean {calls.mean:8}  worst {calls.worst:8}"
            )
    for module in (*build.modules, "common"):
        if module not in FLOAT_ONLY:
            print(f"  Q16.16 flash of {module}, with all that it calls: {budgets.flash_of(build, module).flash()}")
    whole = budgets.flash_of(build)
    print(
        f"  Q16.16 flash in all: {whole.flash()}", *whole.largest(largest), *whole.largest_frames(largest), sep="\n  "
    )
    return faults + budgets.faults(build, results)


def proof_sees_a_panic() -> bool:
    """Overflow checks put panics into the library, which the proof must find."""
    build = Build("cortex-m0", "1", ("fence",), "-Coverflow-checks")
    build.make("gabion")
    return bool(symbols.panic_faults(build))


def check(builds: list[Build], largest: int = 0) -> bool:
    """Prints what it finds."""
    passed = True
    with ThreadPoolExecutor(os.cpu_count() if len(builds) > 2 else 1) as pool:
        jobs: list[Future[dict[str, Result]]] = [pool.submit(build.results) for build in builds]
        for build, job in zip(builds, jobs, strict=True):
            print(f"{build}:", flush=True)
            try:
                results = job.result()
                faults = symbols.panic_faults(build) + symbols.symbol_faults(build)
                faults += _hash_faults(build, hashes_of(results))
                if build.name in OWN_MULTIPLY and not build.results("long_multiply"):
                    faults.append("the test of the long multiply did not run")
                if build.name.startswith("cortex"):
                    faults += _cortex_m_faults(build, results, largest)
            except CheckError as error:
                faults = [str(error)]
            for fault in faults:
                print(f"  FAILED: {fault}")
            if not faults:
                print(f"  ok: no panic, no allocator, {len(results)} scenarios hash as recorded")
            passed = passed and not faults
    return passed
