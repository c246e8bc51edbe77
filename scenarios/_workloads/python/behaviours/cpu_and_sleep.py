"""One thread computes while another sleeps."""

import truth
from work import join, pause, spin, start_threads


def compute() -> None:
    spin(truth.RUN_NS)


def doze() -> None:
    with truth.measure("doze"):
        pause(truth.RUN_NS)


def workload() -> None:
    threads = start_threads({"sleeper": doze})
    with truth.measure("compute"):
        compute()
    join(threads)
