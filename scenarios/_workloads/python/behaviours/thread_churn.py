"""Threads start one after another, and end: a light one after 200 ms, a heavy one after 400 ms."""

import truth
from work import join, spin, start_threads

PART_NS = 200_000_000


def light() -> None:
    with truth.measure("light"):
        spin(PART_NS)


def heavy() -> None:
    with truth.measure("heavy"):
        spin(2 * PART_NS)


def workload() -> None:
    for _ in range(truth.RUN_NS // (3 * PART_NS)):
        join(start_threads({"light": light}))
        join(start_threads({"heavy": heavy}))
