"""A third of each cycle is spent in a() and the rest in b().

First comes a control, whose cycle no sampler falls in step with. Then round n, under n frames of
lap(), has cycles of the sampler's own period, shifted by n * 7/16 of it.
"""

import os
import time

import truth

LAPS = 16
CYCLES = 30
PERIOD_NS = int(os.environ["SAMPLING_PERIOD_NS"])


def until(end: int) -> None:
    while time.monotonic_ns() < end:
        pass


def a(start: int, cycle: int) -> None:
    until(start + cycle // 3)


def b(start: int, cycle: int) -> None:
    until(start + cycle)


def lap(frames: int, first: int) -> None:
    if frames > 1:
        lap(frames - 1, first)
        return
    until(first)
    for start in range(first, first + CYCLES * PERIOD_NS, PERIOD_NS):
        a(start, PERIOD_NS)
        b(start, PERIOD_NS)


def workload() -> None:
    with truth.measure("all"):
        cycle = PERIOD_NS * 1618 // 1000
        first = time.monotonic_ns()
        for start in range(first, first + truth.RUN_NS, cycle):
            a(start, cycle)
            b(start, cycle)
        origin = time.monotonic_ns()
        for n in range(1, LAPS + 1):
            lap(n, origin + (n - 1) * CYCLES * PERIOD_NS + n * 7 * PERIOD_NS // LAPS)
