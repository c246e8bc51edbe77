"""A hundred threads live for the whole run, and each computes once, in its own turn.

The first quarter do so in early(), and the rest in late().
"""

import functools

import truth
from work import join, pause, spin, start_threads

THREADS = 100
TURN_NS = truth.RUN_NS // THREADS


def live(turn: int) -> None:
    pause(turn * TURN_NS)
    spin(TURN_NS * 9 // 10)
    pause((THREADS - 1 - turn) * TURN_NS)


def early(turn: int) -> None:
    with truth.measure("early"):
        live(turn)


def late(turn: int) -> None:
    with truth.measure("late"):
        live(turn)


def workload() -> None:
    targets = {
        f"thread-{turn}": functools.partial(early if turn < THREADS // 4 else late, turn)
        for turn in range(THREADS)
    }
    join(start_threads(targets))
