"""A third of the time is in early(), and the rest in code that is compiled only after that."""

from pathlib import Path

import truth
from work import load, spin


def early() -> None:
    spin(truth.RUN_NS // 3)


def workload() -> None:
    with truth.measure("early"):
        early()
    loaded = load(Path(__file__).with_name("loaded_late.py"))
    with truth.measure("late"):
        loaded.late(2 * truth.RUN_NS // 3)
