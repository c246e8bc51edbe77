"""Three functions allocate 96 MiB each. One keeps all of it, one half, and one nothing."""

import itertools
import sys

import truth
from work import pause

OBJECT_BYTES = 2048
COUNT = 96 * 2**20 // OBJECT_BYTES
LENGTH = OBJECT_BYTES - sys.getsizeof(b"")

# Never freed, since the profiler looks at the heap after workload() has returned.
kept: list[list[bytes]] = []


def allocate() -> list[bytes]:
    objects = []
    for _ in itertools.repeat(None, COUNT):
        objects.append(b"x" * LENGTH)
    return objects


def keep_none() -> None:
    allocate()


def keep_half() -> None:
    kept.append(allocate()[::2])


def keep_all() -> None:
    kept.append(allocate())


def workload() -> None:
    # Later objects take the addresses of freed ones, which a profiler must not confuse.
    for function in (keep_none, keep_half, keep_all):
        function()
        pause(200_000_000)
    truth.count("half", len(kept[0]), OBJECT_BYTES)
    truth.count("all", len(kept[1]), OBJECT_BYTES)
