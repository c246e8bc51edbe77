"""A third of each cycle is spent in a() and the rest in b().

First comes a control, whose cycle no sampler falls in step with. Then lap n, under n frames of
lap(), has cycles of the sampler's own period, shifted by n * 7/16 of it. Those go by the clock of
the mode.
"""

import functools
import os
import time

import truth
from rounds import measure_round, measure_rounds

LAPS = 16
CYCLES = 30
PERIOD_NS = int(os.environ["SAMPLING_PERIOD_NS"])
now = time.thread_time_ns if truth.MODE in ("cpu", "task") else time.monotonic_ns


def on_wall(at: int) -> int:
    """Reading the CPU clock is a system call, so each cycle reads it once, and then the wall's."""
    return at - now() + time.monotonic_ns()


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
    until(on_wall(first))
    for at in range(first, first + CYCLES * PERIOD_NS, PERIOD_NS):
        start = on_wall(at)
        a(start, PERIOD_NS)
        b(start, PERIOD_NS)


def control() -> None:
    cycle = PERIOD_NS * 1618 // 1000
    first = time.monotonic_ns()
    for start in range(first, first + truth.round_ns(), cycle):
        a(start, cycle)
        b(start, cycle)


def workload() -> None:
    measure_rounds("all", control)
    origin = now()
    for n in range(1, LAPS + 1):
        first = origin + (n - 1) * CYCLES * PERIOD_NS + n * 7 * PERIOD_NS // LAPS
        measure_round(n, "all", functools.partial(lap, n, first))
