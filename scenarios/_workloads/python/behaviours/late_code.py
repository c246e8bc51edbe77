"""A third of the time is in early(), and the rest in code that is compiled only after that."""

from pathlib import Path

import truth
from rounds import measure_rounds
from work import load, spin


def early() -> None:
    spin(truth.round_ns() // 3)


def workload() -> None:
    measure_rounds("early", early)
    loaded = load(Path(__file__).with_name("loaded_late.py"))
    measure_rounds("late", lambda: loaded.late(2 * truth.round_ns() // 3))
