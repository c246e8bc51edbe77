"""A quarter of the bytes are in small objects, a quarter in mixed sizes, and half in large ones."""

import itertools
import sys

import truth
from work import pause

SMALL, LARGE = 1024, 64 * 1024
BATCH_BYTES = 8 * 2**20
HEADER_BYTES = sys.getsizeof(b"")


def allocate(size: int, total: int) -> None:
    length = size - HEADER_BYTES
    # Unlike range(), repeat() makes no objects of its own.
    for _ in itertools.repeat(None, total // size):
        b"x" * length


def small() -> None:
    allocate(SMALL, BATCH_BYTES)


def mixed() -> None:
    for size in (SMALL, LARGE):
        allocate(size, BATCH_BYTES // 2)


def large() -> None:
    allocate(LARGE, 2 * BATCH_BYTES)


def workload() -> None:
    batches = 1 + 15 * truth.round_ns() // 10**9
    for function in (small, mixed, large):
        for _ in range(batches):
            function()
            pause(10_000_000)
    total = batches * BATCH_BYTES
    truth.count("small", total // SMALL, SMALL)
    for size in (SMALL, LARGE):
        truth.count("mixed", total // 2 // size, size)
    truth.count("large", 2 * total // LARGE, LARGE)
