"""ping() and pong() call each other 20 frames deep and return at once, over and over."""

import time

import truth


def ping(frames: int) -> None:
    if frames > 1:
        pong(frames - 1)


def pong(frames: int) -> None:
    if frames > 1:
        ping(frames - 1)


def a() -> None:
    end = time.thread_time_ns() + truth.RUN_NS
    while time.thread_time_ns() < end:
        for _ in range(2000):
            ping(20)


def workload() -> None:
    with truth.measure("a"):
        a()
