"""Three threads sleep, one of them half as long as the others."""

import truth
from work import join, pause, start_threads


def main_nap() -> None:
    pause(truth.RUN_NS)


def long_nap() -> None:
    with truth.measure("long"):
        pause(truth.RUN_NS)


def short_nap() -> None:
    with truth.measure("short"):
        pause(truth.RUN_NS // 2)


def workload() -> None:
    threads = start_threads({"long": long_nap, "short": short_nap})
    with truth.measure("main"):
        main_nap()
    join(threads)
