"""A third of the time is on one line of hot(), under a(), and two thirds on the next, under b()."""

import time

import truth

TURNS = 200_000


def hot(first: int, second: int) -> None:
    for _ in range(first): pass  # noqa: E701  # fmt: skip  # @first
    # These lines take the next one past line 256, where a line no longer fits in a byte.
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    #
    for _ in range(second): pass  # noqa: E701  # fmt: skip  # @second


# By the wall clock, whose reading is no system call: samplers on the same core favour those.
def a() -> None:
    end = time.monotonic_ns() + truth.round_ns() // 3
    while time.monotonic_ns() < end:
        hot(TURNS, 0)  # @a_hot


def b() -> None:
    end = time.monotonic_ns() + 2 * truth.round_ns() // 3
    while time.monotonic_ns() < end:
        hot(0, TURNS)  # @b_hot


def workload() -> None:
    with truth.measure("a"):
        a()  # @workload_a
    with truth.measure("b"):
        b()  # @workload_b
