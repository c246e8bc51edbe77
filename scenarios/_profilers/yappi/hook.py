"""yappi, whose clocks have the modes' names."""

import itertools
import os
from contextvars import ContextVar

import yappi

sessions = itertools.count(1)
request: ContextVar[int] = ContextVar("request", default=1)


def start(mode: str) -> None:
    if not yappi.is_running():
        yappi.set_clock_type(mode)
    if os.environ.get("YAPPI_TAGS"):
        yappi.set_tag_callback(lambda: request.get())
    yappi.start(builtins=True)


def stop() -> None:
    yappi.stop()
    statistics = yappi.get_func_stats()
    yappi.clear_stats()
    statistics.save(f"profile_{next(sessions)}.pstats", "pstat")
