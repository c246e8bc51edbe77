#!/usr/bin/env python3
"""Prints the tables of docs/performance.md. Each time is a ratio to another of the same run."""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import speed
from planted_costs import planted
from timing import BIN, HERE, generated

ONE_CORE = ("go_cpu", "native_cpu", "native_pie", "php_cpu", "python_cpu", "ruby_cpu")
EXCLUSIVE = ("java_cpu", "node_cpu")
MOST_EXTRA_SECONDS = 1.2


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


def stages(cases: Path) -> Iterator[str]:
    wanted = "--benchmark_filter=^(timeline|host|otlp.*)/"
    yield subprocess.check_output([BIN / "stackproof-benchmarks", wanted, cases], text=True)


def main() -> None:
    parts = ("speed", "scaling", "peers", "conversions", "growth", "harness", "planted", "stages")
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--cases", type=Path, help="a folder of other inputs of the same names")
    arguments = parser.parse_args()
    rounds = arguments.rounds
    for part in arguments.only or parts:
        with tempfile.TemporaryDirectory() as name:
            scratch = Path(name)
            if part in ("harness", "planted"):
                rows = (harness if part == "harness" else planted)(scratch, rounds)
            elif part == "growth":
                rows = speed.growth(rounds)
            elif part == "scaling":
                rows = speed.scaling(scratch, rounds)
            elif part == "peers":
                rows = speed.peers(arguments.cases or generated("cases"), rounds)
            elif part == "stages":
                rows = stages(arguments.cases or generated("cases"))
            else:
                work = speed.verdicts if part == "speed" else speed.conversions
                rows = work(arguments.cases or generated("cases"), scratch, rounds)
            print(*rows, sep="\n", end="\n\n", flush=True)


if __name__ == "__main__":
    main()
