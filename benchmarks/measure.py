#!/usr/bin/env python3
"""Prints the tables of docs/performance.md. Each time is a ratio to another of the same run."""

import argparse
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
BIN = HERE.parent / "build" / "bin"
INPUTS = HERE.parent / "build" / "benchmark-inputs"
USUAL_SAMPLES = 20_000
ONE_CORE = ("go_cpu", "native_cpu", "native_pie", "php_cpu", "python_cpu", "ruby_cpu")
EXCLUSIVE = ("java_cpu", "node_cpu")
MOST_EXTRA_SECONDS = 1.2

Command = Sequence[str | Path]

# What each is held against, the most that it may take of that, and the most megabytes.
TARGETS = {
    "timeline": ("gzip -dc timeline", 3, 80),
    "timeline_x10": ("timeline", 12, 500),
    "host": ("gzip -dc host", 10, 120),
    "otlp": ("timeline", 1.5, 80),
    "otlp_json": ("timeline", 6, 150),
    "prof-analyze timeline": ("gzip -dc timeline", 30, 80),
}


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def run_once(command: Command) -> Cost:
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode != 0:
        sys.exit(f"failed with {child.returncode}: {' '.join(map(str, command))}")
    return Cost(time.perf_counter() - start, usage.ru_maxrss / 1024)


def measure(commands: Mapping[str, Command], rounds: int) -> dict[str, Cost]:
    """Medians. The commands take turns, so that a slow spell of the machine falls on them all."""
    costs: dict[str, list[Cost]] = {name: [] for name in commands}
    for _ in range(rounds):
        for name, command in commands.items():
            costs[name].append(run_once(command))
    return {
        name: Cost(*map(statistics.median, zip(*runs, strict=True))) for name, runs in costs.items()
    }


def generated(kind: str, *size: str) -> Path:
    """By another process, since a child's peak memory starts at its parent's."""
    folder = INPUTS / "-".join((kind, *size))
    if not folder.exists():
        partial = folder.with_suffix(".partial")
        subprocess.run([HERE / "inputs.py", BIN / "stackproof", kind, partial, *size], check=True)
        partial.rename(folder)
    return folder


def analyze(case: Path, profiles: Path | None = None) -> Command:
    inputs = (
        "--expected",
        case / "expected_profile.json",
        "--profiles",
        profiles or case / "profiles",
    )
    return (BIN / "stackproof", "analyze", *inputs)


def speed(cases: Path, scratch: Path, rounds: int) -> Iterator[str]:
    commands = {name: analyze(cases / name) for name in ("small", *TARGETS) if " " not in name}
    for name in ("timeline", "host"):
        commands[f"gzip -dc {name}"] = ("gzip", "-dc", cases / name / "profiles/profile.pprof")
    timeline = cases / "timeline"
    shutil.copytree(timeline / "profiles", scratch / "captured")
    flags = (
        "-expectedJson",
        timeline / "expected_profile.json",
        "-pprofPath",
        scratch / "captured",
    )
    commands["prof-analyze timeline"] = (BIN / "prof-analyze", *flags)
    for i in range(8):
        shutil.copytree(timeline / "profiles", scratch / "many" / str(i))
    commands["8 x timeline"] = analyze(timeline, scratch / "many")
    costs = measure(commands, rounds)
    yield "| Input | Seconds | Ratio | Target | MB | Target |\n|---|---|---|---|---|---|"
    for name, cost in costs.items():
        base, most, memory = TARGETS.get(name, ("timeline" if name[0] == "8" else "", None, None))
        ratio = cost.seconds / costs[base].seconds if base else 0
        met = most is None or memory is None or (ratio <= most and cost.megabytes <= memory)
        cells = [f"`{name}`" + ("" if met else " **missed**"), f"{cost.seconds:.3f}"]
        cells += [f"{ratio:.1f} x `{base}`" if base else "", f"{most or ''}"]
        yield f"| {' | '.join(cells)} | {cost.megabytes:.0f} | {memory or ''} |"


def growth(rounds: int) -> Iterator[str]:
    usual, large = (generated("formats", str(n)) for n in (USUAL_SAMPLES, 10 * USUAL_SAMPLES))
    yield (
        "| Reader | File, MB | Seconds | Memory, MB | File x | Time x | Memory x |\n"
        + "|---" * 7
        + "|"
    )
    for name in sorted(file.name for file in usual.iterdir()):
        files = (usual / name, large / name)
        commands = {str(file): (BIN / "stackproof", "dump", "--json", file) for file in files}
        one, ten = measure(commands, rounds).values()
        size, larger = (file.stat().st_size for file in files)
        yield (
            f"| {name} | {larger / 2**20:.0f} | {ten.seconds:.2f} | {ten.megabytes:.0f} "
            f"| {larger / size:.1f} | {ten.seconds / one.seconds:.1f} "
            f"| {ten.megabytes / one.megabytes:.1f} |"
        )


def run_scenarios(root: Path, *flags: str, **env: str) -> tuple[float, int]:
    """The seconds that ctest takes, and how many tests fail."""
    start = time.perf_counter()
    done = subprocess.run(
        ["ctest", "--test-dir", BIN.parent, "--label-regex", "^scenario$", *flags],
        env=os.environ | {"STACKPROOF_ROOT": str(root)} | env,
        capture_output=True,
        text=True,
        check=False,
    )
    summary = re.search(r"(\d+) tests failed out of", done.stdout)
    if summary is None or "***Skipped" in done.stdout:
        sys.exit(done.stdout + done.stderr)
    return time.perf_counter() - start, int(summary[1])


def harness(scratch: Path, rounds: int) -> Iterator[str]:
    """Real scenarios of one core each, once their images and workloads are built."""
    shutil.copytree(HERE.parent / "scenarios", scratch / "scenarios", symlinks=True)
    selection = ("--tests-regex", f"^({'|'.join(ONE_CORE)})\\.Profile$")
    run_scenarios(scratch, "--tests-regex", f"^({'|'.join(ONE_CORE + EXCLUSIVE)})\\.Profile$")
    yield (
        "| Scenario | Workload, s | Test, s | Beyond the workload, s | Target "
        "| Of that, in the run's processes |\n" + "|---" * 6 + "|"
    )
    for name in ONE_CORE + EXCLUSIVE:
        pairs = []
        for _ in range(rounds):
            whole, _ = run_scenarios(scratch, "--tests-regex", f"^{name}\\.Profile$")
            run = max(scratch.glob(f"data/{name}-*"))
            truth = json.loads(max(run.glob("truth*.json")).read_text())
            inside = json.loads((run / "run.json").read_text())["process_sec"]
            pairs.append((whole, truth["total_wall_ns"] / 1e9, inside))
        whole, own, inside = sorted(pairs, key=lambda pair: pair[0] - pair[1])[rounds // 2]
        missed = "" if whole - own <= MOST_EXTRA_SECONDS else " **missed**"
        figures = f"{own:.2f} | {whole:.2f} | {whole - own:.2f} | {MOST_EXTRA_SECONDS}"
        yield f"| `{name}`{missed} | {figures} | {inside - own:.2f} |"
    serial, failed_alone = run_scenarios(scratch, *selection)
    shared, failed_beside = run_scenarios(scratch, *selection, "--parallel", "2")
    yield (
        f"\nOn two cores they take {shared / serial:.0%} of their serial time (target 60%): "
        f"{shared:.1f} s with {failed_beside} failures, against {serial:.1f} s with {failed_alone}."
    )


def planted(scratch: Path, rounds: int) -> Iterator[str]:
    """How often an overhead cell's interval holds a cost that is planted in the tests' sampler."""
    sampler = HERE.parent / "gtest_scenarios/cells/test_sampler"
    shutil.copytree(sampler, scratch / "scenarios/_profilers/s")
    yield "| Planted | In the interval | Median estimate | Median width | Longest cell |"
    yield "|---" * 5 + "|"
    for fault, percent in (("20% overhead", 20), ("off", 0)):
        found, longest = [], 0.0
        for _ in range(2 * rounds):
            # With the sampler off the cell fails, as it must; it still measures.
            seconds, _ = run_scenarios(scratch, "-R", r"^python_s_overhead\.Profile$", FAULT=fault)
            report = max(scratch.glob("data/*/overhead.json"))
            found.append(json.loads(report.read_text())["cpu_percent"])
            report.unlink()
            longest = max(longest, seconds)
        inside = sum(one["low"] <= percent <= one["high"] for one in found)
        estimate = statistics.median(one["estimate"] for one in found)
        width = statistics.median(one["high"] - one["low"] for one in found)
        yield (
            f"| {percent}% | {inside} of {len(found)} | {estimate:+.1f}% "
            f"| {width:.1f} points | {longest:.0f} s |"
        )


def main() -> None:
    parts = ("speed", "growth", "harness", "planted", "stages")
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--cases", type=Path, help="a folder of other inputs of the same names")
    arguments = parser.parse_args()
    for part in arguments.only or parts:
        if part == "stages":
            cases = arguments.cases or generated("cases")
            subprocess.run(
                [
                    BIN / "stackproof-benchmarks",
                    "--benchmark_filter=^(timeline|host|otlp.*)/",
                    cases,
                ],
                check=True,
            )
            continue
        with tempfile.TemporaryDirectory() as scratch:
            if part == "speed":
                rows = speed(arguments.cases or generated("cases"), Path(scratch), arguments.rounds)
            elif part == "growth":
                rows = growth(arguments.rounds)
            elif part == "planted":
                rows = planted(Path(scratch), arguments.rounds)
            else:
                rows = harness(Path(scratch), arguments.rounds)
            print(*rows, sep="\n", end="\n\n", flush=True)


if __name__ == "__main__":
    main()
