"""One thread spends a third of its CPU time in a() and two thirds in b()."""

import truth
from work import spin

# Long turns keep the few samples that straddle a change of function from mattering.
ROUNDS = 2
PART_NS = truth.RUN_NS // ROUNDS // 3


def a() -> None:
    spin(PART_NS)


def b() -> None:
    spin(2 * PART_NS)


def workload() -> None:
    for _ in range(ROUNDS):
        with truth.measure("a"):
            a()
        with truth.measure("b"):
            b()
