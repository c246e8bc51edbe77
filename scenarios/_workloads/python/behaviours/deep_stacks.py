"""A third of the time is under 8 frames of descend(), and two thirds under STACK_DEPTH."""

import os
import sys
import time

import truth
from stackproof_spend import SPENDS
from work import spin

# With room for a profiler that walks these stacks by recursion too.
sys.setrecursionlimit(20_000)
# A wait for a lock is in one piece, since starting its holder takes time that is no wait.
SLICES = 1 if SPENDS == "lock" else 40


def descend(frames: int, cpu_ns: int) -> None:
    if frames > 1:
        descend(frames - 1, cpu_ns)
        return
    # A profiler that stops us for longer than its period would make the run last for minutes.
    give_up = time.monotonic_ns() + 3 * cpu_ns
    for _ in range(SLICES):
        if time.monotonic_ns() < give_up:
            spin(cpu_ns // SLICES)


def beyond() -> None:
    """A moment 48 frames deeper still, which shows whether a `max_depth` is the true limit."""
    descend(int(os.environ["STACK_DEPTH"]) + 48, truth.round_ns() // 120)


def workload() -> None:
    with truth.measure("shallow"):
        descend(8, truth.round_ns() // 3)
    with truth.measure("deep"):
        descend(int(os.environ["STACK_DEPTH"]), 2 * truth.round_ns() // 3)
    beyond()
