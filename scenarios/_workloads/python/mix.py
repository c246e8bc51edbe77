"""A fixed amount of small calls, plain loops, allocations and threads: about a second's."""

import itertools
import os
import sys
import threading

import truth
from work import join, pause, start_threads

# The parts take turns, so that each meets the same machine, and a rationed sampler sees them all.
ROUNDS = 8
SLOWDOWN = int(os.environ.get("STACKPROOF_SLOWDOWN", "1"))
CALL_TREES = 32 // SLOWDOWN
TURNS = 600_000 // SLOWDOWN
OBJECT_BYTES = 1024
CHURNED, KEPT = 32 * 1024, 4 * 1024
LENGTH = OBJECT_BYTES - sys.getsizeof(b"")
HOLD_NS = 40_000_000

# Never freed, since the profiler looks at the heap after the workload has returned.
kept: list[bytes] = []


def fibonacci(n: int) -> int:
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


def calls() -> int:
    total = 0
    for _ in range(CALL_TREES):
        total += fibonacci(20)
    return total


def loop(turns: int) -> int:
    state = 1
    for turn in range(turns):
        state = (state * 31 + turn) & 0xFFFFFF
    return state


def churn() -> None:
    for _ in itertools.repeat(None, CHURNED):
        b"x" * LENGTH


def keep() -> None:
    for _ in itertools.repeat(None, KEPT):
        kept.append(b"x" * LENGTH)


def work_beside() -> None:
    truth.add("checksum", loop(TURNS // 2))


def release_later(lock: "threading.Lock") -> None:
    pause(HOLD_NS)
    lock.release()


def contend() -> None:
    lock = threading.Lock()
    lock.acquire()
    holder = start_threads({"holder": lambda: release_later(lock)})
    with truth.measure("wait"):
        lock.acquire()
    lock.release()
    join(holder)


def mix() -> None:
    for _ in range(ROUNDS):
        with truth.measure("calls"):
            truth.add("checksum", calls())
        with truth.measure("loop"):
            truth.add("checksum", loop(TURNS))
        with truth.measure("allocate"):
            churn()
            keep()
    with truth.measure("threads"):
        join(start_threads({"first": work_beside, "second": work_beside}))
    contend()
    truth.count("churned", ROUNDS * CHURNED, OBJECT_BYTES)
    truth.count("kept", len(kept), OBJECT_BYTES)
