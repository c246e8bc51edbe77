"""ddtrace's profiler, which `run` has told to write files."""

import os
from pathlib import Path

from ddtrace.profiling import Profiler

profiler = Profiler()


def start(mode: str) -> None:
    profiler.start()


def stop() -> None:
    profiler.stop()
    if os.environ["STACKPROOF_MODE"] == "heap":
        # Each profile is a snapshot of the whole heap. There are two if the stop meets ddtrace's
        # restart of its threads, 0.1 s after a fork, and only the last is of the end.
        own = Path().glob(f"profiles.{os.getpid()}.*.pprof")
        for earlier in sorted(own, key=lambda path: int(path.suffixes[-2][1:]))[:-1]:
            earlier.unlink()
