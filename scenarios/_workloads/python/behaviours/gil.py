"""Three threads compute for the whole run, so they have one core's CPU time between them."""

import functools
import time

import truth
from rounds import measure_rounds
from work import join, start_threads


def contend() -> None:
    end = time.monotonic_ns() + truth.round_ns()
    while time.monotonic_ns() < end:
        for _ in range(20_000):
            pass


def first() -> None:
    contend()


def second() -> None:
    contend()


def third() -> None:
    contend()


def workload() -> None:
    bodies = {"first": first, "second": second, "third": third}
    join(start_threads({n: functools.partial(measure_rounds, n, b) for n, b in bodies.items()}))
