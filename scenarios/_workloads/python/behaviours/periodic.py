"""Of each of the sampler's periods, the first third is spent in a() and the rest in b()."""

import os
import time

import truth

PERIOD_NS = int(os.environ["SAMPLING_PERIOD_NS"])


def until(end: int) -> None:
    while time.monotonic_ns() < end:
        pass


def a(start: int) -> None:
    until(start + PERIOD_NS // 3)


def b(start: int) -> None:
    until(start + PERIOD_NS)


def workload() -> None:
    with truth.measure("all"):
        first = time.monotonic_ns()
        for start in range(first, first + truth.RUN_NS, PERIOD_NS):
            a(start)
            b(start)
