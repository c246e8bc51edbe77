"""One thread computes for a third of its time in a(), and sleeps for two thirds in b()."""

import truth
from work import pause, spin


def a() -> None:
    spin(truth.round_ns() // 3)


def b() -> None:
    pause(2 * truth.round_ns() // 3)


def workload() -> None:
    with truth.measure("a"):
        a()
    with truth.measure("b"):
        b()
