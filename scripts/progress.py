#!/usr/bin/env python3
"""Filters the output of `ctest --verbose`: each test in one piece, then progress and the time left.

usage: progress.py SELECTION PAGES

SELECTION is ctest's --show-only=json-v1. PAGES gets the path of each report that a test names.
"""

import json
import os
import re
import signal
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

OF_A_TEST = re.compile(r"(\d+): (.*)", re.DOTALL)
RESULT = re.compile(r"\s*\d+/\d+ Test +#(\d+): (\S+) ")
CHATTER = re.compile(
    r"test \d+$|\s*Start +\d+: |(Test command|Working Directory|Test timeout computed"
    r"|Environment variables|UpdateCTestConfiguration|Test project"
    r"|Constructing a list|Done constructing|Updating test list|Added \d+ tests to meet"
    r"|Checking test dependency|Internal ctest changing)"
)


def machine_seconds(test: dict[str, Any], cores: int) -> float:
    """How long it keeps the whole machine, if the others fill the rest."""
    properties = {each["name"]: each["value"] for each in test["properties"]}
    if properties.get("RUN_SERIAL"):
        return float(properties.get("COST", 0))
    taken = properties.get("PROCESSORS", 1) if properties.get("PROCESSOR_AFFINITY") else 0.25
    return float(properties.get("COST", 0) * min(taken / cores, 1))


def describe(seconds: float) -> str:
    return f"{seconds / 60:.0f} min" if seconds >= 90 else f"{max(seconds, 1):.0f} s"


def main() -> None:
    # ctest gets the same Ctrl-C, and what its tests say then is still to be shown.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    cores = len(os.sched_getaffinity(0))
    tests = json.loads(Path(sys.argv[1]).read_bytes())["tests"]
    left = {test["name"]: machine_seconds(test, cores) for test in tests}
    held: dict[str, list[str]] = defaultdict(list)
    failed = 0
    with Path(sys.argv[2]).open("w", buffering=1, errors="surrogateescape") as pages:
        for raw in sys.stdin.buffer:
            line = os.fsdecode(raw)
            own = OF_A_TEST.fullmatch(line)
            text = own[2] if own else line
            if own and text.startswith("report: "):
                pages.write(text.removeprefix("report: "))
            if CHATTER.match(text) or not text.strip():
                continue
            if own and len(tests) > 1:
                held[own[1]].append(text)
                continue
            if result := RESULT.match(text):
                left.pop(result[2], None)
                failed += "***" in text and "***Skipped" not in text
                text = "".join(held.pop(result[1], [])) + text
                if left:
                    text += (
                        f"==> {len(tests) - len(left)} of {len(tests)} done, {failed} failed, "
                        f"about {describe(sum(left.values()))} left\n\n"
                    )
            sys.stdout.buffer.write(os.fsencode(text))
            sys.stdout.buffer.flush()
    sys.stdout.buffer.writelines(os.fsencode(text) for lines in held.values() for text in lines)


if __name__ == "__main__":
    main()
