"""One thread spends a third of its CPU time in a() and two thirds in b()."""

import truth
from work import spin


def a() -> None:
    spin(truth.round_ns() // 3)


def b() -> None:
    spin(2 * truth.round_ns() // 3)


def workload() -> None:
    with truth.measure("a"):
        a()
    with truth.measure("b"):
        b()
