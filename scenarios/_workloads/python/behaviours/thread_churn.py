"""Threads start one after another, and end: a light one after 200 ms, a heavy one after 400 ms."""

import functools

import truth
from rounds import measure_round
from work import join, spin, start_threads

PART_NS = 200_000_000


def light() -> None:
    spin(PART_NS)


def heavy() -> None:
    spin(2 * PART_NS)


def workload() -> None:
    for turn in range(truth.RUN_NS // (3 * PART_NS)):
        for name, body in (("light", light), ("heavy", heavy)):
            join(start_threads({name: functools.partial(measure_round, turn, name, body)}))
