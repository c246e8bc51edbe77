"""Slows the working thread by PLANTED percent, from a signal handler."""

import os
import signal
import time

PART = float(os.environ["PLANTED"]) / 100

began = burnt = 0.0


def burn(*_: object) -> None:
    global burnt
    now = time.thread_time()
    end = now + PART * (now - began - burnt) - burnt
    while time.thread_time() < end:
        pass
    burnt += time.thread_time() - now


def start(mode: str) -> None:
    global began
    began = time.thread_time()
    if PART > 0:
        signal.signal(signal.SIGPROF, burn)
        signal.setitimer(signal.ITIMER_PROF, 0.05, 0.05)


def stop() -> None:
    signal.setitimer(signal.ITIMER_PROF, 0)
