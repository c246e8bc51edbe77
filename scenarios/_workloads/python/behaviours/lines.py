"""A third of the time is on one line of hot(), under a(), and two thirds on the next, under b()."""

import time

import truth

# Long turns keep the few samples that straddle a change of function from mattering.
ROUNDS = 2
PART_NS = truth.RUN_NS // ROUNDS // 3
TURNS = 200_000


def hot(first: int, second: int) -> None:
    for _ in range(first): pass  # noqa: E701  # fmt: skip  # @first
    for _ in range(second): pass  # noqa: E701  # fmt: skip  # @second


# By the wall clock, whose reading is no system call: samplers on the same core favour those.
def a() -> None:
    end = time.monotonic_ns() + PART_NS
    while time.monotonic_ns() < end:
        hot(TURNS, 0)  # @a_hot


def b() -> None:
    end = time.monotonic_ns() + 2 * PART_NS
    while time.monotonic_ns() < end:
        hot(0, TURNS)  # @b_hot


def workload() -> None:
    for _ in range(ROUNDS):
        with truth.measure("a"):
            a()  # @workload_a
        with truth.measure("b"):
            b()  # @workload_b
