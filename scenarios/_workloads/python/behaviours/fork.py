"""A process computes for a third of the time, then waits for a forked child that does the rest.

The parent goes first, so that a child which kept its samples would count them again.
"""

import os

import truth
from rounds import measure_rounds
from work import spin


def in_parent() -> None:
    spin(truth.round_ns() // 3)


def in_child() -> None:
    spin(2 * truth.round_ns() // 3)


def workload() -> None:
    measure_rounds("parent", in_parent)
    if child := os.fork():
        if status := os.waitpid(child, 0)[1]:
            raise RuntimeError(f"the child ended with status {status}")
        return
    truth.start_again()
    measure_rounds("child", in_child)
