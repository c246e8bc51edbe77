"""The standard library's cProfile."""

import cProfile

profiler = cProfile.Profile()


def start(mode: str) -> None:
    profiler.enable()


def stop() -> None:
    profiler.dump_stats("profile.pstats")
