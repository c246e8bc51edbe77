"""How often the interval of an overhead cell holds a cost that was planted."""

import json
import os
import shutil
import statistics
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from timing import BIN, HERE

COSTS = (("python", 0), ("python", 3), ("go", 0), ("go", 10), ("java", 0), ("java", 10))


def measure(root: Path, runtime: str, percent: int) -> dict[str, float]:
    """The cell fails, as it must without a profile. It still measures."""
    shutil.rmtree(root / "data", ignore_errors=True)
    start = time.perf_counter()
    done = subprocess.run(
        [BIN / "stackproof-scenarios", f"--gtest_filter=planted_{runtime}_overhead.Profile"],
        env=os.environ | {"STACKPROOF_ROOT": str(root), "PLANTED": str(percent)},
        capture_output=True,
        text=True,
        check=False,
    )
    for report in root.glob("data/*/overhead.json"):
        cost: dict[str, float] = json.loads(report.read_text())["cpu_percent"]
        return cost | {"seconds": time.perf_counter() - start}
    raise SystemExit(done.stdout + done.stderr)


def row(runtime: str, percent: int, found: list[dict[str, float]]) -> str:
    inside = sum(one["low"] <= percent <= one["high"] for one in found)
    told = sum(one["low"] > 0 for one in found)
    estimate = statistics.median(one["estimate"] for one in found)
    reach = statistics.median(one["high"] - one["low"] for one in found) / 2
    seconds = statistics.median(one["seconds"] for one in found)
    return (
        f"| {runtime} | {percent}% | {inside} of {len(found)} | {told} of {len(found)} "
        f"| {estimate:+.1f}% ± {reach:.1f} | {seconds:.0f} s |"
    )


def planted(scratch: Path, rounds: int) -> Iterator[str]:
    shutil.copytree(HERE / "planted", scratch / "scenarios")
    yield "| Runtime | Planted | In the interval | Told from 0% | Median result | Median time |"
    yield "|---" * 6 + "|"
    for runtime, percent in COSTS:
        yield row(runtime, percent, [measure(scratch, runtime, percent) for _ in range(4 * rounds)])
