"""What the test sampler can do to the program itself: once at its start, or at each sample."""

import atexit
import ctypes
import itertools
import os
import signal
import subprocess
import sys
from collections.abc import Callable

SAMPLES_EACH_SECOND = 200

kept: list[object] = []
samples = itertools.count(1)


def leak_descriptor() -> None:
    if next(samples) % 20 == 0:
        kept.append(os.open(os.devnull, os.O_RDONLY))


def keep_objects() -> None:
    for frame in sys._current_frames().values():
        kept.append(frame.f_locals.get("request"))


def pause_once() -> None:
    """With the GIL held."""
    if next(samples) == SAMPLES_EACH_SECOND:
        ctypes.PyDLL(None).usleep(200_000)


AT_START: dict[str, Callable[[], object]] = {
    "signals": lambda: signal.signal(signal.SIGPROF, lambda *_: None),
    "timer": lambda: signal.alarm(0),
    "changed environment": lambda: os.environ.update(PYTHONHASHSEED="1"),
    "inherited descriptor": lambda: os.set_inheritable(os.open(os.devnull, os.O_RDONLY), True),
    "handler taken over": lambda: signal.signal(signal.SIGWINCH, lambda *_: None),
    "swallowed SIGTERM": lambda: signal.signal(signal.SIGTERM, lambda *_: os._exit(0)),
    "crash report": lambda: atexit.register(os.write, 2, b"Fatal Python error: Aborted\n"),
    "orphan": lambda: subprocess.Popen(["sleep", "60"], env={}, start_new_session=True),
}
AT_EACH_SAMPLE: dict[str, Callable[[], object]] = {
    "leak": lambda: kept.append(b"x" * (10**6 // SAMPLES_EACH_SECOND)),
    "leaked descriptors": leak_descriptor,
    "kept alive": keep_objects,
    "pause": pause_once,
}
