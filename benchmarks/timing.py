"""Runs commands in turns, and says what each cost."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
BIN = HERE.parent / "build" / "bin"
INPUTS = HERE.parent / "build" / "benchmark-inputs"

Command = Sequence[str | Path]


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def run_once(command: Command) -> Cost:
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    # An audit exits with 1 for a fault that survives, having done all its work.
    if child.returncode not in ((0, 1) if "audit" in command else (0,)):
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
