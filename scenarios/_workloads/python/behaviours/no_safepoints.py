"""Nearly all time is in hot(), which has no loop or call at which the interpreter could stop."""

import time
from collections.abc import Callable
from typing import Any

import truth

_written: dict[str, Any] = {}
exec(compile("def hot(x):\n" + "    x = x * 31 % 65521\n" * 2000, __file__, "exec"), _written)
hot: Callable[[int], None] = _written["hot"]


def cold() -> None:
    pass


def a() -> None:
    end = time.monotonic_ns() + truth.round_ns()
    while time.monotonic_ns() < end:
        for x in range(1, 50):
            hot(x)
            cold()


def workload() -> None:
    with truth.measure("a"):
        a()
