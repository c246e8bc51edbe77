"""ping() and pong() call each other 20 frames deep and return at once, over and over."""

import time

import truth

# A loop lets the interpreter stop on the way back up too. See no_safepoints for code without.
ONCE = (None,)


def ping(frames: int) -> None:
    for _ in ONCE if frames > 1 else ():
        pong(frames - 1)


def pong(frames: int) -> None:
    for _ in ONCE if frames > 1 else ():
        ping(frames - 1)


def a() -> None:
    end = time.monotonic_ns() + truth.RUN_NS
    while time.monotonic_ns() < end:
        for _ in range(2000):
            ping(20)


def workload() -> None:
    with truth.measure("a"):
        a()
