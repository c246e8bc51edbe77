"""A hundred threads live for the whole run, and each computes once, in its own turn.

The first quarter do so in early(), and the rest in late().
"""

import functools
import threading

import truth
from rounds import measure_round
from work import join, pause, spin, start_threads

THREADS = 100
TURN_NS = truth.RUN_NS // THREADS
# Under a slow profiler, the first would otherwise end before the last has started.
all_started = threading.Barrier(THREADS)


def live(turn: int) -> None:
    pause(turn * TURN_NS)
    spin(TURN_NS * 9 // 10)
    pause((THREADS - 1 - turn) * TURN_NS)


def early(turn: int) -> None:
    live(turn)


def late(turn: int) -> None:
    live(turn)


def take_turn(turn: int) -> None:
    part, body = ("early", early) if turn < THREADS // 4 else ("late", late)
    all_started.wait()
    measure_round(turn // 10, part, lambda: body(turn))


def workload() -> None:
    join(start_threads({f"thread-{n}": functools.partial(take_turn, n) for n in range(THREADS)}))
