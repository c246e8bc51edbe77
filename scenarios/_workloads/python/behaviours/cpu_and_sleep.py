"""One thread computes while another sleeps."""

import truth
from rounds import measure_rounds
from work import join, pause, spin, start_threads


def compute() -> None:
    spin(truth.round_ns())


def doze() -> None:
    pause(truth.round_ns())


def workload() -> None:
    threads = start_threads({"sleeper": lambda: measure_rounds("doze", doze)})
    measure_rounds("compute", compute)
    join(threads)
