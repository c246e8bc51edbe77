#!/usr/bin/env python3
"""Prints a regex for `ctest -R`: the scenarios that CI has time for.

usage: pick_scenarios.py TESTS SKIPPED SECONDS COMMIT CHANGED_FILE...

That is every folder, one cell for each behaviour and each profiler whose turn COMMIT's hash says it
is, and up to SECONDS of the cells whose files changed. Old releases are left out. TESTS is
ctest's --show-only=json-v1. SKIPPED is a regex for the tests that cannot run here, which stand for
no behaviour if another can.
"""

import json
import os
import re
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# A sampler that goes by the wall clock shows the load of a shared host as well as our changes. The
# nightly run has all of these; here one stands in only where no other cell can.
NEEDS_A_QUIET_MACHINE = frozenset({"wall", "running"})
# Each of these costs an image of its own.
OLD_RELEASES = frozenset({"history", "older-runtime"})
# So do these profilers. Those of one turn share their base images.
TURNS = (
    "austin cprofile memray pyinstrument pyroscope scalene tachyon yappi",
    "dhat dhat-rs fgprof heaptrack pprof-rs",
    "async-profiler eventpipe jfr-cputime nytprof xdebug",
    "deno rbspy ruby-prof vernier",
)


@dataclass(frozen=True)
class Test:
    name: str
    labels: frozenset[str]
    seconds: float

    def label(self, kind: str) -> str:
        return next((label for label in self.labels if label.startswith(f"{kind}:")), "")


def machine_seconds(test: dict[str, Any], cores: int) -> float:
    """How long it keeps the whole machine, if the others fill the rest."""
    properties = {each["name"]: each["value"] for each in test["properties"]}
    if properties.get("RUN_SERIAL"):
        return float(properties.get("COST", 0))
    taken = properties.get("PROCESSORS", 1) if properties.get("PROCESSOR_AFFINITY") else 0.25
    return float(properties.get("COST", 0) * min(taken / cores, 1))


def labels_of_users(path: str, known: set[str]) -> set[str] | None:
    """The labels of the cells that read this file. None if no cell does."""
    match Path(path).parts:
        case ("scenarios", "_profilers", name, _, *_):
            return {f"profiler:{name}"}
        case ("scenarios", "_behaviours", name, _):
            # Any behaviour may include a folder that is no behaviour itself.
            return {f"behaviour:{name}"} & known
        case ("scenarios", "_workloads", runtime, "behaviours", file):
            return {runtime} | ({f"behaviour:{Path(file).stem}"} & known)
        case ("scenarios", "_workloads", runtime, "constructs", _):
            return {runtime, "behaviour:generated"}
        case ("scenarios", "_workloads", runtime, _, *_):
            return {runtime}
        case ("scenarios", "_workloads" | "_base_images", _):
            return set()
    return None


def main() -> None:
    if len(sys.argv) < 5:
        sys.exit(__doc__)
    tests = []
    for test in json.loads(Path(sys.argv[1]).read_bytes())["tests"]:
        labels = next(each["value"] for each in test["properties"] if each["name"] == "LABELS")
        seconds = machine_seconds(test, len(os.sched_getaffinity(0)))
        if OLD_RELEASES.isdisjoint(labels):
            tests.append(Test(test["name"], frozenset(labels), seconds))
    commit = int(sys.argv[4], 16)
    turn = TURNS[commit % len(TURNS)]
    waiting = {f"profiler:{name}" for other in TURNS if other != turn for name in other.split()}
    in_turn = {f"profiler:{name}" for name in turn.split()}
    cells = [test for test in tests if test.label("behaviour") and not test.labels & waiting]
    picked = [test for test in tests if not test.label("behaviour")]
    counts: Counter[str] = Counter()

    def take_one_of(candidates: list[Test]) -> Test:
        best = min(
            candidates,
            key=lambda test: (
                re.search(sys.argv[2], test.name) is not None,
                "intermittent" in test.labels,
                bool(test.labels & in_turn),
                bool(test.labels & NEEDS_A_QUIET_MACHINE),
                counts[test.label("profiler")],
            ),
        )
        counts.update(best.labels)
        picked.append(best)
        return best

    behaviours = sorted({cell.label("behaviour") for cell in cells})
    profilers = sorted({cell.label("profiler") for cell in cells})
    # There is time for every other behaviour.
    for label in behaviours[commit % 2 :: 2] + profilers:
        if not counts[label]:
            take_one_of([cell for cell in cells if label in cell.labels])

    known = {label for cell in cells for label in cell.labels}
    changes = [labels_of_users(path, known) for path in sys.argv[5:]]
    # A profiler whose own adapter changed does not wait for its turn.
    cells += [test for test in tests if {test.label("profiler")} in changes and test not in cells]
    changed = [
        cell
        for cell in cells
        if cell not in picked and any(c is not None and c <= cell.labels for c in changes)
    ]
    seconds_left = float(sys.argv[3])
    while changed and seconds_left > 0:
        taken = take_one_of(changed)
        changed.remove(taken)
        seconds_left -= taken.seconds
    if changed:
        print(f"==> {len(changed)} changed cells are left to the nightly run", file=sys.stderr)
    print("^(" + "|".join(re.escape(test.name) for test in picked) + ")$")


if __name__ == "__main__":
    main()
