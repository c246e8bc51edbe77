"""Three threads compute for the whole run, so they have one core's CPU time between them."""

import time

import truth
from work import join, start_threads


def contend() -> None:
    end = time.monotonic_ns() + truth.RUN_NS
    while time.monotonic_ns() < end:
        for _ in range(20_000):
            pass


def first() -> None:
    with truth.measure("first"):
        contend()


def second() -> None:
    with truth.measure("second"):
        contend()


def third() -> None:
    with truth.measure("third"):
        contend()


def workload() -> None:
    join(start_threads({"first": first, "second": second, "third": third}))
