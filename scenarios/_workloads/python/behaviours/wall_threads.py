"""Three threads sleep, one of them half as long as the others."""

import truth
from rounds import measure_rounds
from work import join, pause, start_threads


def main_nap() -> None:
    pause(truth.round_ns())


def long_nap() -> None:
    pause(truth.round_ns())


def short_nap() -> None:
    pause(truth.round_ns() // 2)


def workload() -> None:
    threads = start_threads(
        {
            "long": lambda: measure_rounds("long", long_nap),
            "short": lambda: measure_rounds("short", short_nap),
        }
    )
    measure_rounds("main", main_nap)
    join(threads)
