"""ddtrace's profiler, which `run` has told to write files."""

from ddtrace.profiling import Profiler

profiler = Profiler()


def start(mode: str) -> None:
    profiler.start()


def stop() -> None:
    profiler.stop()
